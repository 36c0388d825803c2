# prometheus.yml as Docker Compose runs it, with the token.
global:
  scrape_interval: 10s
  evaluation_interval: 30s

rule_files:
  - alerts.yml

scrape_configs:
  # The coordinator speaks for every worker, so it is the only target.
  - job_name: krechy
    static_configs:
      - targets: ["coordinator:4178"]
    authorization:
      credentials_file: /secrets/prometheus/token
