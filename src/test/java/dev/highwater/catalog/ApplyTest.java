package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The route that takes a source with its tables. */
class ApplyTest extends ServiceTest {

    private static final String RETYPED =
            "columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'integer'}, {name: 'ts', type: 'datetime'}]";
    private static final String SECRET = "whsec_MDEyMzQ1Njc4OWFiY2RlZjAxMjM0NTY3ODlhYmNkZWY=";

    @Test
    void createsASourceWithItsTablesAndLoadsThemInOneRefresh() {
        full("a.csv", "1,1,2024-01-01T00:00:00Z");
        source += "_new";
        ObjectNode request = request("", "", "name: 'u'").set("source", sourceDefinition("schedule: {enabled: true}"));

        JsonNode planned = apply(request.deepCopy().put("dryRun", true)).expect(200);
        api.call("GET", source, null).problem(404, "NOT_FOUND");
        JsonNode applied = apply(request).expect(200);

        assertThat(applied.path("source")).isEqualTo(planned.path("source"));
        assertThat(applied.at("/source/action").stringValue()).isEqualTo("create");
        assertThat(steps(planned)).isEqualTo(steps(applied)).containsExactly("create t", "create u");
        JsonNode load = awaitEnd(applied.at("/tables/0/refreshId").stringValue());
        assertThat(applied.at("/tables/1/refreshId")).isEqualTo(load.path("id"));
        assertThat(Api.texts(load.path("tables"), "inserted")).containsExactly("1", "1");
    }

    @Test
    void whatIsUnchangedIsNeitherWrittenNorWaitedFor() throws SQLException {
        loaded();
        JsonNode edits = api.get(source + "/edits");

        try (OpenTransaction committing = holdCommits()) {
            JsonNode applied = apply(request("otherTables: 'remove', fullRefresh: {}", "")
                            .set("source", sourceDefinition("")))
                    .expect(200);

            assertThat(applied.at("/source/action").stringValue()).isEqualTo("none");
            assertThat(steps(applied)).containsExactly("none t");
        }
        assertThat(api.get(source + "/edits")).isEqualTo(edits);
        assertThat(api.all(source + "/refreshes", 10)).hasSize(1);
    }

    @Test
    void aPlanNamesEachFieldAndLocksNothing() throws SQLException {
        loaded();
        ObjectNode request = request("dryRun: true", """
                target: {table: 'moved'}, staleAfter: 'PT3H',
                columns: [{name: 'note', type: 'string', optional: true}, {name: 'ts', type: 'datetime'},
                          {name: 'id', type: 'integer'}, {name: 'v', type: 'integer'}]""");

        try (OpenTransaction committing = holdCommits();
                OpenTransaction reading = hold("select from $t")) {
            JsonNode step = apply(request).expect(200).at("/tables/0");

            assertThat(step.path("changes")).isEqualTo(Api.json("""
                    [{field: 'target', to: {table: 'moved'}},
                     {field: 'columns[note]', to: {type: 'string', optional: true}},
                     {field: 'columns[v].type', from: 'string', to: 'integer'},
                     {field: 'columns', from: ['id', 'v', 'ts'], to: ['note', 'ts', 'id', 'v']},
                     {field: 'staleAfter', to: 'PT3H'}]"""));
            assertThat(step.path("fullRefreshFor")).isEqualTo(Api.json("['columns[v].type']"));
        }
        assertThat(api.get(table)).isEqualTo(definition(""));
    }

