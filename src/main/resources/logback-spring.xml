<configuration>
  <!-- A command whose results go to standard output logs to standard error. -->
  <springProperty name="target" source="logging.target" defaultValue="System.out"/>
  <springProperty name="format" source="plumbline.telemetry.log-format" defaultValue="text"/>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <appender name="text" class="ch.qos.logback.core.ConsoleAppender">
    <target>${target}</target>
    <encoder>
      <pattern>${CONSOLE_LOG_PATTERN}</pattern>
    </encoder>
  </appender>
  <appender name="json" class="ch.qos.logback.core.ConsoleAppender">
    <target>${target}</target>
    <encoder class="org.springframework.boot.logging.logback.StructuredLogEncoder">
      <format>logstash</format>
    </encoder>
  </appender>
  <root level="warn">
    <appender-ref ref="${format}"/>
  </root>
</configuration>
