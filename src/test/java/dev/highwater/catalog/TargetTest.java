package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.store.commit.PlannerStatistics;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Sql;
import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.node.ObjectNode;

class TargetTest extends ServiceTest {

    private static final String TRACKED = "changeFeed: {enabled: true}, history: {enabled: true}";
    private static final String PARTITIONED =
            "partitionBy: {column: 'ts', grain: 'month'}, distributeBy: {column: 'id', buckets: 2}";

    @Autowired
    PlannerStatistics statistics;

    /** A schema that belongs to no source, and does not exist. */
    private String other;

    @BeforeEach
    void fillLake() {
        other = schema + "_other";
        full("a.csv", "1,a,2024-01-01", "2,b,2024-02-01");
    }

    @Test
    void anyNameThatPostgresTakesWorksInEveryMode() {
        String name = "Order \"lines\" ?; {key} :x 'ü' $$ %s";
        ObjectNode definition = definition(TRACKED + ", clusterBy: ['v'], " + PARTITIONED);
        definition.withObject("target").put("schema", schema + " A.b").put("table", name);
        String sqlName = Sql.quote(schema + " A.b") + "." + Sql.quote(name);
        api.put(table, definition).expect(201);

        refresh();
        upserts("2024/03/10/06", "u.csv", "1,c,2024-03-01", "3,d,2024-03-01");
        provenRefresh("");
        definition.withArray("clusterBy").add("ts");
        definition.withObject("fullRefresh");
        result(api.put(table, definition).expect(200).path("refreshId").stringValue(), "SUCCEEDED");
        result(
                api.post(table + "/erasures", "{keys: [[3]]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        statistics.analyzeDue(DATABASE.dataSource());

        assertThat(rowsOf(sqlName)).containsExactly("1=c", "2=b");
        assertThat(api.all(table + "/rows", 10)).hasSize(2);
        assertThat(api.all(table + "/changes?since=0", 10)).isNotEmpty();
        assertThat(jdbc.sql("select reltuples from pg_class where oid = to_regclass(?)")
                        .param(sqlName)
                        .query(Integer.class)
                        .single())
                .isPositive();
        assertThat(status().path("target")).isEqualTo(definition.path("target"));
        assertThat(tablesIn(schema + " A.b")).containsExactly(name, name + "_changes", name + "_history");
        assertThat(tablesIn(schema)).isEmpty();

        api.delete(table + "?dropData=true").expect(204);
        assertThat(tablesIn(schema + " A.b")).isEmpty();
    }

    @Test
    void namesThatCannotBeHadAreRefusedAtTheirField() {
        for (String name :
                List.of("pg_temp", "information_schema", "highwater", "highwater_data", "", "_hw_x", "é".repeat(32))) {
            assertThat(put("target: {schema: '%s'}".formatted(name)).problem(400, "INVALID_REQUEST"))
                    .containsExactly("target.schema");
        }
        for (String name : List.of(" ", "_hw_x", "a\\u0000", "x".repeat(56))) {
            assertThat(put("target: {table: '%s'}, %s".formatted(name, TRACKED)).problem(400, "INVALID_REQUEST"))
                    .containsExactly("target.table");
        }
        put("target: {table: '%s'}".formatted("x".repeat(63))).expect(201);
        refresh();
        assertThat(rowsOf(schema + "." + "x".repeat(63))).hasSize(2);

        assertThat(put("target: {table: 'short'}, fullRefresh: {}, " + TRACKED).problem(400, "INVALID_REQUEST"))
                .containsExactly("target.table");
    }

    @Test
    void anEditMovesTheTableWithAllThatBelongsToIt() {
        define(TRACKED + ", " + PARTITIONED);
        refresh();
        result(
                api.post(table + "/erasures", "{keys: [[2]]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        sql(
                "create view $t_view as select id, v from $t; grant select on $t to public; create publication %s for table $t"
                        .formatted(schema));
        sql(
                "create schema %1$s; create table %1$s.t (); create table %1$s.t_history (id int primary key); create table %2$s.u ()"
                        .formatted(other, schema));

        String moved =
                "changeFeed: {enabled: true}, %s, target: {schema: '%s', table: 'u'}".formatted(PARTITIONED, other);
        assertThat(put(moved).expect(200).has("refreshId")).isFalse();

        assertThat(tablesIn(other)).containsExactly("t", "t_history", "u", "u_changes", "u_history");
        assertThat(query("select relname from pg_class where relnamespace = to_regnamespace('%s')".formatted(schema)))
                .containsExactlyInAnyOrder("t_view", "u");
        assertThat(query("select has_table_privilege('public', '%s.u', 'select')".formatted(other)))
                .containsExactly("t");
        assertThat(query(
                        "select distinct schemaname from pg_publication_tables where pubname = '%s'".formatted(schema)))
                .containsExactly(other);
        sql("drop publication " + schema);
        upserts("2024/03/10/06", "u.csv", "1,c,2024-03-01", "2,erased,2024-03-01");
        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 0);
        assertThat(rowsOf("$t_view")).containsExactly("1=c");
        assertThat(Api.texts(api.get(table + "/changes?since=1").path("items"), "change"))
                .containsExactly("update");
    }

    @Test
    void aMoveThatCannotBeMadeChangesNothing() throws SQLException {
        define(TRACKED);
        refresh();
        sql(
                "create index by_v on $t (v); create schema %1$s; create table %1$s.taken (); create table %1$s.u_history (); create table %1$s.by_v ()"
                        .formatted(other));

        put("target: {schema: '%s', table: 'taken'}".formatted(other)).problem(409, "TARGET_EXISTS");
        put("target: {schema: '%s', table: 'u'}".formatted(other)).problem(409, "TARGET_EXISTS");
        Api.Answer index = put("target: {schema: '%s'}".formatted(other));
        index.problem(409, "TARGET_EXISTS");
        assertThat(index.body()).contains("by_v");
        assertThat(put("target: {table: '%s'}".formatted("x".repeat(56))).problem(400, "INVALID_REQUEST"))
                .containsExactly("target.table");
        try (OpenTransaction reader = hold("select from $t")) {
            assertThat(put("target: {table: 'u'}").json().path("code").stringValue())
                    .isEqualTo("TABLE_BUSY");
        }
        sql("revoke create on schema %s, %s from current_user".formatted(schema, other));
        assertThat(put("target: {schema: '%s'}".formatted(other)).problem(400, "INVALID_REQUEST"))
                .containsExactly("target.schema");
        Api.Answer denied = put("target: {table: 'u'}");
        denied.problem(409, "TARGET_CHANGED");
        assertThat(denied.body()).contains("permission denied");

        assertThat(tablesIn(schema)).containsExactly("t", "t_changes", "t_history");
        assertThat(api.get(table).has("target")).isFalse();
    }

    @Test
    void anEditThatNeedsAFullRefreshMovesTheTableWithItsCommit() throws SQLException {
        define("");
        refresh();
        String edit = "target: {schema: '%s', table: 'u'}, %s, %s, ".formatted(other, TRACKED, PARTITIONED);

        result(
                put(edit + "fullRefresh: {dryRun: true}")
                        .expect(200)
                        .path("refreshId")
                        .stringValue(),
                "SUCCEEDED");
        String id;
        try (OpenTransaction reader = hold("lock table $t in share mode")) {
            id = put(edit + "fullRefresh: {}").expect(200).path("refreshId").stringValue();
            assertThat(tablesIn(schema)).containsExactly("t");
            for (String name : List.of("u", "u_history")) {
                api.post(
                                source + "/tables",
                                definition("name: 'rival', target: {schema: '%s', table: '%s'}".formatted(other, name)))
                        .problem(409, "TARGET_EXISTS");
            }
        }
        result(id, "SUCCEEDED");

        assertThat(tablesIn(schema)).isEmpty();
        assertThat(tablesIn(other)).containsExactly("u", "u_changes", "u_history");
        assertThat(rowsOf(other + ".u")).containsExactly("1=a", "2=b");
        assertThat(verification()).containsOnly(0);
    }

    /** The refresh stops before it has a partition for its rows, and finds another table under its former name. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRefreshUnderWayFollowsTheTable(boolean loaded) throws SQLException {
        String layout = "partitionBy: {column: 'ts', grain: 'month'}";
        define(layout);
        if (loaded) {
            refresh();
        }
        upserts("2024/03/10/06", "u.csv", "3,c,2024-03-01");

        String id;
        try (OpenTransaction early = hold("lock table highwater.skipped_file")) {
            id = start("");
            early.awaitWaiter();
            put(layout + ", target: {schema: '%s'}".formatted(other)).expect(200);
            sql(
                    "create schema if not exists %s; create table $t (id bigint, v text, ts timestamptz) partition by range (ts)"
                            .formatted(schema));
        }
        result(id, "SUCCEEDED");

        assertThat(rowsOf(other + ".t")).containsExactly("1=a", "2=b", "3=c");
        assertThat(query("select relname from pg_class where relnamespace = to_regnamespace('%s')".formatted(schema)))
                .containsExactly("t");
    }

    @Test
    void theHiddenTableOfADeadFirstLoadIsSweptFromAnySchema() {
        sql("create schema %1$s; create table %1$s._hw_load_0_1 (_hw_file integer); create table %1$s._hw_load_0_2 ()"
                .formatted(other));

        Staging.sweep(DATABASE.dataSource(), () -> Set.copyOf(query("select id || '_' || attempt from highwater.job")));

        assertThat(query("select tablename from pg_tables where schemaname = '%s'".formatted(other)))
                .containsExactly("_hw_load_0_2");
    }

    @Test
    void definitionsOfDifferentSourcesShareNoName() {
        define("target: {schema: '%s'}, changeFeed: {enabled: true}".formatted(other));
        api.put("/sources/" + other, sourceDefinition("")).expect(201);
        Api limited = api.withToken("name: '%1$s', scopes: ['admin'], sources: ['%1$s']".formatted(other));

        for (String name : List.of("t", "t_changes")) {
            Api.Answer refused =
                    limited.post("/sources/" + other + "/tables", definition("name: '%s'".formatted(name)));
            refused.problem(409, "TARGET_EXISTS");
            assertThat(refused.body()).contains("a table of another source").doesNotContain("source " + schema);
        }
        assertThat(api.post("/sources/" + other + "/tables", definition("")).body())
                .contains("table t of source " + schema);

        limited.post("/sources/" + other + "/tables", definition("name: 't_history'"))
                .expect(201);
        put("target: {schema: '%s'}, %s".formatted(other, TRACKED)).problem(409, "TARGET_EXISTS");
    }

    @Test
    void ofDefinitionsThatRaceForATargetOneGetsIt() throws SQLException {
        List<CompletableFuture<Integer>> answers = new ArrayList<>();
        try (OpenTransaction log = hold("lock table highwater.edit in share mode")) {
            for (String name : List.of("a", "b")) {
                answers.add(CompletableFuture.supplyAsync(
                        () -> api.post(
                                        source + "/tables",
                                        definition("name: '%s', target: {table: 'u'}".formatted(name)))
                                .status(),
                        task -> new Thread(task).start()));
            }
            Waiting.until(
                    () -> query(
                            "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'"),
                    List.of("2")::equals);
        }
        assertThat(answers).extracting(CompletableFuture::join).containsExactlyInAnyOrder(201, 409);
    }

    @Test
    void onlyAnAdminOfAllSourcesSetsOrChangesATargetInAnotherSchema() {
        Api limited = api.withToken("name: '%1$s', scopes: ['admin'], sources: ['%1$s']".formatted(schema));
        String abroad = "target: {schema: '%s'}".formatted(other);

        limited.put(table, definition(abroad)).problem(403, "FORBIDDEN");
        limited.put(table, definition("target: {schema: '%s', table: 'u'}".formatted(schema)))
                .expect(201);
        limited.put(table, definition(abroad + ", fullRefresh: {dryRun: true}")).problem(403, "FORBIDDEN");
        put(abroad).expect(200);

        limited.put(table, definition(abroad + ", staleAfter: 'P1D'")).expect(200);
        limited.put(table, definition("target: {schema: '%s', table: 'u'}".formatted(other)))
                .problem(403, "FORBIDDEN");
        limited.put(table, definition("")).problem(403, "FORBIDDEN");
    }

    private Api.Answer put(String fields) {
        return api.put(table, definition(fields));
    }

    private List<String> rowsOf(String name) {
        return query("select concat(id, '=', v) from " + name + " order by id");
    }

    private List<String> tablesIn(String name) {
        return jdbc.sql(
                        "select tablename from pg_tables where schemaname = ? and not starts_with(tablename, '_hw_') order by 1")
                .param(name)
                .query(String.class)
                .list();
    }
}
