package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The model tests hold a dry run against each of their refreshes. These are the cases that they do not reach. */
class DryRunTest extends ServiceTest {

    @BeforeEach
    void writeLake() {
        write("t/FullData/a.csv", "id,v,ts,more", "1,7,2024-01-01,x", "2,8,2024-01-02,", "3,8,2024-01-03,");
        write("t/IncrementalData/2024/03/01/05/Upserts/u.csv", "id,v,ts,more", "4,9,2024-02-01,");
    }

    @Test
    void ofAFirstLoadMakesNotEvenASchema() {
        define("");

        JsonNode dry = api.awaitEnd(start("dryRun: true"));

        assertThat(dry.path("dryRun").booleanValue()).isTrue();
        assertThat(effect(dry.path("tables").path(0))).containsExactly(4, 0, 0);
        assertThat(query("select nspname from pg_namespace")).doesNotContain(schema);
        assertThat(status().path("status").stringValue()).isEqualTo("NOT_STARTED");
        assertThat(api.get(table + "/files").path("items")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "onBadRow: 'quarantine'",
                "filter: [{column: 'v', op: 'ne', value: '8'}]",
                "primaryKey: ['v']",
                "primaryKey: ['more'], onBadRow: 'quarantine', maxBadPercent: 100, columns: [" + COLUMNS
                        + ", {name: 'more', type: 'string'}]",
                "columns: [" + COLUMNS + ", {name: 'more', type: 'string'}]",
                "columns: [" + COLUMNS + ", {name: 'more', type: 'string', optional: true}]",
                "columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'integer'}, {name: 'ts', type: 'datetime'}]",
                "columns: [{name: 'id', type: 'string'}, {name: 'ts', type: 'datetime'}]",
                "onNewColumn: 'add'",
                "partitionBy: {column: 'ts', grain: 'day'}",
                "partitionBy: {column: 'ts', grain: 'day'}, primaryKey: ['v']",
                "primaryKey: null, lastUpdated: null, input: {type: 'fileset', format: 'csv', pattern: 't/FullData/{*}.csv'}"
            })
    void ofAnEditSavesNothingWaitsForNoReaderAndCountsAsTheRealOne(String edit) throws SQLException {
        define("");
        refresh();
        List<String> before = everything();
        String request = edit + ", fullRefresh: {allow: ['INCOMPLETE_SOURCE', 'HISTORY_MISSING']";

        JsonNode dry;
        try (OpenTransaction reader = hold("select * from $t")) {
            dry = edit(request + ", dryRun: true}");
        }

        assertThat(everything()).isEqualTo(before);
        assertThat(effect(dry)).isEqualTo(effect(edit(request + "}")));
    }

    @Test
    void ofAnEditThatDropsThePartitionColumnIsFollowedByTheRealOne() {
        write("t/IncrementalData/2024/03/01/05/Upserts/u.csv", "id,v,ts,day");
        write("t/FullData/a.csv", "id,v,ts,day", "1,a,2024-01-01,2024-05-01");
        define("columns: [" + COLUMNS + ", {name: 'day', type: 'date'}], partitionBy: {column: 'day', grain: 'day'}");
        refresh();
        sql("comment on column $t.day is 'goes with it'");

        assertThat(effect(edit("fullRefresh: {dryRun: true}"))).isEqualTo(effect(edit("fullRefresh: {}")));
        assertThat(query("select cast(relkind as text) from pg_class where oid = cast('$t' as regclass)"))
                .containsExactly("r");
    }

    @Test
    void attachesNoPartitionAddsNoColumnAndFiresNoTrigger() {
        define("partitionBy: {column: 'ts', grain: 'day'}, onNewColumn: 'add'");
        refresh();
        sql("create function %s.refuse() returns trigger language plpgsql as 'begin raise ''fired''; end'"
                .formatted(schema));
        sql("create trigger refuse before insert or update on $t execute function %s.refuse()".formatted(schema));
        write(
                "t/IncrementalData/2024/03/02/05/Upserts/u.csv",
                "id,v,ts,more,newer",
                "1,7,2024-03-02,x,n",
                "5,7,2024-03-02,x,n");
        List<String> before = everything();

        assertThat(effect(refresh("dryRun: true"))).containsExactly(1, 1, 0);
        assertThat(everything()).isEqualTo(before);
    }

    @Test
    void meetsTheGuardsOfTheRealRun() {
        define("");
        refresh();
        write("t/FullData/a.csv", "id,v,ts");

        failure("EMPTY_SOURCE", "mode: 'full', tables: ['t'], dryRun: true");

        assertThat(
                        effect(
                                refresh(
                                        "mode: 'full', tables: ['t'], dryRun: true, allow: ['EMPTY_SOURCE'], processIncrementalFrom: '2024-03-02'")))
                .containsExactly(0, 0, 4);
        assertThat(status().path("status").stringValue()).isEqualTo("SUCCEEDED");
        assertThat(status().path("processIncrementalFrom").isNull()).isTrue();
    }

    @Test
    void ofAnEditHoldsUpNoOtherEditAndNeedsATable() throws SQLException {
        assertThat(api.put(table, definition("fullRefresh: {dryRun: true}")).problem(400, "INVALID_REQUEST"))
                .containsExactly("fullRefresh.dryRun");
        define("");
        refresh();
        assertThat(api.put(
                                table,
                                definition("onBadRow: 'quarantine', fullRefresh: {dryRun: true, onlyIfRequired: true}"))
                        .expect(200)
                        .has("refreshId"))
                .isFalse();
        assertThat(api.get(table).has("onBadRow")).isFalse();

        String dry;
        try (OpenTransaction writer = hold("lock table $t")) {
            dry = api.put(table, definition("primaryKey: ['v'], fullRefresh: {dryRun: true}"))
                    .expect(200)
                    .path("refreshId")
                    .stringValue();
            assertThat(status().path("editPending").booleanValue()).isFalse();
            assertThat(status().path("status").stringValue()).isEqualTo("SUCCEEDED");
            api.put(table, definition("")).expect(200);
        }
        result(dry, "SUCCEEDED");
    }

    private JsonNode edit(String fields) {
        return result(
                api.put(table, definition(fields)).expect(200).path("refreshId").stringValue(), "SUCCEEDED");
    }

    private List<String> everything() {
        return Stream.of(
                        query("select concat(xmin, ctid, t) from $t t order by 1"),
                        query(
                                "select concat(relname, relnatts) from pg_class where relnamespace = to_regnamespace('%s') order by 1"
                                        .formatted(schema)),
                        Stream.of(api.get(table), api.get(table + "/files"), api.get(source + "/edits"), status())
                                .map(JsonNode::toString)
                                .toList())
                .flatMap(List::stream)
                .toList();
    }
}
