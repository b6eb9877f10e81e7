FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml ./
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn -B -ntp -Dmaven.test.skip=true package
RUN java -Djarmode=tools -jar target/highwater.jar extract --destination extracted

FROM eclipse-temurin:17-jre-noble AS service
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 highwater \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /var/lib/highwater highwater \
    && install -d -o highwater -g highwater -m 700 /var/lib/highwater \
    && install -d /lake
COPY --from=build /build/extracted /opt/highwater

# Java takes the encoding of file names from the locale. The container's own network takes the place of loopback.
ENV LANG=C.UTF-8 \
    LC_ALL=C.UTF-8 \
    SERVER_ADDRESS=0.0.0.0 \
    HIGHWATER_HOME=/var/lib/highwater \
    HIGHWATER_ALLOWED_ROOTS=/lake

# Runs the demo and a command once, to list the classes that they load. Only that list leaves this stage.
FROM service AS training
USER 10001:10001
WORKDIR /var/lib/highwater
RUN --network=none set -e; \
    java -XX:DumpLoadedClassList=service.classes -jar /opt/highwater/highwater.jar --spring.profiles.active=demo \
        --highwater.allowed-roots=lake >log 2>&1 & \
    curl -fs -o /dev/null --retry 600 --retry-delay 1 --retry-all-errors http://127.0.0.1:8080/actuator/health/readiness \
        || { cat log; exit 1; }; \
    HIGHWATER_URL=http://127.0.0.1:8080 HIGHWATER_TOKEN=$(cat admin-token) \
        java -XX:DumpLoadedClassList=command.classes -jar /opt/highwater/highwater.jar status demo; \
    kill $!; \
    wait; \
    cat service.classes command.classes >classes

FROM service
RUN --mount=from=training,source=/var/lib/highwater/classes,target=/tmp/classes \
    java -Xshare:dump -XX:SharedClassListFile=/tmp/classes -XX:SharedArchiveFile=/opt/highwater/highwater.jsa \
        -Xlog:disable -Xlog:all=error -cp /opt/highwater/highwater.jar

USER 10001:10001
WORKDIR /var/lib/highwater
VOLUME /var/lib/highwater
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=15s --start-period=2m \
    CMD ["sh", "-c", "curl -fsS -o /dev/null http://127.0.0.1:${SERVER_PORT:-8080}/actuator/health"]
# The JVM's own warnings go to standard error, because standard output holds a command's result.
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", \
    "-XX:SharedArchiveFile=/opt/highwater/highwater.jsa", "-Xlog:disable", "-Xlog:all=warning:stderr", \
    "-jar", "/opt/highwater/highwater.jar"]
