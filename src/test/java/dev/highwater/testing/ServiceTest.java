package dev.highwater.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The running service, used as an admin does. Each test has a source of its own, with the schedule off and an empty
 * folder for a lake. Unless a test says otherwise, the time is {@link #NOW} and its table is {@code t}: hourly CSV
 * under the folder {@code t}, with the key {@code id}, the string {@code v} and the timestamp {@code ts}.
 */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"highwater.admin-token=" + Api.TOKEN, "highwater.refresh.poll-interval=50ms"})
@Import({ServiceTest.SetClock.class, GuestParticipant.class})
public abstract class ServiceTest {

    protected static final String NOW = "2024-03-10T08:15:00Z";
    protected static final String HASH_KEY = "another-key-for-these-tests-only";
    protected static final int MAX_INSPECTIONS = 4;
    protected static final String COLUMNS =
            "{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}";

    protected static final TestDatabase DATABASE = TestDatabase.create();
    private static final Path ALLOWED_ROOT =
            Path.of("target", "lakes", UUID.randomUUID().toString()).toAbsolutePath();
    private static final AtomicInteger COUNTER = new AtomicInteger();

    @TestConfiguration
    static class SetClock {

        @Bean
        @Primary
        TestClock testClock() {
            return new TestClock();
        }
    }

    @Autowired
    protected TestClock clock;

    @Autowired
    protected JdbcClient jdbc;

    protected Api api;
    protected Path lake;

    /** The name of the source and of its schema. */
    protected String schema;

    /** The routes of the source and of the table {@code t}. */
    protected String source;

    protected String table;

    /** If present, it looks at {@code t} after every refresh that the test waits for. */
    protected Optional<TrackingChecks> tracking = Optional.empty();

