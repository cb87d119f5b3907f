apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: {{ include "plumbline.name" . }}
  labels: {{- include "plumbline.labels" . | nindent 4 }}
spec:
  serviceName: {{ include "plumbline.name" . }}-pods
  replicas: {{ .Values.replicas }}
  podManagementPolicy: Parallel
  selector:
    matchLabels: {{- include "plumbline.labels" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "plumbline.labels" . | nindent 8 }}
      annotations:
        checksum/settings: {{ include "plumbline.settings" . | sha256sum | quote }} # a changed setting restarts the replicas
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      {{- with .Values.serviceAccountName }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      imagePullSecrets: [{{ range .Values.image.pullSecrets }}{ name: {{ quote . }} }, {{ end }}]
      nodeSelector: {{ toJson .Values.nodeSelector }}
      tolerations: {{ toJson .Values.tolerations }}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "plumbline.labels" . | nindent 14 }}
      terminationGracePeriodSeconds: {{ .Values.drainSeconds }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: plumbline
          image: {{ printf "%s:%v" .Values.image.repository (.Values.image.tag | default .Chart.AppVersion) | quote }}
          ports: [{ name: http, containerPort: 8080 }]
          env:
            {{- range $name, $value := .Values.env }}
            - { name: {{ quote $name }}, value: {{ quote $value }} }
            {{- end }}
          {{- with .Values.secret }}
          envFrom: [{ secretRef: { name: {{ quote . }} } }]
          {{- end }}
          # The port opens after the database's migrations. The models' download holds back readiness alone.
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
            failureThreshold: 360
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 20
            timeoutSeconds: 10
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          lifecycle:
            preStop: { exec: { command: [sleep, "5"] } } # until the Service has stopped sending requests
          resources: {{ toJson .Values.resources }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
            - { name: models, mountPath: /models }
            - { name: corpus, mountPath: /corpus, readOnly: true }
            - { name: settings, mountPath: /settings, readOnly: true }
            - { name: tmp, mountPath: /tmp }
            {{- if .Values.secretFiles }}
            - { name: secrets, mountPath: /secrets, readOnly: true }
            {{- end }}
      volumes:
        - { name: settings, configMap: { name: {{ include "plumbline.name" . }} } }
        - { name: tmp, emptyDir: {} }
        {{- with .Values.corpus.existingClaim }}
        - { name: corpus, persistentVolumeClaim: { claimName: {{ quote . }}, readOnly: true } }
        {{- else }}
        - { name: corpus, emptyDir: {} } # hides the image's sample policies
        {{- end }}
        {{- with .Values.models.existingClaim }}
        - { name: models, persistentVolumeClaim: { claimName: {{ quote . }} } }
        {{- end }}
        {{- with .Values.secretFiles }}
        - { name: secrets, secret: { secretName: {{ quote . }} } }
        {{- end }}
  volumeClaimTemplates:
    - metadata: { name: data }
      spec: {{- include "plumbline.claim" .Values.data | nindent 8 }}
    {{- if not .Values.models.existingClaim }}
    - metadata: { name: models }
      spec: {{- include "plumbline.claim" .Values.models | nindent 8 }}
    {{- end }}
