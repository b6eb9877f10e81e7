<configuration>
  <include resource="org/springframework/boot/logging/logback/defaults.xml"/>
  <include resource="org/springframework/boot/logging/logback/console-appender.xml"/>

  <!-- Finding no Docker engine is no error: the tests then use the embedded PostgreSQL. -->
  <logger name="org.testcontainers.dockerclient" level="OFF"/>

  <root level="WARN">
    <appender-ref ref="CONSOLE"/>
  </root>
</configuration>
