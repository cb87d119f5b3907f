apiVersion: v1
kind: Service
metadata:
  name: {{ include "plumbline.name" . }}
  labels: {{- include "plumbline.labels" . | nindent 4 }}
spec:
  selector: {{- include "plumbline.labels" . | nindent 4 }}
  ports: [{ name: http, port: 8080, targetPort: http }]
---
# Gives each replica an address, for scraping its metrics.
apiVersion: v1
kind: Service
metadata:
  name: {{ include "plumbline.name" . }}-pods
  labels: {{- include "plumbline.labels" . | nindent 4 }}
spec:
  clusterIP: None
  selector: {{- include "plumbline.labels" . | nindent 4 }}
  ports: [{ name: http, port: 8080, targetPort: http }]
