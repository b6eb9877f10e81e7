package dev.highwater.load.spark;

import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static dev.highwater.testing.StorageProxy.passOn;
import static dev.highwater.testing.StorageProxy.silence;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Hmac;
import dev.highwater.testing.Api;
import dev.highwater.testing.AzureLake;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.Emulator;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.S3Lake;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.StorageProxy;
import dev.highwater.testing.TestCluster;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.TestLake;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistrar;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Refreshes on a master and two workers. Each test starts one application, and so checks several things at once. */
@Tag("external")
@EnabledIfEnvironmentVariable(named = TestCluster.MASTER_VARIABLE, matches = ".+")
@DirtiesContext
@Import(SparkClusterTest.WithCluster.class)
class SparkClusterTest extends ServiceTest {

    /** Not the usual one, whose jobs a service without Spark would claim too. */
    private static final TestDatabase DATABASE = TestDatabase.create();

    private static final String FULL = "mode: 'full', tables: ['t']";

    /** These processes are too short-lived to gain from the optimizing compiler. */
    private static final String QUICK_START = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=128m -XX:+UseSerialGC";

    /** PostgreSQL refuses a login with this name. */
    private static final String UNKNOWN_ZONE = "-Duser.timezone=JST";

    private final StorageProxy proxy = new StorageProxy(StorageProxy.hangUp());
    private JsonNode storage;

    /** A bean, because only that overrides the usual database. */
    @TestConfiguration
    static class WithCluster {

        @Bean
        static DynamicPropertyRegistrar cluster() {
            return properties -> {
                DATABASE.register(properties);
                properties.add("highwater.spark.home", () -> TestCluster.home().toString());
                properties.add("highwater.spark.master", TestCluster::master);
                properties.add("highwater.spark.min-bytes", () -> 2000);
                properties.add("highwater.storage.timeout", () -> "10m");
            };
        }
    }

    private static final String SHAPED = "onBadRow: 'quarantine', columns: [" + COLUMNS + """
            , {name: 'share', type: 'double', storeAs: 'real', expression: 'sqrt(id) / length(v)'},
            {name: 'tag', type: 'string', transforms: ['hash'], expression: "md5(v) || to_char(ts, 'IYYY-IW') || (to_jsonb(id) ->> 0)"}],
            checks: [{name: 'plain', column: 'v', op: 'matches', value: '[a-z]+', severity: 'warn'}]""";

    @BeforeEach
    void useTheFolder() throws IOException {
        storage = sourceDefinition("").path("storage");
        configureSpark();
        FileSystemUtils.deleteRecursively(TestCluster.home().resolve("events"));
        Files.createDirectory(TestCluster.home().resolve("events"));
    }

    @AfterEach
    void nothingIsLeftBehind() throws IOException {
        Api.texts(api.get(source + "/refreshes").path("items"), "id")
                .forEach(id -> api.post("/refreshes/" + id + "/cancel", "{}"));
        proxy.close();
        awaitEndOfApplication();
        assertThat(query("select tablename from pg_tables where tablename ~ '^(receipts|changes|_hw_load)_'"))
                .isEmpty();
    }

