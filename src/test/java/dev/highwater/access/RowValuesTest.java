package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import tools.jackson.databind.JsonNode;

/** Puts a value wherever a refresh can quote one, and looks for it in all that a token without {@code data} can get. */
class RowValuesTest extends ServiceTest {

    private static final String VALUE = "classified";
    private static final String HOUR = "2024/03/10/07";
    private static final String ROW = "1," + VALUE + ",2024-01-01";
    private static final String KEYED_BY_VALUE = "primaryKey: ['v']";

    @Autowired
    private ApplicationContext context;

    /** In a file without a header, the first row is taken for the names of the columns. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            BAD_ROW           | ""                                        | id,v,ts;classified,a,2024-01-01
            BAD_ROW           | onBadRow: 'quarantine'                    | id,v,ts;1,a,classified
            MISSING_COLUMN    | ""                                        | 1,classified,2024-01-01
            UNDECLARED_COLUMN | onNewColumn: 'fail'                       | id,v,ts,classified;1,a,2024-01-01,b
            UNDECLARED_COLUMN | ""                                        | id,v,ts,classified;1,a,2024-01-01,b
            COLUMN_ADDED      | onNewColumn: 'add'                        | id,v,ts,classified;1,a,2024-01-01,b
            DUPLICATE_KEYS    | primaryKey: ['v']                         | id,v,ts;1,classified,2024-01-01;2,classified,2024-01-02
            DUPLICATE_KEYS    | primaryKey: ['v'], onDuplicateKey: 'fail' | id,v,ts;1,classified,2024-01-01;2,classified,2024-01-02
            """)
    void inAnErrorOrAWarningAboutAFile(String code, String fields, String lines) {
        define(fields);
        write("t/FullData/a.csv", lines.split(";"));

        assertHidden(code, "");
    }

    @Test
    void inAnAmbiguousHeader() {
        define("columns: [%s, {name: '%s', type: 'string'}]".formatted(COLUMNS, VALUE));
        write("t/FullData/a.csv", "id,v,ts,%1$s,%1$s".formatted(VALUE), "1,a,2024-01-01,b,c");

        assertHidden("BAD_FILE", "");
    }

    @Test
    void inAQuarantinedRow() {
        define("onBadRow: 'quarantine', maxBadPercent: 50");
        full("a.csv", ROW, "2,b," + VALUE);
        String id = start("");
        result(id, "SUCCEEDED");

        assertThat(api.get(table + "/bad-rows").toString()).contains(VALUE);
        assertNowhere(id);
    }

    @Test
    void inTheKeyThatADeltaTableRepeats() throws IOException {
        DeltaWriter delta = new DeltaWriter(lake.resolve("t")).features();
        Path file = ParquetFiles.write(
                lake.resolve("t/a.parquet"),
                "optional binary v (STRING);",
                options -> options,
                List.of(List.of(VALUE), List.of(VALUE)));
        delta.schema(DeltaWriter.struct(DeltaWriter.field("v", "string")))
                .add(delta.describe(file))
                .commit();
        define("input: {type: 'delta', root: 't'}, lastUpdated: null, columns: [{name: 'v', type: 'string'}], "
                + KEYED_BY_VALUE);

        assertHidden("DUPLICATE_KEYS", "");
    }

    @Test
    void inTheBreachOfAConstraint() {
        loadAndAddRow();
        sql("alter table $t add check (length(v) < 5)");

        assertHidden("CONSTRAINT_VIOLATED", "");
    }

    @ParameterizedTest
    @CsvSource({"P0001, DATABASE_ERROR", "54000, LIMIT_EXCEEDED", "2BP01, DEPENDENT_OBJECTS"})
    void inWhatATriggerRaises(String state, String code) {
        loadAndAddRow();
        sql("""
                create function $t_refuse() returns trigger language plpgsql
                as $$ begin raise 'not %%', new.v using errcode = '%s'; end $$;
                create trigger refuse before insert or update on $t for each row execute function $t_refuse()""".formatted(state));

        assertHidden(code, "");
    }

    @Test
    void inTheKeysThatAVerifyNames() {
        define(KEYED_BY_VALUE);
        full("a.csv", ROW);
        refresh();
        sql("delete from $t");

        assertHidden("\"missing\":1", "mode: 'verify'");
    }

    @Test
    void inTheScopeOfARecompute() throws SQLException {
        define("input: {type: 'fileset', pattern: 't/FullData/{*}.csv', format: 'csv'}");
        full("a.csv", ROW);
        refresh();
        String request = "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'v', op: 'eq', value: '%s'}]}"
                .formatted(VALUE);
        assertHidden("recompute", request);

        try (OpenTransaction held = holdCommits()) {
            Api.Answer canceled = token("refresh").post("/refreshes/" + start(request) + "/cancel", null);
            assertThat(canceled.expect(202).toString()).contains("recompute").doesNotContain(VALUE);
        }
    }

    @Test
    void inTheDefinitionsFilterAndDefaults() {
        define("""
                filter: [{column: 'v', op: 'eq', value: '%1$s'}],
                columns: [%2$s, {name: 'w', type: 'string', optional: true, default: '%1$s'}]""".formatted(VALUE, COLUMNS));
        full("a.csv", ROW);
        String id = start("");
        result(id, "SUCCEEDED");

        assertThat(api.get(table).toString()).contains(VALUE);
        assertNowhere(id);
    }

    @Test
    void inTheHistoryAndTheChangeFeed() {
        define("history: {enabled: true}, changeFeed: {enabled: true}");
        full("a.csv", ROW);
        refresh();
        deletes(HOUR, "d.csv", "1,2024-03-10");
        String id = start("");
        result(id, "SUCCEEDED");

        for (String route : List.of("/changes?since=0", "/rows?asOf=2024-02-01", "/explain?key=1")) {
            assertThat(token("data").get(table + route).toString()).contains(VALUE);
            token("status").call("GET", table + route, null).problem(403, "FORBIDDEN");
        }
        assertNowhere(id);
    }

    private void loadAndAddRow() {
        define("");
        full("a.csv", "2,b,2024-01-01");
        refresh();
        upserts(HOUR, "u.csv", ROW);
    }

    /** Runs a refresh whose result has the value for {@code data}, and for the others still says what happened. */
    private void assertHidden(String said, String request) {
        String id = send(api, request).path("id").stringValue();
        api.awaitEnd(id);

        assertThat(api.withToken("name: 'reader', scopes: ['status', 'data']")
                        .get("/refreshes/" + id)
                        .toString())
                .contains(said, VALUE);
        assertThat(send(token("refresh"), request).toString())
                .contains(id, said)
                .doesNotContain(VALUE);
        assertNowhere(id);
    }

