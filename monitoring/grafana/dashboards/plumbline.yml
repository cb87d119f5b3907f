apiVersion: 1
providers:
  - { name: Plumbline, options: { path: /dashboards } }