    @Test
    void aFirstLoadThatLosesAnExecutorEqualsTheLocalOneAndShowsNoSecret() throws IOException {
        configureSpark("spark.ui.enabled true", "spark.ui.port 0");
        TestLake azure = moveTo(AzureLake.blob());
        azure.put("t/FullData/large.csv", csv(0, 150_000));
        IntStream.range(0, 5).forEach(n -> azure.put("t/FullData/größe " + n + ".csv", csv(149_000 + n * 900, 1000)));
        azure.put("t/IncrementalData/2024/03/10/06/Upserts/u.csv", "id,v,ts,more\n1,new,2024-03-10T06:30:00,x\n");
        azure.put("t/IncrementalData/2024/03/10/07/Deletes/d.csv", "id\n2\n");
        stallRequest(Emulator.AZURE, "large.csv", 4);
        useEngine("spark", 3);
        define(SHAPED);

        String id = start("");
        JsonNode partWay =
                awaitFile(id, "large.csv", file -> file.path("rowCount").intValue() > 0);
        awaitFile(id, "größe 4.csv", file -> file.path("status").stringValue().equals("DONE"));
        assertThat(partWay.path("status").stringValue()).isEqualTo("READING");
        assertThat(api.get("/refreshes/" + id).at("/progress/bytesDone").longValue())
                .isPositive();
        assertFreeOfSecrets(commandLines(), "SparkSubmit", "CoarseGrainedExecutorBackend", "HIGHWATER_TEST_SECRET=");
        assertFreeOfSecrets(Exposure.pages(), "Highwater " + schema + ".t", "spark.cores.max");
        String lost = partWay.path("worker").stringValue();
        executor(lost).destroyForcibly();

        JsonNode onSpark = result(id, "SUCCEEDED");
        assertThat(onSpark.path("engine").stringValue()).isEqualTo("spark");
        assertThat(onSpark.path("badRowCount").intValue()).isEqualTo(155);
        assertThat(onSpark.at("/checks/0/failed").intValue())
                .isEqualTo(onSpark.path("rowsRead").intValue() - 155 - 2);
        assertThat(awaitFile(id, "large.csv", file -> true).path("worker").stringValue())
                .matches(lost + ", spark-\\d+(@.+)?");
        assertThat(Api.texts(api.get("/refreshes/" + id + "/files").path("items"), "status"))
                .hasSize(8)
                .containsOnly("DONE");
        assertThat(api.get("/refreshes/" + id).at("/usage/cpuSeconds").doubleValue())
                .isPositive();
        awaitEndOfApplication();
        assertFreeOfSecrets(Exposure.files(""), "SparkListenerTaskEnd", "Spark Executor Command");
        assertThat(TestCluster.home().resolve("events").toFile().list((folder, name) -> name.startsWith("app-")))
                .as("one application for both loads")
                .hasSize(1);

        List<String> contents = contents();
        api.delete(table + "?dropData=true").expect(204);
        useEngine("local", 3);
        define(SHAPED);
        assertThat(refresh()).isEqualTo(((ObjectNode) onSpark).put("engine", "local"));
        assertThat(contents()).isEqualTo(contents);
    }

