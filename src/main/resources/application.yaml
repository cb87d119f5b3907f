# Plumbline's own defaults are on its settings records; docs/settings.md lists them.
server:
  address: ${plumbline.http.address:127.0.0.1}
  port: ${plumbline.http.port:8080}
  max-http-request-header-size: 64KB # a token can name hundreds of groups

spring:
  application.name: plumbline
  autoconfigure.exclude:
    - org.springframework.boot.autoconfigure.security.servlet.UserDetailsServiceAutoConfiguration
  flyway.enabled: false # Database migrates, so that it can refuse a newer schema
  jackson.serialization.write-dates-as-timestamps: false
  mvc:
    async.request-timeout: 1h # a question has its own, shorter deadline
    formcontent.filter.enabled: false
    servlet.load-on-startup: 1
  servlet.multipart.enabled: false
  session:
    timeout: 15m # for signing in at the issuer; after that plumbline.http.session holds
    jdbc: { initialize-schema: never, cleanup-cron: "0 0 * * * *" }

camel:
  # These would put their defaults over the settings made in Java.
  component.kafka.customizer.enabled: false
  component.qdrant.customizer.enabled: false
  main:
    routes-include-pattern: classpath:routes/*.yaml,classpath:routes/sources/*.yaml
    stream-caching-enabled: false
    shutdown-timeout: 15
    jmx-enabled: false

management:
  health.diskspace: { path: "${plumbline.data.dir:.}", threshold: 50MB }
  endpoints.web.exposure.include: health, prometheus
  endpoint.health:
    show-details: when-authorized
    roles: REVIEW
    probes.enabled: true
    group.readiness.include: readinessState, index, models

logging:
  pattern.console: "%d{HH:mm:ss} %-5level %replace([%X{answerId}] ){'^.. $', ''}%msg%n"
  level:
    root: warn
    dev.plumbline: info
    kafka: error
    state.change.logger: error
    org.apache.kafka: error
    org.apache.lucene: error
    ai.djl: error
    org.apache.pdfbox: "off"
    org.apache.fontbox: "off"
    org.apache.poi: "off"
    io.milvus: "off"
    org.eclipse.jgit: "off"
    org.apache.sshd: "off"
    software.amazon: "off"
    crawlercommons: "off"
    io.qdrant: "off"
    io.modelcontextprotocol: "off"
    org.springframework.security.oauth2: "off"
    io.grpc: error
    com.zaxxer.hikari: "off"
    org.springframework.boot.actuate.jdbc: error
    # These repeat, with a stack trace, failures that Plumbline reports in a line of its own.
    org.apache.camel.component.kafka: error
    org.apache.kafka.clients.NetworkClient: "off"
    org.springframework.boot.SpringApplication: "off"
    org.springframework.boot.diagnostics: "off"
    org.springframework.boot.web.servlet.context: error
    org.springframework.boot.web.embedded.tomcat.TomcatStarter: "off"
    org.springframework.context.annotation.AnnotationConfigApplicationContext: error
    org.springframework.boot.actuate.health: error
    org.apache.catalina.loader: error
