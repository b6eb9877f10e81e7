package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Spark in a process of its own, which runs SQL. The Maven profile {@code external} finds its jars. */
public final class SparkSql implements AutoCloseable {

    private static final Path FOLDER = Path.of("target", "spark").toAbsolutePath();
    private static final Duration MAX_ANSWER_WAIT = Duration.ofMinutes(3);

    private final Path log;
    private final Process process;
    private final BufferedWriter statements;
    private final BufferedReader answers;

    private SparkSql(String name, String... settings) throws IOException {
        log = FOLDER.resolve(name + ".log");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                // The process is too short-lived to gain from the optimizing compiler.
                "-XX:TieredStopAtLevel=1",
                "-XX:ReservedCodeCacheSize=256m",
                "-XX:+UseSerialGC",
                "-Duser.timezone=UTC",
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "--add-opens=java.base/java.nio=ALL-UNNAMED"));
        Stream.of(settings).map(setting -> "-D" + setting).forEach(command::add);
        command.add(
                Path.of("src", "test", "spark", "RunSql.java").toAbsolutePath().toString());
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment()
                .put(
                        "CLASSPATH",
                        Files.readString(FOLDER.resolve("classpath.txt")).strip());
        builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        process = builder.directory(FOLDER.toFile()).redirectError(log.toFile()).start();
        statements = process.outputWriter(UTF_8);
        answers = process.inputReader(UTF_8);
    }

    public static SparkSql withDelta() throws IOException {
        return new SparkSql(
                "delta",
                "spark.sql.extensions=io.delta.sql.DeltaSparkSessionExtension",
                "spark.sql.catalog.spark_catalog=org.apache.spark.sql.delta.catalog.DeltaCatalog",
                "spark.databricks.delta.snapshotPartitions=1",
                "spark.databricks.delta.retentionDurationCheck.enabled=false");
    }

    public static SparkSql withIceberg() throws IOException {
        return new SparkSql(
                "iceberg", "spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions");
    }

    /** Gives the first column of each row of the result. */
    public List<String> run(String statement) throws IOException {
        statements.append(statement.replace('\n', ' ')).append('\n').flush();
        String answer = CompletableFuture.supplyAsync(
                        () -> answers.lines().findFirst().orElse("\"the process has ended\""))
                .orTimeout(MAX_ANSWER_WAIT.toSeconds(), TimeUnit.SECONDS)
                .join();
        JsonNode result = Api.json(answer);
        assertThat(result.isArray())
                .as("%s: %s; see %s", statement, answer, log)
                .isTrue();
        return result.valueStream().map(JsonNode::asString).toList();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
