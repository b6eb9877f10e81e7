FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /build
COPY pom.xml ./
COPY src/main src/main
RUN --mount=type=cache,target=/root/.m2 mvn -B -ntp -Dmaven.test.skip=true package

FROM eclipse-temurin:17-jre-noble
RUN apt-get update \
    && apt-get install -y --no-install-recommends curl \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 highwater \
    && useradd --uid 10001 --gid 10001 --no-create-home --home-dir /var/lib/highwater highwater \
    && install -d -o highwater -g highwater -m 700 /var/lib/highwater \
    && install -d /lake
COPY --from=build /build/target/highwater.jar /opt/highwater.jar

# Java takes the encoding of file names from the locale. The container's own network takes the place of loopback.
ENV LANG=C.UTF-8 \
    LC_ALL=C.UTF-8 \
    SERVER_ADDRESS=0.0.0.0 \
    HIGHWATER_HOME=/var/lib/highwater \
    HIGHWATER_ALLOWED_ROOTS=/lake

USER 10001:10001
WORKDIR /var/lib/highwater
VOLUME /var/lib/highwater
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=15s --start-period=2m \
    CMD ["sh", "-c", "curl -fsS -o /dev/null http://127.0.0.1:${SERVER_PORT:-8080}/actuator/health"]
ENTRYPOINT ["java", "-XX:MaxRAMPercentage=50", "-XX:+ExitOnOutOfMemoryError", "-jar", "/opt/highwater.jar"]
