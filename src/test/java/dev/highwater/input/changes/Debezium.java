package dev.highwater.input.changes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.TestDatabase;
import java.io.BufferedReader;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Debezium's engine in a process of its own, which follows one table. The Maven profile {@code external} finds its jars. */
final class Debezium implements AutoCloseable {

    private static final Path FOLDER = Path.of("target", "debezium").toAbsolutePath();
    private static final Path LOG = FOLDER.resolve("debezium.log");
    private static final Duration MAX_WAIT = Duration.ofMinutes(3);

    private final Process process;
    private final BufferedReader events;

    /** Goes on from the position that an earlier process has stored in this folder. */
    Debezium(TestDatabase upstream, String table, Path state) throws IOException {
        URI address = URI.create(upstream.url().substring("jdbc:".length()));
        Path settings = Files.writeString(state.resolve("debezium.properties"), """
                name=shop
                topic.prefix=shop
                connector.class=io.debezium.connector.postgresql.PostgresConnector
                plugin.name=pgoutput
                database.hostname=%s
                database.port=%d
                database.dbname=%s
                database.user=%s
                database.password=%s
                table.include.list=%s
                slot.name=%3$s
                skipped.operations=none
                offset.storage=org.apache.kafka.connect.storage.FileOffsetBackingStore
                offset.storage.file.filename=%s
                """.formatted(
                        address.getHost(),
                        address.getPort(),
                        address.getPath().substring(1),
                        upstream.username(),
                        upstream.password(),
                        table,
                        state.resolve("offsets")));
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                // The process is too short-lived to gain from the optimizing compiler.
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                Path.of("src", "test", "debezium", "RunDebezium.java")
                        .toAbsolutePath()
                        .toString(),
                settings.toString());
        builder.environment()
                .put(
                        "CLASSPATH",
                        Files.readString(FOLDER.resolve("classpath.txt")).strip());
        process = builder.redirectError(LOG.toFile()).start();
        events = process.inputReader(UTF_8);
    }

    /** The next events, up to the first that holds this text. */
    List<String> eventsUntil(String text) {
        return CompletableFuture.supplyAsync(() -> {
                    List<String> seen = new ArrayList<>();
                    boolean found = events.lines().peek(seen::add).anyMatch(event -> event.contains(text));
                    assertThat(found).as("Debezium has ended; see %s", LOG).isTrue();
                    return seen;
                })
                .orTimeout(MAX_WAIT.toSeconds(), TimeUnit.SECONDS)
                .join();
    }

    /** Lets it store its position. */
    void stop() throws IOException, InterruptedException {
        process.getOutputStream().close();
        assertThat(process.waitFor(MAX_WAIT.toSeconds(), TimeUnit.SECONDS)).isTrue();
    }

    /** Without {@link #stop} this is a crash, after which the next process repeats events. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
