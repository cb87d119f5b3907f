image:
  repository: plumbline # build it from the Dockerfile, and push it to your own registry
  tag: "" # by default the chart's appVersion
  pullSecrets: []

# More than one needs the settings database.url and kafka.bootstrap-servers.
replicas: 1

# Those of docs/settings.md, without "plumbline." in front, as in {llm: {provider: openai}}. Secrets are refused here.
settings: {}

# The name of your Secret whose keys become environment variables, such as PLUMBLINE_HTTP_KEYS_OPS_SECRET or OPENAI_API_KEY.
secret: ""

# The name of your Secret whose keys become files in /secrets, such as a source's certificate.
secretFiles: ""

# Other environment variables, such as JAVA_OPTS or HTTPS_PROXY.
env: {}

# Each replica has a volume for its index, and with no database.url for the records too.
data:
  size: 10Gi
  storageClass: ""

# Each replica downloads the models to a volume of its own, unless existingClaim names one that all can write to.
models:
  size: 5Gi
  storageClass: ""
  existingClaim: ""

# A claim that holds a folder of documents. Without one, documents come from sources and uploads.
corpus:
  existingClaim: ""

# How long a stopping replica may take. Keep it 30 seconds above answer.deadline.
drainSeconds: 150

resources:
  requests: { cpu: "2", memory: 3Gi }
  limits: { memory: 4Gi }

serviceAccountName: ""
podAnnotations: {}
nodeSelector: {}
tolerations: []
