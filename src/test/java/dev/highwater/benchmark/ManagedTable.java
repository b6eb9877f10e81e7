package dev.highwater.benchmark;

import dev.highwater.model.EngineType;
import dev.highwater.testing.FolderLake;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** A table kept by Highwater, alone in its source and folder. */
final class ManagedTable {

    /** As many as the baseline has connections, on any machine. */
    static final int PARALLELISM = 2;

    private static final Duration MAX_REFRESH_WAIT = Duration.ofMinutes(30);

    /** The pause between polls is this part of the time so far: the end is seen at most that late, at little cost. */
    private static final int POLL_PAUSE_DIVISOR = 40;

    private static final long MIN_POLL_PAUSE_MILLIS = 4;
    private static final long MAX_POLL_PAUSE_MILLIS = 200;
    private static final AtomicInteger NUMBERS = new AtomicInteger();

    private final Api api;
    private final String source = "lake_" + NUMBERS.incrementAndGet();
    private final String route = "/sources/" + source;
    private final Path folder;
    private final int parallelism;
    private JsonNode storage;
    private EngineType engine = EngineType.LOCAL;
    private Consumer<JsonNode> watcher = refresh -> {};

    private ManagedTable(Bench bench, int parallelism) {
        this.api = bench.api();
        this.folder = bench.scratch().resolve(source);
        this.parallelism = parallelism;
        this.storage = new FolderLake(folder).definition();
    }

    static ManagedTable hourly(Bench bench, Lake lake) throws IOException, InterruptedException {
        return hourly(bench, lake, "csv", PARALLELISM);
    }

    static ManagedTable hourly(Bench bench, Lake lake, String format, int parallelism)
            throws IOException, InterruptedException {
        return new ManagedTable(bench, parallelism).define(lake, hourlyDefinition(format));
    }

    /** With {@code history} or {@code changeFeed} enabled. */
    static ManagedTable hourlyWith(String feature, Bench bench, Lake lake) throws IOException, InterruptedException {
        return new ManagedTable(bench, PARALLELISM)
                .define(
                        lake,
                        hourlyDefinition("csv", Sale.JSON_COLUMNS, ", \"%s\": {\"enabled\": true}".formatted(feature)));
    }

    static ManagedTable hourlyOf(String columns, String checks, Bench bench, Lake lake)
            throws IOException, InterruptedException {
        return new ManagedTable(bench, PARALLELISM)
                .define(lake, hourlyDefinition("csv", columns, ", \"checks\": " + checks));
    }

    /** The watcher sees each state of a refresh that a poll finds, and so also the last. */
    static ManagedTable hourlyOn(EngineType engine, Bench bench, Lake lake, Consumer<JsonNode> watcher)
            throws IOException, InterruptedException {
        ManagedTable table = new ManagedTable(bench, PARALLELISM);
        table.engine = engine;
        table.watcher = watcher;
        return table.define(lake, hourlyDefinition("csv"));
    }

    /** Of the CSV files that already lie in this storage, under {@code sales}. */
    static ManagedTable hourlyAt(Bench bench, JsonNode storage, int parallelism)
            throws IOException, InterruptedException {
        ManagedTable table = new ManagedTable(bench, parallelism);
        table.storage = storage;
        return table.define(hourlyDefinition("csv"));
    }

    /** Of the files where they lie, in a folder for each day. */
    static ManagedTable datedAt(Bench bench, Lake lake, boolean lookback) throws IOException, InterruptedException {
        ManagedTable table = new ManagedTable(bench, PARALLELISM);
        table.storage = new FolderLake(lake.folder()).definition();
        return table.define("""
                {"input": {"type": "fileset", "pattern": "{day:yyyy}/{day:MM}/{day:dd}/{*}.csv", "format": "csv"%s},
                 "columns": %s}""".formatted(lookback ? ", \"lookback\": true" : "", Sale.JSON_COLUMNS));
    }

    static ManagedTable daily(Bench bench, Lake lake, String moreFields) throws IOException, InterruptedException {
        return new ManagedTable(bench, PARALLELISM).define(lake, """
                {"input": {"type": "fileset", "pattern": "sales/{*}/{*}.csv", "format": "csv"},
                 "columns": %s, "partitionBy": {"column": "modified", "grain": "day"}%s}""".formatted(Sale.JSON_COLUMNS, moreFields));
    }

    static ManagedTable delta(Bench bench, Lake lake) throws IOException, InterruptedException {
        return keyed(bench, lake, "{\"type\": \"delta\", \"root\": \"sales\"}");
    }

    static ManagedTable keyed(Bench bench, Lake lake, String input) throws IOException, InterruptedException {
        return new ManagedTable(bench, PARALLELISM).define(lake, """
                {"input": %s, "columns": %s, "primaryKey": ["id"]}""".formatted(input, Sale.JSON_COLUMNS));
    }

