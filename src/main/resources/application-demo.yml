# The demo prints what there is to know, so the log keeps to warnings.
spring:
  main:
    banner-mode: console
  banner:
    location: classpath:demo/banner.txt

logging:
  level:
    dev.highwater: warn
    org.springframework.boot.tomcat.TomcatWebServer: warn
