# Three replicas on PostgreSQL, Kafka and Qdrant, with an LLM and sign-on.
image: { repository: registry.example.org/plumbline }
replicas: 3
secret: plumbline # PLUMBLINE_DATABASE_PASSWORD, PLUMBLINE_OIDC_CLIENT_SECRET and OPENAI_API_KEY
settings:
  database: { url: "postgresql://postgres:5432/plumbline", user: plumbline }
  kafka: { bootstrap-servers: "kafka:9092" }
  index: { type: qdrant, url: "http://qdrant:6334" }
  llm: { provider: openai }
  oidc:
    issuer: https://login.example.org/realms/staff
    client-id: plumbline
    url: https://ask.example.org
    roles: { admin: [it-admins], review: [quality, legal] }
