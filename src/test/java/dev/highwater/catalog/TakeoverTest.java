package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class TakeoverTest extends ServiceTest {

    private static final String TRACKED =
            "loadedAt: 'loaded_at', changeFeed: {enabled: true}, history: {enabled: true}";
    private static final String ALLOW = "allow: ['TARGET_EXISTS']";
    private static final String FULL = "mode: 'full', tables: ['t'], ";

    private static final String VERSIONS =
            "select concat(id, '=', v, case when _hw_valid_to is null then '*' end) from $t_history order by id, _hw_valid_from";

    @BeforeEach
    void fillLake() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-02-01");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theTableGoesOnWithItsViewsItsFeedAndItsHistory(boolean onRecord) {
        String fields = TRACKED
                + ", partitionBy: {column: 'ts', grain: 'month'}, distributeBy: {column: 'id', buckets: 2}, clusterBy: ['v']";
        define(fields);
        refresh();
        upserts("2024/03/10/05", "u.csv", "1,c,2024-03-01");
        refresh();
        deleteDefinition(onRecord);
        sql("create view $t_view as select id, v from $t; grant select on $t to public; create index by_v on $t (v)");
        upserts("2024/03/10/06", "u.csv", "3,d,2024-03-02");

        Api.Answer refused = api.post(source + "/tables", definition(fields));
        refused.problem(409, "TARGET_EXISTS");
        assertThat(refused.body()).contains("left behind", "allow");
        assertThat(effect(result(takeOver(fields, ", onlyIfRequired: true"), "SUCCEEDED")))
                .containsExactly(1, 0, 0);
        upserts("2024/03/10/07", "u.csv", "1,e,2024-03-03");
        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 0);

        assertThat(query("select concat(id, '=', v) from $t_view order by id")).containsExactly("1=e", "2=b", "3=d");
        assertThat(query("select has_table_privilege('public', '$t', 'select') and to_regclass('%s.by_v') is not null"
                        .formatted(schema)))
                .containsExactly("t");
        assertThat(query(VERSIONS)).containsExactly("1=a", "1=c", "1=e*", "2=b*", "3=d*");
        if (onRecord) {
            assertThat(Api.texts(api.get(table + "/changes?since=0").path("items"), "change"))
                    .containsExactly("update", "insert", "update");
        } else {
            api.call("GET", table + "/changes?since=0", null).problem(410, "FEED_EXPIRED");
        }
        api.delete(table).expect(204);
        result(takeOver(fields, ""), "SUCCEEDED");
        assertThat(query("select count(*) from $t_history")).containsExactly("5");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aChangeLogGoesOnWithItsVersions(boolean onRecord) {
        String fields = """
                input: {type: 'changes', format: 'csv', initial: 't/FullData/a.csv', pattern: 'log/{*}.csv',
                        operation: {field: 'op', upsert: ['U'], delete: ['D']}}, maxDeletePercent: 100, history: {enabled: true}""";
        write("log/1.csv", "op,id,v,ts", "U,1,c,2024-03-01", "D,2,,2024-03-02");
        define(fields);
        refresh();
        deleteDefinition(onRecord);
        write("log/2.csv", "op,id,v,ts", "U,1,d,2024-03-03");

        result(takeOver(fields, ""), "SUCCEEDED");
        write("log/3.csv", "op,id,v,ts", "U,2,late,2024-03-01");
        provenRefresh("");

        assertThat(rows()).containsExactly("1=d");
        // Without a record, the version from the initial file keeps its times, which leaves the late change none.
        assertThat(query(VERSIONS))
                .isEqualTo(
                        onRecord
                                ? List.of("1=a", "1=c", "1=d*", "2=b", "2=late")
                                : List.of("1=a", "1=c", "1=d*", "2=b"));
    }

    @Test
    void aHistoryOfSnapshotsGoesOnFromTheLastThatItHas() {
        String fields =
                "input: {type: 'snapshots', pattern: 's/{at:yyyy}-{at:MM}-{at:dd}.csv', format: 'csv'}, lastUpdated: null, "
                        + TRACKED;
        write("s/2024-03-01.csv", "id,v,ts", "1,a,");
        write("s/2024-03-02.csv", "id,v,ts", "1,b,");
        leave(fields);
        write("s/2024-03-03.csv", "id,v,ts", "1,c,");
        write("s/2024-03-04.csv", "id,v,ts", "1,d,");

        result(takeOver(fields, ""), "SUCCEEDED");

        assertThat(
                        query(
                                "select concat(v, extract(day from _hw_valid_from at time zone 'UTC')) from $t_history order by _hw_valid_from"))
                .containsExactly("a1", "b2", "c3", "d4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            the type of id | columns: [{name: 'id', type: 'string'}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}]
            primaryKey     | primaryKey: ['v']
            primaryKey     | input: {type: 'fileset', pattern: 't/FullData/{*}.csv', format: 'csv'}, primaryKey: null, lastUpdated: null
            partitionBy    | partitionBy: {column: 'ts', grain: 'year'}
            distributeBy   | distributeBy: {column: 'id', buckets: 2}
            """)
    void anotherShapeIsTakenOnAsByAnEditIfTheFormerIsOnRecord(String field, String fields) {
        leave("partitionBy: {column: 'ts', grain: 'month'}, changeFeed: {enabled: true}");
        sql("grant select on $t to public");
        String former = " where source_name = '%s'".formatted(schema);

        sql("update highwater.left_table set table_id = -table_id" + former);
        Api.Answer refused = api.put(
                table,
                definition(
                        "partitionBy: {column: 'ts', grain: 'month'}, " + fields + ", fullRefresh: {" + ALLOW + "}"));
        refused.problem(409, "TARGET_CHANGED");
        assertThat(refused.body()).contains(field);
        sql("update highwater.left_table set table_id = -table_id" + former);

        result(takeOver(fields, ", dryRun: true"), "SUCCEEDED");
        refresh(FULL + ALLOW);
        assertThat(rows()).containsExactly("1=a", "2=b");
        assertThat(verification()).containsOnly(0);
        assertThat(query("select has_table_privilege('public', '$t', 'select')"))
                .containsExactly("t");
    }

    @Test
    void columnsComeAndGoUnlessAViewNeedsThem() {
        write("t/FullData/a.csv", "id,v,ts,found", "1,a,2024-01-01,x");
        leave("onNewColumn: 'add'");
        sql("alter table $t add column mine text; create view $t_view as select v from $t");
        String fields =
                "columns: [{name: 'id', type: 'integer'}, {name: 'w', sourceName: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}]";

        api.put(table, definition(fields + ", fullRefresh: {" + ALLOW + "}")).problem(409, "DEPENDENT_OBJECTS");
        sql("drop view $t_view");
        result(takeOver(fields, ""), "SUCCEEDED");

        assertThat(query("select concat(id, w, found, mine) from $t")).containsExactly("1ax");
        assertThat(query("select attname from pg_attribute where attrelid = to_regclass('$t') and attname = 'v'"))
                .isEmpty();
    }

    @Test
    void aDryRunOrAGuardLeavesTheTableBehind() {
        leave(TRACKED);
        full("a.csv", "1,changed,2024-01-02");
        String fields = "maxDeletePercent: 10, columns: [%s, {name: 'added', type: 'string', optional: true}], %s"
                .formatted(COLUMNS, TRACKED);
        String everything =
                "select concat((select json_agg(t) from $t t), (select json_agg(t) from $t_changes t), (select json_agg(t) from $t_history t),"
                        + " (select string_agg(description, '') from pg_description where objoid = to_regclass('$t')))";
        List<String> before = query(everything);

        assertThat(result(takeOver(fields, ""), "FAILED")
                        .path("error")
                        .path("code")
                        .stringValue())
                .isEqualTo("MASS_DELETE");
        assertThat(failure("TARGET_EXISTS", "").path("message").stringValue()).contains("left behind");
        String lifted = FULL + "allow: ['TARGET_EXISTS', 'MASS_DELETE']";
        assertThat(effect(refresh(lifted + ", dryRun: true"))).containsExactly(0, 1, 1);
        api.put(table, definition(fields + ", staleAfter: 'P1D'")).expect(200);
        assertThat(query(everything)).isEqualTo(before);

        assertThat(effect(refresh(lifted))).containsExactly(0, 1, 1);
        assertThat(rows()).containsExactly("1=changed");
        assertThat(status().path("rowCount").intValue()).isEqualTo(1);
    }

    @Test
    void onlyAnUnloadedTableTakesOverAndOnlyWhatWasLeftBehind() {
        leave("target: {table: 'left'}");
        sql("create table %1$s.foreign (like %1$s.left)".formatted(schema));
        String request = "fullRefresh: {" + ALLOW + "}";

        api.put(table, definition("target: {table: 'foreign'}, " + request)).problem(409, "TARGET_EXISTS");
        define("");
        refresh();
        api.put(table, definition("target: {table: 'left'}, " + request)).problem(409, "TARGET_EXISTS");
        api.put(source + "/tables/u", definition("name: 'u', target: {table: 't'}, " + request))
                .problem(409, "TARGET_EXISTS");
        api.post(source + "/refreshes", "{" + ALLOW + "}").problem(400, "INVALID_REQUEST");

        api.put(source + "/tables/u", definition("name: 'u'")).expect(201);
        for (String more : List.of(", dryRun: true", "")) {
            JsonNode saved = api.put(
                            source + "/tables/u",
                            definition("name: 'u', target: {table: 'left'}, fullRefresh: {" + ALLOW + more + "}"))
                    .expect(200);
            assertThat(effect(result(saved.path("refreshId").stringValue(), "SUCCEEDED")))
                    .containsOnly(0);
        }
    }

    @Test
    void erasuresFollowATableIntoAnotherSourceWhichTakesAnAdminOfAll() {
        String heir = schema + "_heir";
        String heirTable = "/sources/" + heir + "/tables/u";
        define("target: {schema: '%s', table: 'u'}".formatted(heir));
        refresh();
        erase(table, 2);
        upserts("2024/03/10/06", "u.csv", "1,a,not a date of one");
        String failed = start("");
        assertThat(result(failed, "FAILED").toString()).contains("not a date of one");
        upserts("2024/03/10/06", "u.csv", "3,c,2024-03-01");
        api.delete(table).expect(204);
        api.put("/sources/" + heir, sourceDefinition("")).expect(201);
        Api limited = api.withToken("name: '%1$s', scopes: ['admin'], sources: ['%1$s']".formatted(heir));
        String request = "{mode: 'full', tables: ['u'], " + ALLOW + "}";

        limited.put(heirTable, definition("name: 'u', fullRefresh: {" + ALLOW + "}"))
                .problem(403, "FORBIDDEN");
        api.put(heirTable, definition("name: 'u', primaryKey: ['v'], fullRefresh: {" + ALLOW + "}"))
                .problem(409, "ERASURES_EXIST");
        api.put(heirTable, definition("name: 'u', fullRefresh: {dryRun: true, " + ALLOW + "}"))
                .expect(201);
        limited.post("/sources/" + heir + "/refreshes", request).problem(403, "FORBIDDEN");
        for (int again = 0; again < 2; again++) {
            result(
                    api.post("/sources/" + heir + "/refreshes", request)
                            .expect(202)
                            .path("id")
                            .stringValue(),
                    "SUCCEEDED");
            assertThat(query("select id from %s.u order by id".formatted(heir))).containsExactly("1", "3");
        }

        erase(heirTable, 1);
        assertThat(api.get("/refreshes/" + failed).toString()).doesNotContain("not a date of one");
    }

    @Test
    void aPreviewLeavesOutWhatWasErasedFromTheTableToTakeOver() {
        define("");
        refresh();
        erase(table, 2);
        api.delete(table).expect(204);

        assertThat(api.post(source + "/preview", definition("name: 'u', target: {table: 't'}"))
                        .expect(200)
                        .path("rows"))
                .hasSize(1);
    }

    private void leave(String fields) {
        define(fields);
        refresh();
        deleteDefinition(true);
    }

    /** A release that kept no record of deleted definitions has left just the tables. */
    private void deleteDefinition(boolean onRecord) {
        api.delete(table).expect(204);
        if (!onRecord) {
            sql("delete from highwater.left_table where source_name = '%s'".formatted(schema));
        }
    }

    private String takeOver(String fields, String ofRefresh) {
        return api.put(table, definition(fields + ", fullRefresh: {" + ALLOW + ofRefresh + "}"))
                .expect(201)
                .path("refreshId")
                .stringValue();
    }

    private void erase(String route, int key) {
        result(
                api.post(route + "/erasures", "{keys: [[%d]]}".formatted(key))
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
    }
}
