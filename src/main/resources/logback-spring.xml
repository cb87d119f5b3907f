<configuration>
  <!-- A command whose results go to standard output logs to standard error. -->
  <springProperty name="target" source="logging.target" defaultValue="System.out"/>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <target>${target}</target>
    <encoder>
      <pattern>${CONSOLE_LOG_PATTERN}</pattern>
    </encoder>
  </appender>
  <root level="warn">
    <appender-ref ref="console"/>
  </root>
</configuration>
