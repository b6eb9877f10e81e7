# echo "POSTGRES_PASSWORD=$(openssl rand -hex 24)" > .env && mkdir -p lake && docker compose up --build --wait
name: highwater

services:
  highwater:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 1m
    depends_on:
      postgres:
        condition: service_healthy
      spark-master:
        condition: service_started
        required: false
    environment:
      SPRING_DATASOURCE_URL: jdbc:postgresql://postgres:5432/highwater
      SPRING_DATASOURCE_USERNAME: highwater
      SPRING_DATASOURCE_PASSWORD: ${POSTGRES_PASSWORD:?put a password of your choice into .env}
      # Without a value, these are passed on only when they are set in the shell or in .env.
      HIGHWATER_ADMIN_TOKEN:
      HIGHWATER_ALLOWED_ORIGINS:
      HIGHWATER_ALLOWED_HOSTS:
      HIGHWATER_SECRET_KEY:
      HIGHWATER_HASH_KEY:
      HIGHWATER_SPARK_MASTER:
      HIGHWATER_SPARK_MIN_BYTES:
      HIGHWATER_SPARK_HOME: ${HIGHWATER_SPARK_MASTER:+/opt/spark}
      # The name under which executors reach the driver.
      SPARK_LOCAL_HOSTNAME: highwater
    ports:
      - 127.0.0.1:${HIGHWATER_PORT:-8080}:8080
    volumes:
      - home:/var/lib/highwater
      - ${LAKE:-./lake}:/lake:ro
      - spark-4.1.2:/opt/spark:ro
    healthcheck:
      test: [CMD, curl, -fsS, -o, /dev/null, "http://127.0.0.1:8080/actuator/health"]
      interval: 10s
      timeout: 15s
      start_period: 2m

  postgres:
    image: postgres:17
    restart: unless-stopped
    stop_grace_period: 1m
    # Parallel queries work in /dev/shm, of which a container gets only 64 MB.
    shm_size: 1gb
    command: >-
      postgres
      -c shared_buffers=512MB
      -c max_wal_size=4GB
      -c checkpoint_timeout=15min
      -c max_connections=200
      -c max_locks_per_transaction=256
    environment:
      POSTGRES_DB: highwater
      POSTGRES_USER: highwater
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put a password of your choice into .env}
    ports:
      - 127.0.0.1:${POSTGRES_PORT:-5432}:5432
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that the image runs while it initialises has only a socket.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, highwater, -d, highwater]
      interval: 5s
      timeout: 5s
      start_period: 2m

  # An emulator of Azure Storage, for trying things out: docker compose --profile azure up
  azurite:
    build:
      dockerfile_inline: |
        FROM node:20-slim
        RUN npm install --global --ignore-scripts azurite@3.35.0
    profiles: [azure]
    init: true
    command: azurite-blob --blobHost 0.0.0.0 --location /data --disableTelemetry --skipApiVersionCheck
    ports:
      - 127.0.0.1:${AZURITE_PORT:-10000}:10000
    volumes:
      - azurite:/data

  # A Spark cluster: HIGHWATER_SPARK_MASTER=spark://spark-master:7077 docker compose --profile spark up
  spark-master:
    image: &spark apache/spark:4.1.2
    profiles: [spark]
    init: true
    command: /opt/spark/bin/spark-class org.apache.spark.deploy.master.Master --host spark-master
    ports:
      - 127.0.0.1:${SPARK_PAGE_PORT:-8081}:8080
    volumes:
      # Docker fills the volume from this image, and Highwater starts its drivers from it.
      - spark-4.1.2:/opt/spark

  spark-worker-1: &spark-worker
    image: *spark
    profiles: [spark]
    init: true
    depends_on: [spark-master]
    command: /opt/spark/bin/spark-class org.apache.spark.deploy.worker.Worker --work-dir /tmp/work spark://spark-master:7077
    environment:
      SPARK_LOCAL_HOSTNAME: spark-worker-1
    volumes:
      - ${LAKE:-./lake}:/lake:ro

  spark-worker-2:
    <<: *spark-worker
    environment:
      SPARK_LOCAL_HOSTNAME: spark-worker-2

volumes:
  home:
  database:
  azurite:
  spark-4.1.2:
