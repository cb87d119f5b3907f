# Plumbline with Kafka, Qdrant and PostgreSQL; the profiles "ollama" and "monitoring" add those.
# CORPUS names your folder of documents; other settings go in plumbline.properties, or in .env with single quotes around a value that has a $.
name: plumbline

services:
  plumbline:
    build: .
    restart: unless-stopped
    read_only: true
    tmpfs: ["/tmp:exec"] # native libraries are unpacked there
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    env_file:
      - path: .env
        required: false
    environment:
      PLUMBLINE_KAFKA_BOOTSTRAP_SERVERS: ${PLUMBLINE_KAFKA_BOOTSTRAP_SERVERS:-kafka:19092}
      PLUMBLINE_INDEX_TYPE: ${PLUMBLINE_INDEX_TYPE:-qdrant}
      PLUMBLINE_INDEX_URL: ${PLUMBLINE_INDEX_URL:-http://qdrant:6334}
      PLUMBLINE_DATABASE_URL: ${PLUMBLINE_DATABASE_URL-postgresql://postgres:5432/plumbline} # empty keeps SQLite
      PLUMBLINE_DATABASE_USER: ${PLUMBLINE_DATABASE_USER:-plumbline}
      PLUMBLINE_DATABASE_PASSWORD: ${PLUMBLINE_DATABASE_PASSWORD:-plumbline}
      PLUMBLINE_HTTP_ALLOW_ANONYMOUS: ${PLUMBLINE_HTTP_ALLOW_ANONYMOUS:-true} # the port is published on loopback only; keys in .env still apply
    ports:
      - 127.0.0.1:8080:8080
    volumes:
      - ${CORPUS:-./corpus}:/corpus:ro
      - .:/settings:ro # for plumbline.properties; mounting the file itself would make a folder of it where there is none
      - data:/data
      - models:/models
    healthcheck:
      test: [CMD, curl, -fs, "http://127.0.0.1:8080/actuator/health/readiness"]
      interval: 10s
      start_period: 30m # the first start downloads the models
    stop_grace_period: 150s # the deadline of a question in hand
    depends_on:
      kafka: { condition: service_healthy }
      qdrant: { condition: service_healthy }
      postgres: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_DB: plumbline
      POSTGRES_USER: ${PLUMBLINE_DATABASE_USER:-plumbline}
      POSTGRES_PASSWORD: ${PLUMBLINE_DATABASE_PASSWORD:-plumbline} # no port is published
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, plumbline]
      interval: 5s
      retries: 20

  kafka:
    image: apache/kafka:3.9.1
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INTERNAL://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INTERNAL://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INTERNAL:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INTERNAL
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@kafka:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    ports:
      - 127.0.0.1:9092:9092
    volumes:
      - kafka:/var/lib/kafka/data
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      interval: 15s
      timeout: 15s
      retries: 10

  qdrant:
    image: qdrant/qdrant:v1.18.3
    restart: unless-stopped
    environment:
      QDRANT__TELEMETRY_DISABLED: "true"
    ports:
      - 127.0.0.1:6333:6333
      - 127.0.0.1:6334:6334
    volumes:
      - qdrant:/qdrant/storage
    healthcheck:
      test: [CMD, bash, -c, "exec 3<>/dev/tcp/127.0.0.1/6334"] # the image has no curl
      interval: 5s
      retries: 20

  ollama:
    image: ollama/ollama:0.32.15
    profiles: [ollama]
    restart: unless-stopped
    environment:
      OLLAMA_NO_CLOUD: "1"
    volumes:
      - ollama:/root/.ollama

  prometheus:
    image: prom/prometheus:v3.5.0
    profiles: [monitoring]
    restart: unless-stopped
    ports:
      - 127.0.0.1:9090:9090
    volumes:
      - ./monitoring:/etc/prometheus:ro
      - prometheus:/prometheus

  grafana:
    image: grafana/grafana:12.1.0
    profiles: [monitoring]
    restart: unless-stopped
    environment:
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - ./monitoring/grafana:/etc/grafana/provisioning:ro
      - ./monitoring/dashboard.json:/dashboards/plumbline.json:ro

volumes:
  postgres:
  ollama:
  prometheus:
  data:
  models:
  kafka:
  qdrant:
