global:
  scrape_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: plumbline
    metrics_path: /actuator/prometheus
    # With API keys, name a file that holds one with the role review:
    # authorization: { credentials_file: /etc/prometheus/plumbline.key }
    static_configs:
      - targets: ["plumbline:8080"]