    /** For an input in which the latest change to a key wins. */
    static ManagedTable keyedByTime(Bench bench, Lake lake, String input) throws IOException, InterruptedException {
        return new ManagedTable(bench, PARALLELISM).define(lake, """
                {"input": %s, "columns": %s, "primaryKey": ["id"], "lastUpdated": "modified"}""".formatted(input, Sale.JSON_COLUMNS));
    }

    static ManagedTable keyless(Bench bench, Lake lake, String input) throws IOException, InterruptedException {
        return new ManagedTable(bench, PARALLELISM).define(lake, """
                {"input": %s, "columns": %s}""".formatted(input, Sale.JSON_COLUMNS));
    }

    String name() {
        return source + ".sales";
    }

    void receive(Lake lake) throws IOException {
        lake.linkInto(folder.resolve("sales"));
    }

    /** A first load, or an incremental refresh that has something to do. */
    void refresh() throws IOException, InterruptedException {
        await("{}", true);
    }

    void refreshToNoEffect(String mode) throws IOException, InterruptedException {
        await("{\"mode\": \"%s\", \"tables\": [\"sales\"]}".formatted(mode), false);
    }

    void recompute(int day) throws IOException, InterruptedException {
        await("""
                {"mode": "recompute", "tables": ["sales"], "scope": {"from": "%s", "to": "%s"}}""".formatted(Lakes.startOf(day), Lakes.startOf(day + 1)), true);
    }

    void schedule(String cron) throws IOException, InterruptedException {
        putSource("{\"enabled\": true, \"cron\": \"%s\"}".formatted(cron));
    }

    void unschedule() throws IOException, InterruptedException {
        putSource("{\"enabled\": false}");
    }

    JsonNode status() throws IOException, InterruptedException {
        return api.get(route + "/status");
    }

    /** Newest first. */
    Stream<JsonNode> refreshes(int limit) throws IOException, InterruptedException {
        return api.get(route + "/refreshes?limit=" + limit).path("items").valueStream();
    }

    void drop() throws IOException, InterruptedException {
        api.send("DELETE", route + "/tables/sales?dropData=true", "");
        api.send("DELETE", route, "");
        FileSystemUtils.deleteRecursively(folder);
    }

    /** A refresh that failed, or did other work than was meant, must not pass for a measurement. */
    static void requireSuccess(JsonNode refresh, boolean changesRows) {
        JsonNode table = refresh.at("/tables/0");
        long changed = table.path("inserted").asLong()
                + table.path("updated").asLong()
                + table.path("deleted").asLong()
                + Stream.of("missing", "extra", "different")
                        .mapToLong(
                                fault -> table.path("verification").path(fault).asLong(0))
                        .sum();
        if (!refresh.path("status").asString().equals("SUCCEEDED") || (changed > 0) != changesRows) {
            throw new IllegalStateException("Expected a refresh that succeeds and changes %s rows, but got %s"
                    .formatted(changesRows ? "some" : "no", refresh));
        }
    }

    private static String hourlyDefinition(String format) {
        return hourlyDefinition(format, Sale.JSON_COLUMNS, "");
    }

    private static String hourlyDefinition(String format, String columns, String moreFields) {
        return """
                {"input": {"type": "hourly", "root": "sales", "format": "%s"},
                 "columns": %s, "primaryKey": ["id"], "lastUpdated": "modified"%s}""".formatted(format, columns, moreFields);
    }

    private ManagedTable define(Lake lake, String definition) throws IOException, InterruptedException {
        receive(lake);
        return define(definition);
    }

    private ManagedTable define(String definition) throws IOException, InterruptedException {
        unschedule();
        api.send("PUT", route + "/tables/sales", definition);
        return this;
    }

    private void putSource(String schedule) throws IOException, InterruptedException {
        api.send("PUT", route, """
                {"storage": %s, "schedule": %s,
                 "partitionedCompute": {"enabled": true, "maxParallelism": %s, "engine": "%s"}}""".formatted(storage, schedule, parallelism, engine.wireName()));
    }

    private void await(String request, boolean changesRows) throws IOException, InterruptedException {
        Stopwatch waiting = Stopwatch.start();
        JsonNode refresh = api.send("POST", route + "/refreshes", request);
        while (refresh.path("status").asString().matches("QUEUED|REFRESHING") && !waiting.exceeds(MAX_REFRESH_WAIT)) {
            long pause = waiting.elapsed().toMillis() / POLL_PAUSE_DIVISOR;
            Thread.sleep(Math.max(MIN_POLL_PAUSE_MILLIS, Math.min(pause, MAX_POLL_PAUSE_MILLIS)));
            refresh = api.get("/refreshes/" + refresh.path("id").asString());
            watcher.accept(refresh);
        }
        requireSuccess(refresh, changesRows);
        if (!refresh.at("/tables/0/engine").asString().equals(engine.wireName())) {
            throw new IllegalStateException("Expected a refresh on %s, but got %s".formatted(engine, refresh));
        }
    }
}
