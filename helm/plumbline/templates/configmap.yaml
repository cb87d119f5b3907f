{{- $settings := include "plumbline.settings" . }}
{{- range list "database.url" "kafka.bootstrap-servers" }}
{{- if and (gt (int $.Values.replicas) 1) (not (regexMatch (printf `(?m)^plumbline\.%s(\[0\])?=".+"$` .) $settings)) }}
{{- fail (printf "Several replicas need settings.%s, or each would keep records and topics of its own." .) }}
{{- end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "plumbline.name" . }}
  labels: {{- include "plumbline.labels" . | nindent 4 }}
data:
  plumbline.properties: |
    {{- $settings | trim | nindent 4 }}
