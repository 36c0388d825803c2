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
    # For a coordinator that has a token and is not --public:
    # authorization:
    #   credentials_file: /etc/prometheus/krechy-token