    @Test
    void aRecomputeOfParquetIsFinishedByASpeculativeTask() throws IOException {
        configureSpark("spark.speculation true", "spark.speculation.task.duration.threshold 2s");
        TestLake s3 = moveTo(new S3Lake());
        proxy.fromNowOn(passOn(Emulator.S3));
        int day = 0;
        for (CompressionCodecName codec :
                List.of(CompressionCodecName.SNAPPY, CompressionCodecName.ZSTD, CompressionCodecName.LZ4_RAW)) {
            Path file = parquet(codec + ".parquet", codec, 0, 1000);
            s3.put("t/2024-03-0" + ++day + "/" + file.getFileName(), Files.readAllBytes(file));
        }
        useEngine("local", 3);
        define("""
                input: {type: 'fileset', pattern: 't/{day}/{*}.parquet', format: 'parquet'}, primaryKey: null, lastUpdated: null,
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'day', type: 'date', fromPath: 'day'}],
                partitionBy: {column: 'day', grain: 'day'}""");
        refresh();
        List<String> local = rows();
        sql("delete from $t where id >= 400");

        useEngine("spark", 3);
        stallRequest(Emulator.S3, "ZSTD.parquet", 1);
        JsonNode result =
                refresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'ge', value: 400}]}");

        assertThat(result.path("engine").stringValue()).isEqualTo("spark");
        assertThat(effect(result)).containsExactly(1800, 0, 0);
        assertThat(rows()).isEqualTo(local);
    }

    @Test
    void theSnapshotsOfAHistoryAreReadAndHashedOnSparkWithoutAnErasedKey() throws IOException {
        String filler = "9," + "x".repeat(2000) + ",";
        write("t/2024-03-01.csv", "id,v,ts", "1,a,", "2,private,", filler);
        write("t/2024-03-02.csv", "id,v,ts", "1,b,", "2,private,", filler);
        useEngine("spark", 1);
        define("""
                input: {type: 'snapshots', pattern: 't/{at:yyyy}-{at:MM}-{at:dd}.csv', format: 'csv'}, lastUpdated: null,
                history: {enabled: true}, changeFeed: {enabled: true}, loadedAt: 'loaded_at',
                columns: [%s, {name: 'h', type: 'string', sourceName: 'v', transforms: ['hash']},
                          {name: 'times', type: 'json', storeAs: 'time[]', optional: true, default: ['9:05']}]""".formatted(COLUMNS));
        result(
                api.post(table + "/erasures", "{keys: [[2]]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");

        assertThat(refresh().path("engine").stringValue()).isEqualTo("spark");
        assertThat(query("select v from $t_history where id < 9 order by _hw_valid_from"))
                .containsExactly("a", "b");
        assertThat(query("select h from $t where id = 1"))
                .containsExactly(HexFormat.of().formatHex(new Hmac(HASH_KEY.getBytes(UTF_8)).of("b".getBytes(UTF_8))));
        awaitEndOfApplication();
        assertFreeOfSecrets(Exposure.files(""), "SparkListenerTaskEnd", "Spark Executor Command");
        assertThat(query("select cast(times as text) from $t")).containsOnly("{09:05:00}");
    }

    @Test
    void aLargeDeltaCommitIsReadOnSparkAndASmallOneLocally() throws IOException {
        DeltaWriter delta = new DeltaWriter(lake.resolve("t")).features("deletionVectors");
        delta.schema(struct(field("id", "long"), field("v", "string")));
        delta.add(delta.describe(parquet("t/small.parquet", CompressionCodecName.GZIP, 0, 2)))
                .commit();
        useEngine("spark", 1);
        define("input: {type: 'delta', root: 't'}, lastUpdated: null,"
                + " columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]");
        assertThat(refresh().path("engine").stringValue()).isEqualTo("local");

        ObjectNode large = delta.describe(parquet("t/größer.parquet", CompressionCodecName.GZIP, 2, 3000));
        delta.add(delta.without(large, 0, 7)).commit();
        JsonNode result = refresh();

        assertThat(result.path("engine").stringValue()).isEqualTo("spark");
        assertThat(effect(result)).containsExactly(2998, 0, 0);
        useEngine("local", 1);
        assertThat(effect(refresh(FULL))).containsExactly(0, 0, 0);
    }

    @Test
    void anIcebergTablesDeletesOfEachKindHoldOnSpark() {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t")).create(IcebergWriter.ID_V_TS);
        iceberg.append(LongStream.range(0, 3000)
                .mapToObj(id -> iceberg.row(id, "größe " + id))
                .toList());
        useEngine("local", 1);
        define("input: {type: 'iceberg', root: 't'}, lastUpdated: null");
        refresh();

        iceberg.append(LongStream.range(3000, 6000)
                .mapToObj(id -> iceberg.row(id, "größe " + id))
                .toList());
        iceberg.deleteByPosition(row -> (long) row.getField("id") % 1000 == 0);
        iceberg.table().updateProperties().set("format-version", "3").commit();
        iceberg.deleteByPosition(row -> row.getField("id").equals(1L));
        iceberg.deleteByEquality(List.of("v"), List.of(iceberg.row(null, "größe 2"), iceberg.row(null, "größe 3002")));
        useEngine("spark", 1);
        JsonNode result = refresh();

        assertThat(result.path("engine").stringValue()).isEqualTo("spark");
        assertThat(effect(result)).containsExactly(2996, 0, 5);
        useEngine("local", 1);
        assertThat(effect(refresh(FULL))).containsExactly(0, 0, 0);
    }

    @Test
    void aBadRowFailsAFullRefreshAsItDoesLocally() {
        full("a.csv", "1,a,");
        define("");
        refresh();
        write("t/FullData/b.csv", csv(0, 1000));
        JsonNode local = failure("BAD_ROW", FULL);

        useEngine("spark", 1);
        String id = start(FULL);
        JsonNode result = result(id, "FAILED");

        assertThat(result.path("engine").stringValue()).isEqualTo("spark");
        assertThat(result.path("error")).isEqualTo(local);
        assertThat(local.path("line").intValue()).isEqualTo(501);
        assertThat(awaitFile(id, "b.csv", file -> true).path("status").stringValue())
                .isEqualTo("FAILED");
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void tasksShareTheSourcesSlotsAndEndWithACancel() throws IOException {
        String id = startStalledRefresh();
        api.post(source + "/tables", definition("name: 'small', input: {type: 'hourly', root: 'small', format: 'csv'}"))
                .expect(201);
        String small = start("tables: ['small']");
        awaitFile(small, "a.csv", file -> true);

        assertThat(sessionsOfTasks()).hasSize(2);
        assertThat(awaitFile(small, "a.csv", file -> true).path("status").stringValue())
                .as("a local lane of the source has no slot")
                .isEqualTo("QUEUED");
        api.post("/refreshes/" + id + "/cancel", "{}").expect(202);

        result(id, "CANCELED");
        result(small, "SUCCEEDED");
        assertThat(rows()).containsExactly("1=a");
        awaitEndOfApplication();
        assertThat(Exposure.files("events"))
                .as("the driver ends by itself when its input does, as it would with the service")
                .contains("SparkListenerApplicationEnd");
    }

    @Test
    void aLostDriverFailsTheRefreshAndChangesNothing() {
        String id = startStalledRefresh();

        drivers().forEach(ProcessHandle::destroyForcibly);

        JsonNode error = result(id, "FAILED").path("error");
        assertThat(error.path("code").stringValue()).isEqualTo("SPARK_UNAVAILABLE");
        assertThat(error.path("message").stringValue()).contains("driver ended");
        assertThat(rows()).containsExactly("1=a");
    }

    /** Of four files, with two slots. It returns when two tasks wait for their files, which never come. */
    private String startStalledRefresh() {
        TestLake azure = moveTo(AzureLake.adls());
        azure.put("t/FullData/a.csv", "id,v,ts\n1,a,\n");
        azure.put("small/FullData/a.csv", "id,v,ts\n1,a,\n");
        proxy.fromNowOn((request, client) ->
                (request.line().contains("stalled") ? silence() : passOn(Emulator.AZURE)).apply(request, client));
        useEngine("spark", 2);
        define("");
        refresh();
        IntStream.range(0, 4)
                .forEach(n -> azure.put("t/IncrementalData/2024/03/10/06/Upserts/stalled" + n + ".csv", csv(0, 100)));
        String id = start("");
        Waiting.until(this::sessionsOfTasks, sessions -> sessions.size() >= 2);
        return id;
    }

    private static void awaitEndOfApplication() {
        Waiting.until(SparkClusterTest::drivers, List::isEmpty);
        Waiting.until(TestCluster::executors, List::isEmpty);
    }

    /** They bear the attempt's name, by which another instance would end them. */
    private List<String> sessionsOfTasks() {
        return query("""
                select distinct pid from pg_locks join pg_class c on c.oid = relation
                join pg_stat_activity using (pid)
                where c.relname ~ '^receipts_' and mode = 'RowExclusiveLock'
                  and application_name ~ (substring(c.relname from '[0-9]+_[0-9]+$') || '$')""");
    }

    private static void configureSpark(String... settings) throws IOException {
        List<String> all = new ArrayList<>(List.of(
                "spark.ui.enabled false",
                "spark.eventLog.enabled true",
                "spark.eventLog.compress false",
                "spark.eventLog.rolling.enabled false",
                "spark.eventLog.dir " + TestCluster.home().resolve("events").toUri(),
                // Spark would hide what looks like a secret, and with it a leak.
                "spark.redaction.regex nothing-is-hidden",
                "spark.driver.extraJavaOptions " + QUICK_START,
                "spark.executor.extraJavaOptions " + UNKNOWN_ZONE + " " + QUICK_START));
        all.addAll(List.of(settings));
        TestCluster.configure(all.toArray(String[]::new));
    }

    private TestLake moveTo(TestLake cloud) {
        storage = proxy.inFrontOf(cloud);
        return cloud;
    }

    private void useEngine(String engine, int parallelism) {
        api.put(
                        source,
                        sourceDefinition("storage: %s, partitionedCompute: {engine: '%s', maxParallelism: %d}"
                                .formatted(storage, engine, parallelism)))
                .expect(200);
    }

    /** Never answers the request with this number among those for the file, and passes all others on. */
    private void stallRequest(Emulator emulator, String file, int number) {
        AtomicInteger requests = new AtomicInteger();
        proxy.fromNowOn((request, client) -> (request.line().contains(file) && requests.incrementAndGet() == number
                        ? silence()
                        : passOn(emulator))
                .apply(request, client));
    }

    private JsonNode awaitFile(String refreshId, String name, Predicate<JsonNode> wanted) {
        return Waiting.until(
                        () -> api.get("/refreshes/" + refreshId + "/files")
                                .path("items")
                                .valueStream()
                                .filter(file ->
                                        file.path("relativePath").stringValue().endsWith(name))
                                .findAny(),
                        file -> file.filter(wanted).isPresent())
                .orElseThrow();
    }

    /** Every thousandth row is bad. */
    private static String csv(int firstId, int rows) {
        return IntStream.range(firstId, firstId + rows)
                .mapToObj(id -> (id % 1000 == 499 ? "x" : "") + id + ",\"välue, " + firstId + "\",2024-01-01T00:00:00")
                .collect(joining("\n", "id,v,ts\n", "\n"));
    }

    private Path parquet(String path, CompressionCodecName codec, int firstId, int rows) {
        return ParquetFiles.write(
                lake.resolve(path),
                "optional int64 id; optional binary v (STRING);",
                options -> options.withCompressionCodec(codec),
                IntStream.range(firstId, firstId + rows)
                        .mapToObj(id -> ParquetFiles.row((long) id, codec + " " + id))
                        .toList());
    }

    /** A digest of the rows with their origins, and the bad rows and the ledger. */
    private List<String> contents() {
        return Stream.of(
                        query("select concat(count(*), md5(string_agg(cast(t as text), '' order by id))) from $t t")
                                .stream(),
                        api.all(table + "/bad-rows", 1000).stream()
                                .map(row -> row.path("relativePath") + ":" + row.path("line") + row.path("raw")),
                        api.all(table + "/files", 1000).stream()
                                .map(file -> file.path("relativePath") + ":" + file.path("rowCount")))
                .flatMap(lines -> lines)
                .toList();
    }

    /** The landmarks show that the text is what it is taken for. */
    private void assertFreeOfSecrets(String text, String... landmarks) {
        assertThat(query("select current_user")).containsExactly(DATABASE.username());
        assertThat(landmarks).allMatch(text::contains, "is in the text");
        assertThat(List.of(
                        DATABASE.password(),
                        Emulator.secret(),
                        HASH_KEY,
                        Base64.getEncoder().encodeToString(HASH_KEY.getBytes(UTF_8))))
                .noneMatch(text::contains);
    }

    private static String commandLines() throws IOException {
        StringBuilder all = new StringBuilder();
        for (ProcessHandle process : Stream.concat(drivers().stream(), TestCluster.executors().stream())
                .toList()) {
            all.append(Exposure.commandLine(process));
        }
        return all.toString();
    }

    private static ProcessHandle executor(String worker) throws IOException {
        for (ProcessHandle executor : TestCluster.executors()) {
            if (Exposure.commandLine(executor).contains(worker.replaceFirst("spark-(\\d+).*", "--executor-id $1 "))) {
                return executor;
            }
        }
        throw new AssertionError(worker + " does not run");
    }

    private static List<ProcessHandle> drivers() {
        String classPath = TestCluster.home().toString();
        return ProcessHandle.current()
                .children()
                .filter(child -> child.info().commandLine().orElse("").contains(classPath))
                .toList();
    }
}
