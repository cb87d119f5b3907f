<configuration>
  <!-- A command whose results go to standard output logs to standard error. -->
  <springProperty name="target" source="logging.target" defaultValue="System.out"/>
  <springProperty name="format" source="plumbline.telemetry.log-format" defaultValue="text"/>
  <!-- Both appenders are attached, since an unused one draws a warning, and the other format's is switched off. -->
  <property name="text-under-text" value="TRACE"/>
  <property name="json-under-json" value="TRACE"/>
  <appender name="text" class="ch.qos.logback.core.ConsoleAppender">
    <target>${target}</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>${text-under-${format}:-OFF}</level>
    </filter>
    <encoder>
      <pattern>${CONSOLE_LOG_PATTERN}</pattern>
    </encoder>
  </appender>
  <appender name="json" class="ch.qos.logback.core.ConsoleAppender">
    <target>${target}</target>
    <filter class="ch.qos.logback.classic.filter.ThresholdFilter">
      <level>${json-under-${format}:-OFF}</level>
    </filter>
    <encoder class="org.springframework.boot.logging.logback.StructuredLogEncoder">
      <format>logstash</format>
    </encoder>
  </appender>
  <root level="warn">
    <appender-ref ref="text"/>
    <appender-ref ref="json"/>
  </root>
</configuration>
