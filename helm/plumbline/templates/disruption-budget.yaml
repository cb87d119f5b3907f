apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: {{ include "plumbline.name" . }}
  labels: {{- include "plumbline.labels" . | nindent 4 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {{- include "plumbline.labels" . | nindent 6 }}