    /** Sent again, this answers with the same refresh. */
    private JsonNode send(Api caller, String request) {
        return caller.call("POST", source + "/refreshes", "{" + request + "}", "Idempotency-Key", "once")
                .expect(202);
    }

    private void assertNowhere(String refreshId) {
        Api status = token("status");
        Visitor visitor = Visitor.signedIn(api.port(), status.token());
        assertThat(status.get(source + "/refreshes").toString()).contains(refreshId);
        visitor.get("/console/refreshes/" + refreshId).expect(200);

        assertThat(readable(Route.ofApi(context), refreshId))
                .allSatisfy(path ->
                        assertThat(status.callAtRoot("GET", path, null).body()).doesNotContain(VALUE));
        assertThat(readable(Route.ofConsole(context), refreshId)).allSatisfy(path -> {
            Visitor.Page page = visitor.get(path);
            assertThat(page.status()).isLessThan(500);
            assertThat(page.html()).doesNotContain(VALUE);
        });
        assertThat(visitor.get("/console" + table + "/partitions?again=" + refreshId)
                        .html())
                .doesNotContain(VALUE);
        assertThat(status.callAtRoot("GET", "/actuator/prometheus", null).body())
                .contains("jvm_")
                .doesNotContain(VALUE);
    }

    private List<String> readable(List<Route> routes, String refreshId) {
        return routes.stream()
                .filter(route -> route.method().equals("GET"))
                .map(route -> route.path(schema, "t", refreshId))
                .toList();
    }

    private Api token(String scope) {
        return api.withToken("name: 'onlooker', scopes: ['%s']".formatted(scope));
    }
}
