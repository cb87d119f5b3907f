{{- define "plumbline.name" -}}
{{ contains "plumbline" .Release.Name | ternary .Release.Name (print .Release.Name "-plumbline") | trunc 46 | trimSuffix "-" }}
{{- end }}

{{- define "plumbline.labels" -}}
app.kubernetes.io/name: plumbline
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{/* The lines of plumbline.properties for a name and its value, which may be a map or a list. */}}
{{- define "plumbline.lines" -}}
{{- $name := index . 0 }}
{{- $value := index . 1 }}
{{- if kindIs "map" $value }}
  {{- range $key, $each := $value }}{{ include "plumbline.lines" (list (printf "%s.%s" $name $key) $each) }}{{ end }}
{{- else if kindIs "slice" $value }}
  {{- range $i, $each := $value }}{{ include "plumbline.lines" (list (printf "%s[%d]" $name $i) $each) }}{{ end }}
{{- else if regexMatch `(?i)^plumbline\.(telemetry\.headers\..*|.*[.-](secret|password|token|api-key|secret-key|jaas\.config))$` $name }}
  {{- fail (printf "%s is a secret. Put it in the Secret that the value \"secret\" names, as %s." $name (regexReplaceAll "[.-]" $name "_" | upper)) }}
{{- else if not (kindIs "invalid" $value) }}
  {{- printf "%s=\"%s\"\n" $name (kindIs "string" $value | ternary ($value | toString | trim | replace "\n" " ") (toJson $value)) }}
{{- end }}
{{- end }}

{{- define "plumbline.settings" -}}
{{ include "plumbline.lines" (list "plumbline" .Values.settings) }}
{{- end }}

{{- define "plumbline.claim" -}}
accessModes: [ReadWriteOnce]
resources: { requests: { storage: {{ .size | quote }} } }
{{- with .storageClass }}
storageClassName: {{ quote . }}
{{- end }}
{{- end }}
