package dev.highwater.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.platform.CrashingDatabase;
import dev.highwater.testing.Api;
import dev.highwater.testing.MemoryBucket;
import dev.highwater.testing.StorageProxy;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import tools.jackson.databind.JsonNode;

/** Two instances on one database and one lake, with a saboteur in between. */
final class Fleet implements AutoCloseable {

    static final int MAX_TABLES = 3;

    private static final List<String> SHORT_WAITS = List.of(
            "--highwater.refresh.lease=4s",
            "--highwater.refresh.poll-interval=100ms",
            "--highwater.refresh.retry-pause=20ms",
            "--highwater.database.max-silence=2s",
            "--highwater.storage.timeout=3s");

    final MemoryBucket bucket = new MemoryBucket();
    final Saboteur saboteur;

    /** Where workloads write what the bucket then mirrors. */
    final Path lakes;

    private final CrashingDatabase database;
    private final StorageProxy storage;
    private final List<Instance> instances = new ArrayList<>();

    Fleet(Path scratch, Path logs, boolean defaultWaits) throws IOException, SQLException {
        lakes = scratch.resolve("lakes");
        database = new CrashingDatabase(scratch.resolve("database"));
        saboteur = new Saboteur(database, bucket);
        storage = new StorageProxy(saboteur);
        List<String> settings = new ArrayList<>(defaultWaits ? List.of() : SHORT_WAITS);
        settings.add("--highwater.home=" + scratch.resolve("home"));
        settings.add("--highwater.refresh.max-tables=" + MAX_TABLES);
        settings.add("--highwater.storage.max-attempts=1"); // so that every fault of the storage reaches the refresh
        Files.createDirectories(logs);
        for (String name : List.of("a.log", "b.log")) {
            instances.add(new Instance(database, settings, logs.resolve(name), saboteur));
        }
    }

    /** Starts the instances that have been killed or stopped, and waits for all. */
    void restore() {
        instances.forEach(Instance::startIfDead);
        instances.forEach(Instance::awaitReady);
    }

    /** Asks a live instance, again and again while it has no database. */
    Api.Answer ask(Function<Api, Api.Answer> request) {
        Api api = instances.stream()
                .filter(Instance::isReady)
                .findFirst()
                .orElseThrow()
                .api();
        return Waiting.until(() -> request.apply(api), answer -> answer.status() != 503);
    }

    /** A source that reads the bucket's folder of the same name. */
    void putSource(String name, String schedule) {
        String definition = "{storage: %s, schedule: %s}".formatted(MemoryBucket.definition(storage, name), schedule);
        put("/sources/" + name, definition);
    }

    void put(String path, String definition) {
        Api.Answer answer = ask(api -> api.put(path, definition));
        assertThat(answer.status()).as(answer.body()).isIn(200, 201);
    }

    /** Queues one refresh, however often it has to ask, and gives its id. */
    String start(String source, String fields) {
        String key = UUID.randomUUID().toString();
        return ask(api -> api.call(
                        "POST", "/sources/" + source + "/refreshes", "{" + fields + "}", "Idempotency-Key", key))
                .expect(202)
                .path("id")
                .stringValue();
    }

    JsonNode awaitEnd(String refreshId) {
        return Waiting.until(
                () -> ask(api -> api.call("GET", "/refreshes/" + refreshId, null))
                        .expect(200),
                refresh -> !refresh.path("finishedAt").isNull());
    }

    /** Goes past the proxies. */
    DataSource dataSource() {
        return new DriverManagerDataSource(
                database.database().url(), database.database().login());
    }

    @Override
    public void close() throws IOException {
        try (database;
                storage) {
            for (Instance instance : instances) {
                instance.close();
            }
        }
    }
}
