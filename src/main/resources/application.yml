server:
  address: 127.0.0.1
  port: 8080
  shutdown: graceful
  tomcat:
    # The form of a table posts about a dozen for each column.
    max-parameter-count: 25000
    # A client that is still sending a body over the limit would otherwise see a broken connection, and not the reason.
    max-swallow-size: 64MB
  # The console's sign-in. The API takes tokens only.
  servlet:
    session:
      timeout: 12h
      tracking-modes: cookie
      cookie:
        name: highwater-session
        http-only: true
        same-site: lax

spring:
  application:
    name: highwater
  autoconfigure:
    exclude:
      # Tokens are the only way in, so there is no user to generate a password for.
      - org.springframework.boot.security.autoconfigure.UserDetailsServiceAutoConfiguration
      # Errors outside the routes are written by ProblemValve.
      - org.springframework.boot.webmvc.autoconfigure.error.ErrorMvcAutoConfiguration
      # Nothing uses these, and each would lengthen the start.
      - org.springframework.boot.data.autoconfigure.web.DataWebAutoConfiguration
      - org.springframework.boot.validation.autoconfigure.ValidationAutoConfiguration
  main:
    banner-mode: "off"
  lifecycle:
    timeout-per-shutdown-phase: 20s
  datasource:
    hikari:
      pool-name: highwater
      maximum-pool-size: 10
      minimum-idle: 2
      connection-timeout: 10000
      data-source-properties:
        ApplicationName: highwater
        tcpKeepAlive: true
  flyway:
    schemas: highwater
    default-schema: highwater
  jpa:
    open-in-view: false
    hibernate:
      ddl-auto: validate
    properties:
      hibernate.default_schema: highwater
      jakarta.persistence.validation.mode: none
  # No route takes a form, and these would read one without regard to the limit on bodies.
  mvc:
    formcontent:
      filter:
        enabled: false
  servlet:
    multipart:
      enabled: false

management:
  endpoints:
    web:
      discovery:
        enabled: false
      exposure:
        include: health, prometheus
  endpoint:
    health:
      probes:
        enabled: true
      # Liveness leaves the database out: restarting Highwater does not bring it back.
      group:
        readiness:
          include: readinessState, db

springdoc:
  api-docs:
    enabled: true
  default-produces-media-type: application/json
  override-with-generic-response: false
  paths-to-match: /api/v1/**
  swagger-ui:
    enabled: true
    disable-swagger-default-url: true
    tags-sorter: alpha

logging:
  pattern:
    # The refresh's id in brackets, or nothing outside a refresh.
    correlation: "%replace(%X{refreshId}){'.+', '[$0] '}"
  level:
    root: warn
    dev.highwater: info
    # It would warn of the same oddity in a schema once for each file.
    org.apache.avro: error
    org.springframework.boot.tomcat.TomcatWebServer: info
    org.springframework.web.servlet.PageNotFound: error
    org.springframework.web.servlet.mvc.method.annotation.ExceptionHandlerExceptionResolver: error
    org.springdoc: error
    # Warns of every log that has no checkpoint yet.
    io.delta.kernel: error
    # Logs what a refresh then reports as its error.
    org.apache.iceberg: error
    # Repeats, in one long line, the reason for a failed start that follows it.
    org.springframework.boot.web.server.servlet.context: error
    # Its warnings about a malformed URL repeat the URL, password and all.
    org.postgresql.Driver: error
    org.postgresql.util.PGPropertyUtil: error
    # These quote URLs, headers and answers, which can hold a SAS or a token. Their failures are reported as errors.
    com.azure: "off"
    com.microsoft.aad: "off"
    software.amazon.awssdk: "off"
    reactor.core.publisher.Operators: "off"
    jdk.internal.httpclient: "off"
    sun.net.www.protocol.http: "off"
