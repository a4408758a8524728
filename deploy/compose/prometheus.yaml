global:
  scrape_interval: 15s
  evaluation_interval: 30s

rule_files: [alerts.yaml]

scrape_configs:
  - job_name: laneway
    # A service's name leads to the addresses of all its replicas.
    dns_sd_configs:
      - { names: [gateway], type: A, port: 7470 }
      - { names: [scheduler], type: A, port: 7471 }
      - { names: [lane-worker], type: A, port: 7472 }
      - { names: [reviewer], type: A, port: 7473 }
    # The label by which the dashboards and alerts know a service in Kubernetes.
    relabel_configs:
      - { source_labels: [__meta_dns_name], target_label: app_kubernetes_io_component }