    @LocalServerPort
    private int port;

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry properties) {
        DATABASE.register(properties);
        properties.add("highwater.allowed-roots", ALLOWED_ROOT::toString);
        properties.add("highwater.allowed-hosts", () -> "127.0.0.1");
        properties.add("highwater.secret-key", () -> "a-key-for-these-tests-only");
        properties.add("highwater.hash-key", () -> HASH_KEY);
        properties.add("highwater.limits.max-inspections", () -> MAX_INSPECTIONS);
        properties.add("highwater.storage.max-attempts", () -> 2);
        properties.add("highwater.refresh.retry-pause", () -> "1ms");
        properties.add("highwater.refresh.max-retries", () -> 2);
    }

    @BeforeEach
    void createSource() throws IOException {
        clock.set(NOW);
        api = new Api(port);
        schema = "s" + COUNTER.incrementAndGet();
        source = "/sources/" + schema;
        table = source + "/tables/t";
        lake = Files.createDirectories(ALLOWED_ROOT.resolve(schema));
        api.put(source, sourceDefinition("")).expect(201);
    }

    @AfterEach
    void stopSchedule() {
        api.put(source, sourceDefinition(""));
    }

    /** The source's definition, with these fields in place of the usual ones. */
    protected ObjectNode sourceDefinition(String fields) {
        ObjectNode usual = (ObjectNode) Api.json(
                "{storage: {type: 'folder'}, schedule: {enabled: false}, partitionedCompute: {maxParallelism: 3}}");
        usual.withObject("storage").put("path", lake.toString());
        return usual.setAll((ObjectNode) Api.json("{" + fields + "}"));
    }

    /** The definition of {@code t}, with these fields in place of the usual ones; a null takes a field away. */
    protected static ObjectNode definition(String fields) {
        ObjectNode all =
                (ObjectNode) Api.json("{name: 't', input: {type: 'hourly', root: 't', format: 'csv'}, columns: ["
                        + COLUMNS + "], primaryKey: ['id'], lastUpdated: 'ts'}");
        return all.setAll((ObjectNode) Api.json("{" + fields + "}")).removeNulls();
    }

    protected void define(String fields) {
        api.post(source + "/tables", definition(fields)).expect(201);
    }

    /** Has {@link #tracking} follow {@code t}, and gives the fields that its definition needs for that, after a comma. */
    protected String track(boolean keyed, String values) {
        tracking = Optional.of(new TrackingChecks(schema, keyed, values));
        return TrackingChecks.fields(keyed);
    }

    /** Writes a file with a modification time that no earlier version had. */
    protected Path write(String path, byte[] content) {
        return new FolderLake(lake).write(path, content);
    }

    protected Path write(String path, String... lines) {
        return new FolderLake(lake).write(path, lines);
    }

    /** Gives every file of the lake a modification time that it never had, as a copy does. */
    protected void touchLake() throws IOException {
        try (Stream<Path> paths = Files.walk(lake)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                write(lake.relativize(file).toString(), Files.readAllBytes(file));
            }
        }
    }

    protected Path full(String name, String... rows) {
        return write("t/FullData/" + name, "id,v,ts", String.join("\n", rows));
    }

    /** The hour is written as in its path. */
    protected Path upserts(String hour, String name, String... rows) {
        return write("t/IncrementalData/" + hour + "/Upserts/" + name, "id,v,ts", String.join("\n", rows));
    }

    protected Path deletes(String hour, String name, String... rows) {
        return write("t/IncrementalData/" + hour + "/Deletes/" + name, "id,ts", String.join("\n", rows));
    }

    /** Queues a refresh with these fields, and gives its id. */
    protected String start(String fields) {
        return api.post(source + "/refreshes", "{" + fields + "}")
                .expect(202)
                .path("id")
                .stringValue();
    }

    protected JsonNode awaitEnd(String refreshId) {
        JsonNode refresh = api.awaitEnd(refreshId);
        tracking.ifPresent(checks -> checks.after(refresh, jdbc));
        return refresh;
    }

    /** Waits for a refresh, checks the status of its first table, and gives that table's result. */
    protected JsonNode result(String refreshId, String status) {
        JsonNode result = awaitEnd(refreshId).path("tables").path(0);
        assertThat(result.path("status").stringValue()).as("%s", result).isEqualTo(status);
        return result;
    }

    protected JsonNode refresh() {
        return refresh("");
    }

    protected JsonNode refresh(String fields) {
        return result(start(fields), "SUCCEEDED");
    }

    /** Runs a refresh after a dry run of it, which must count the same, and then a verify, which must find no fault. */
    protected JsonNode provenRefresh(String fields) {
        JsonNode dry = refresh(fields.isEmpty() ? "dryRun: true" : fields + ", dryRun: true");
        JsonNode real = refresh(fields);
        assertThat(effect(dry)).as("the dry run of {%s}", fields).isEqualTo(effect(real));
        assertThat(verification().subList(0, 3))
                .as("a verify after {%s}", fields)
                .containsOnly(0);
        return real;
    }

    /** Runs a verify, and gives missing, extra, different and unjudged. */
    protected List<Integer> verification() {
        JsonNode found = refresh("mode: 'verify'").path("verification");
        return Stream.of("missing", "extra", "different", "unjudged")
                .map(count -> found.required(count).intValue())
                .toList();
    }

    /** Runs a refresh that must fail with this code, and gives its error. */
    protected JsonNode failure(String code, String fields) {
        JsonNode error = result(start(fields), "FAILED").path("error");
        assertThat(error.path("code").stringValue()).as("%s", error).isEqualTo(code);
        return error;
    }

    /** Edits the table together with a full refresh, which has to succeed. */
    protected void editAndRefresh(String fields) {
        result(
                api.put(table, definition(fields + ", fullRefresh: {}"))
                        .json()
                        .path("refreshId")
                        .stringValue(),
                "SUCCEEDED");
    }

    /** Waits for the scheduled refresh that is due at this time. */
    protected void awaitScheduled(String now) {
        clock.set(now);
        Waiting.until(() -> status().path("lastSucceededAt").stringValue(), now::equals);
    }

    protected List<String> badRowReasons() {
        return Api.texts(api.get(table + "/bad-rows").path("items"), "reason");
    }

    protected JsonNode status() {
        return api.get(source + "/status").path("tables").path(0);
    }

    /** Runs a statement in which {@code $t} is the table. */
    protected void sql(String statement) {
        jdbc.sql(statement.replace("$t", schema + ".t")).update();
        tracking.ifPresent(checks -> checks.afterChangeByHand(jdbc));
    }

    /** The first column of a query in which {@code $t} is the table. */
    protected List<String> query(String select) {
        return jdbc.sql(select.replace("$t", schema + ".t")).query(String.class).list();
    }

    /** The table's rows as {@code id=v}. */
    protected List<String> rows() {
        return query("select concat(id, '=', v) from $t order by id, v");
    }

    /**
     * The tables in which some row holds the text, also as bytes, and after {@code statistics of} those whose statistics
     * do. It reads all of the database but what holds the rows of other tests.
     */
    protected List<String> placesOf(String text) {
        List<String> tables =
                jdbc.sql("""
                        select cast(cast(c.oid as regclass) as text) from pg_class c join pg_namespace n on n.oid = relnamespace
                        where relkind = 'r' and (nspname in ('highwater', 'public', :schema)
                           or (nspname = 'highwater_data'
                               and (relname !~ '^[a-z_]+_[0-9]+$'
                                    or substring(relname from '[0-9]+$') in (
                                        select cast(t.id as text) from highwater.lake_table t
                                        join highwater.source s on s.id = source_id where s.name = :schema))))""").param("schema", schema).query(String.class).list();
        String holds =
                "strpos(cast(found as text), :text) > 0 or strpos(cast(found as text), encode(convert_to(:text, 'UTF8'), 'hex')) > 0";
        Stream<String> withRows = tables.stream()
                .filter(name -> jdbc.sql("select exists (select from %s found where %s)".formatted(name, holds))
                        .param("text", text)
                        .query(Boolean.class)
                        .single());
        List<String> withStatistics = jdbc.sql("""
                        select distinct 'statistics of ' || schemaname || '.' || tablename from pg_stats found
                        where schemaname in ('highwater', 'highwater_data', :schema) and (%s)""".formatted(holds))
                .param("schema", schema)
                .param("text", text)
                .query(String.class)
                .list();
        return Stream.concat(withRows, withStatistics.stream())
                .map(place -> place.replace(schema + ".", ""))
                .toList();
    }

    protected OpenTransaction hold(String sql) throws SQLException {
        return new OpenTransaction(DATABASE.dataSource(), sql.replace("$t", schema + ".t"));
    }

    /** Keeps every refresh of {@code t} from beginning its commit. */
    protected OpenTransaction holdCommits() throws SQLException {
        return hold(
                "select from highwater.lake_table t join highwater.source s on s.id = t.source_id where s.name = '%s' and t.name = 't' for no key update of t"
                        .formatted(schema));
    }

    /** Inserted, updated and deleted. */
    protected static List<Integer> effect(JsonNode result) {
        return Stream.of("inserted", "updated", "deleted")
                .map(count -> result.path(count).intValue())
                .toList();
    }

    protected static List<String> warnings(JsonNode result) {
        return Api.texts(result.path("warnings"), "code");
    }
}