    @Test
    void everyWrongFieldIsNamedAtOnce() {
        ObjectNode request = request(
                        "colour: 1",
                        "lastUpdated: null",
                        "name: 'u', columns: [{name: 'id', type: 'int'}, {name: 'ts', type: 'datetime'}]",
                        "name: 'u'",
                        "name: 'w', fullRefresh: {dryRun: true}",
                        "name: 'x'",
                        "name: 'y', target: {table: 'x'}")
                .set("source", sourceDefinition("name: 'other', schedule: {enabled: 3}"));

        assertThat(apply(request).problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder(
                        "colour",
                        "source.name",
                        "source.schedule.enabled",
                        "tables[0].lastUpdated",
                        "tables[1].columns[0].type",
                        "tables[2].name",
                        "tables[3].fullRefresh.dryRun",
                        "tables[5].target");
        assertThat(api.post(source + "/apply", "{otherTables: 'drop'}").problem(400, "INVALID_REQUEST"))
                .containsExactly("tables");
        assertThat(api.post(source + "/apply", "{tables: [null, 3, {}]}").problem(400, "INVALID_REQUEST"))
                .contains("tables[0]", "tables[1]", "tables[2].name");
        api.post("/sources/nowhere/apply", "{tables: []}").problem(404, "NOT_FOUND");
    }

    @Test
    void aRefusalOfTheLastTableUndoesAllBeforeIt() {
        loaded();
        define("name: 'u'");
        define("name: 'gone'");
        refresh();
        JsonNode before = api.get(source + "/tables");
        ObjectNode request = request("otherTables: 'drop'", "name: 'u', target: {table: 'moved'}", RETYPED)
                .set("source", sourceDefinition("partitionedCompute: {maxParallelism: 1}"));

        assertThat(apply(request).problem(409, "FULL_REFRESH_REQUIRED")).containsExactly("tables[1].columns[1].type");

        assertThat(api.get(source + "/tables")).isEqualTo(before);
        assertThat(api.get(source).at("/partitionedCompute/maxParallelism").intValue())
                .isEqualTo(3);
        assertThat(relations()).containsExactly("gone", "t", "u");
    }

    @Test
    void aFullRefreshIsQueuedForTheTablesThatNeedItAndOnlyOnce() throws SQLException {
        loaded();
        String fileSet = "name: 'u', input: {type: 'fileset', pattern: 't/FullData/{*}.csv', format: 'csv'}";
        define(fileSet);
        refresh();
        ObjectNode request = request(
                "fullRefresh: {processIncrementalFrom: '2024-03-01'}", RETYPED, fileSet + ", staleAfter: 'P1D'");

        JsonNode applied;
        try (OpenTransaction reading = hold("select from $t")) {
            applied = apply(request).expect(200);
            JsonNode again = apply(request).expect(200);

            assertThat(steps(again)).containsExactly("none t", "none u");
            assertThat(again.at("/tables/0/refreshId")).isEqualTo(applied.at("/tables/0/refreshId"));
            assertThat(apply(request("dryRun: true", "")).problem(409, "EDIT_PENDING"))
                    .containsExactly("tables[0]");
        }

        assertThat(applied.path("tables").path(1).has("refreshId")).isFalse();
        JsonNode result = result(applied.at("/tables/0/refreshId").stringValue(), "SUCCEEDED");
        assertThat(result.path("processIncrementalFrom").stringValue()).isEqualTo("2024-03-01T00:00:00Z");
        assertThat(query("select v + 1 from $t")).containsExactly("2");
    }

    @Test
    void aRepeatedRequestNamesTheFirstLoadUntilThatHasEnded() throws SQLException {
        full("a.csv", "1,1,2024-01-01T00:00:00Z");
        define("");

        String load;
        try (OpenTransaction committing = holdCommits()) {
            load = api.post(source + "/refreshes", "{}").expect(202).path("id").stringValue();
            JsonNode again = apply(request("", "")).expect(200);

            assertThat(steps(again)).containsExactly("none t");
            assertThat(again.at("/tables/0/refreshId").asString("")).isEqualTo(load);
        }

        result(load, "SUCCEEDED");
        assertThat(apply(request("", "")).expect(200).at("/tables/0").has("refreshId"))
                .isFalse();
    }

    @Test
    void otherTablesGoOnlyWhenTheRequestSaysSo() {
        loaded();
        define("name: 'u'");
        refresh();

        assertThat(steps(apply(request("")).expect(200))).isEmpty();
        assertThat(steps(apply(request("otherTables: 'refuse', dryRun: true", ""))
                        .expect(200)))
                .containsExactly("none t", "remove u");
        apply(request("otherTables: 'refuse'", "")).problem(409, "TABLES_NOT_LISTED");
        apply(request("otherTables: 'remove'", "")).expect(200);
        assertThat(relations()).containsExactly("t", "u");
        apply(request("otherTables: 'drop'")).expect(200);

        assertThat(relations()).containsExactly("u");
        assertThat(api.all(source + "/tables", 10)).isEmpty();
    }

    @Test
    void aRenamedDefinitionTakesItsTableOver() {
        loaded();
        sql("create view $t_view as select * from $t");
        String renamed = "name: 'u', target: {table: 't'}";

        JsonNode planned =
                apply(request("otherTables: 'refuse', dryRun: true", renamed)).expect(200);
        assertThat(steps(planned)).containsExactly("create u", "remove t");
        assertThat(planned.at("/tables/0/takesOver").booleanValue()).isTrue();
        apply(request("dryRun: true", renamed)).problem(409, "TARGET_EXISTS");
        apply(request("otherTables: 'remove', fullRefresh: {}", renamed)).problem(409, "TARGET_EXISTS");
        JsonNode applied = apply(request("otherTables: 'remove', fullRefresh: {allow: ['TARGET_EXISTS']}", renamed))
                .expect(200);

        result(applied.at("/tables/0/refreshId").stringValue(), "SUCCEEDED");
        assertThat(query("select v from $t_view")).containsExactly("1");
    }

    @Test
    void aNewTableMayHaveTheTargetThatAnEditGivesUp() {
        loaded();

        apply(request("", "name: 'u', target: {table: 't'}", "target: {table: 'old'}"))
                .expect(200);

        refresh();
        assertThat(relations()).containsExactly("old", "t");
    }

    @Test
    void aChangedSecretIsNamedAndNeverShown() {
        String hook = "webhooks: [{url: 'http://127.0.0.1:%d/none'%%s}]".formatted(api.port());
        api.put(source, sourceDefinition(hook.formatted(", secret: '" + SECRET + "'")))
                .expect(200);
        String other = SECRET.replace("MDEy", "QUJD");

        for (String same : List.of("", ", secret: '" + SECRET + "'")) {
            assertThat(applySource(hook.formatted(same)).at("/source/action").stringValue())
                    .isEqualTo("none");
        }
        assertThat(applySource(hook.formatted(", secret: '" + other + "'")).at("/source/changes"))
                .isEqualTo(Api.json("[{field: 'webhooks[0].secret'}]"));
        assertThat(applySource(hook.formatted(", secret: '" + other + "'")).at("/source/changes"))
                .isEmpty();
    }

    @Test
    void preconditionsAndScopesHold() {
        define("");

        apply(request("onlyNew: true", "name: 'u'", "")).problem(409, "ALREADY_EXISTS");
        apply(request("onlyNew: true").set("source", sourceDefinition(""))).problem(409, "ALREADY_EXISTS");
        api.call("POST", source + "/apply", request("", "name: 'u'"), "If-Match", "\"old\"")
                .problem(412, "PRECONDITION_FAILED");
        api.post(source + "/apply?dryRun=true", request("", "name: 'u'")).problem(400, "INVALID_REQUEST");
        Api limited = api.withToken("name: '%s', scopes: ['admin'], sources: ['%1$s']".formatted(schema));
        limited.post(source + "_other/apply", request("dryRun: true")).problem(403, "FORBIDDEN");
        limited.post(source + "/apply", request("dryRun: true", "name: 'u', target: {schema: 'abroad'}"))
                .problem(403, "FORBIDDEN");

        assertThat(Api.texts(api.get(source + "/tables").path("items"), "name")).containsExactly("t");
    }

    @Test
    void requestsAtOnceTakeTurns() {
        List<CompletableFuture<Api.Answer>> racing = IntStream.range(0, 4)
                .mapToObj(each -> CompletableFuture.supplyAsync(
                        () -> apply(request("otherTables: 'remove'", "name: 'a" + each + "'", "name: 'b" + each + "'")),
                        task -> new Thread(task).start()))
                .toList();

        racing.forEach(answer -> answer.join().expect(200));

        assertThat(String.join(" ", Api.texts(api.get(source + "/tables").path("items"), "name")))
                .matches("a(\\d) b\\1");
    }

    @Test
    void theBodyMayBeLargerThanOthersUpToItsOwnLimit() {
        String padding = "x".repeat(1 << 20);

        assertThat(api.post(source + "/apply", "{padding: '" + padding + "'}").problem(400, "INVALID_REQUEST"))
                .containsExactly("padding");
        Api.Answer tooLarge = api.post(source + "/apply", "{padding: '" + padding.repeat(8) + "'}");
        tooLarge.problem(413, "LIMIT_EXCEEDED");
        assertThat(tooLarge.body()).contains("HIGHWATER_LIMITS_MAX_APPLY_BYTES");
    }

    private void loaded() {
        full("a.csv", "1,1,2024-01-01T00:00:00Z");
        define("");
        refresh();
    }

    private static ObjectNode request(String fields, String... tables) {
        ObjectNode request = (ObjectNode) Api.json("{" + fields + "}");
        request.putArray("tables")
                .addAll(Stream.of(tables).map(ApplyTest::definition).toList());
        return request;
    }

    private Api.Answer apply(ObjectNode request) {
        return api.post(source + "/apply", request);
    }

    private JsonNode applySource(String fields) {
        return apply(request("").set("source", sourceDefinition(fields))).expect(200);
    }

    private static List<String> steps(JsonNode plan) {
        return plan.path("tables")
                .valueStream()
                .map(step -> step.path("action").stringValue() + " "
                        + step.path("name").stringValue())
                .toList();
    }

    private List<String> relations() {
        return query("select tablename from pg_tables where schemaname = '%s' order by 1".formatted(schema));
    }
}
