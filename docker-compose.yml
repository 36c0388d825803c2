# A whole farm on one machine: `docker compose up -d`. docs/docker.md lists the settings.
name: krechy

x-confined: &confined
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: json-file
    options: { max-size: 10m, max-file: "3" }

x-krechy: &krechy
  <<: *confined
  build: .
  init: true
  read_only: true
  tmpfs: [/tmp]
  stop_grace_period: 20s

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 3
  start_period: 1m

services:
  # Runs before the others and ends. Each of them mounts only its own secrets.
  secrets:
    <<: *krechy
    restart: "no"
    network_mode: none
    entrypoint: [node, /app/docker/make-secrets.js, /secrets]
    environment:
      KRECHY_TOKEN:
      KRECHY_COORDINATOR_PASSWORD:
      KRECHY_WORKER_PASSWORD:
      KRECHY_GRAFANA_PASSWORD:
    volumes:
      - redis-secrets:/secrets/redis
      - coordinator-secrets:/secrets/coordinator
      - worker-secrets:/secrets/worker
      - prometheus-secrets:/secrets/prometheus
      - grafana-secrets:/secrets/grafana

  redis:
    <<: *confined
    image: redis:7.4-alpine
    user: redis
    read_only: true
    command: [redis-server, /etc/krechy/redis.conf]
    ports: ["${KRECHY_REDIS_BIND:-127.0.0.1}:${KRECHY_REDIS_PORT:-6379}:6379"]
    volumes:
      - ./docker/redis.conf:/etc/krechy/redis.conf:ro,z
      - redis-secrets:/secrets/redis:ro
      - redis-data:/data
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      # It answers, and it wants a password.
      test: [CMD-SHELL, "redis-cli ping | grep -q NOAUTH"]

  coordinator:
    <<: *krechy
    command: coordinator --start ${KRECHY_HUNT:-}
    environment:
      KRECHY_HOST: 0.0.0.0
      KRECHY_REDIS_FILE: /secrets/coordinator/redis-url
      KRECHY_TOKEN_FILE: /secrets/coordinator/token
      KRECHY_PUBLIC:
      KRECHY_ADDRESS:
      KRECHY_NOTIFY:
      HTTP_PROXY:
      HTTPS_PROXY:
      NO_PROXY:
    ports: ["${KRECHY_BIND:-127.0.0.1}:${KRECHY_PORT:-4178}:4178"]
    volumes:
      - coordinator-secrets:/secrets/coordinator:ro
      - data:/data
    depends_on:
      redis: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4178/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  worker:
    <<: *krechy
    command: worker
    environment:
      KRECHY_THREADS:
      KRECHY_METRICS_PORT: "4179"
      KRECHY_REDIS_FILE: /secrets/worker/redis-url
    volumes:
      - worker-secrets:/secrets/worker:ro
    depends_on:
      redis: { condition: service_healthy }
    healthcheck:
      <<: *health
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4179/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]

  prometheus:
    <<: *confined
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/krechy/compose.yml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=90d
      - --storage.tsdb.retention.size=2GB
    # It has no login, so it stays on loopback.
    ports: ["127.0.0.1:${KRECHY_PROMETHEUS_PORT:-9090}:9090"]
    volumes:
      - ./dashboards/prometheus:/etc/krechy:ro,z
      - prometheus-secrets:/secrets/prometheus:ro
      - prometheus-data:/prometheus
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:9090/-/ready"]

  grafana:
    <<: *confined
    image: grafana/grafana:12.4.2
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/grafana/password
      # It shows the names of hosts and guests, so it is as open as the page.
      GF_AUTH_ANONYMOUS_ENABLED: ${KRECHY_PUBLIC:-false}
      GF_AUTH_ANONYMOUS_ORG_ROLE: Viewer
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/krechy/dashboards/krechy.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
    ports: ["${KRECHY_BIND:-127.0.0.1}:${KRECHY_GRAFANA_PORT:-3000}:3000"]
    volumes:
      - ./dashboards/grafana/provisioning/datasources:/etc/grafana/provisioning/datasources:ro,z
      - ./dashboards/grafana/provisioning/dashboards:/etc/grafana/provisioning/dashboards:ro,z
      - ./dashboards/grafana/dashboards:/etc/krechy/dashboards:ro,z
      - grafana-secrets:/secrets/grafana:ro
      - grafana-data:/var/lib/grafana
    depends_on:
      secrets: { condition: service_completed_successfully }
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:3000/api/health"]

volumes:
  data:
  redis-data:
  prometheus-data:
  grafana-data:
  redis-secrets:
  coordinator-secrets:
  worker-secrets:
  prometheus-secrets:
  grafana-secrets:
