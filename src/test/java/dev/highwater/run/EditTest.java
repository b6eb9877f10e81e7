package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class EditTest extends ServiceTest {

    private static final String WITH_N = "columns: [" + COLUMNS + ", {name: 'n', type: '%s', optional: true}]";
    private static final String V_AS_INTEGER =
            "columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'integer'}, {name: 'ts', type: 'datetime'}]";
    private static final String WITHOUT_V = "columns: [{name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime'}]";
    private static final String BY_MONTH = "partitionBy: {column: 'ts', grain: 'month'}";

    @BeforeEach
    void load() {
        write("t/FullData/a.csv", "id,v,ts,n", "1,01,2024-01-01,5", "2,02,2024-02-01,6");
        define("");
        refresh();
    }

    @Test
    void anOptionalColumnNeedsNoReloadAndIsBackfilledByAFullRefresh() {
        api.put(table, definition(WITH_N.formatted("integer"))).expect(200);
        assertThat(query("select count(n) from $t")).containsExactly("0");
        assertThat(warnings(status())).contains("BACKFILL_NEEDED");
        assertThat(warnings(refresh())).containsExactly("BACKFILL_NEEDED");

        assertThat(effect(refresh("mode: 'full', tables: ['t']"))).containsExactly(0, 2, 0);
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void aColumnIsAddedWithoutKeepingReadersWaitingBehindALongTransaction() throws SQLException {
        String id;
        try (OpenTransaction longReader = hold("select from $t")) {
            api.put(table, definition(WITH_N.formatted("integer"))).expect(200);
            assertThat(api.get(table + "/rows").at("/items/0/n").isNull()).isTrue();
            id = start("");
            longReader.awaitWaiter();
            assertThat(rows()).as("a reader that comes while the refresh waits").hasSize(2);
        }

        result(id, "SUCCEEDED");
        assertThat(query("select count(n) from $t")).containsExactly("0");
    }

    @Test
    void anEditThatChangesWhatRowsMeanNamesItsFields() {
        assertThat(api.put(table, definition(V_AS_INTEGER + ", primaryKey: ['v'], " + BY_MONTH))
                        .problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns[1].type", "primaryKey", "partitionBy");
    }

    @Test
    void anEditIsPendingUntilItsRefreshCommits() throws SQLException {
        sql("create index by_v on $t (v)");
        String id;
        try (OpenTransaction reader = hold("select from $t")) {
            id = edit(V_AS_INTEGER);
            reader.awaitWaiter();
            assertThat(api.get(table)).isEqualTo(definition(""));
            assertThat(status().path("editPending").booleanValue()).isTrue();
        }

        result(id, "SUCCEEDED");
        assertThat(rows()).containsExactly("1=1", "2=2");
        assertThat(api.get(table)).isEqualTo(definition(V_AS_INTEGER));
        assertThat(indexes()).contains("by_v");
    }

    @Test
    void aPendingEditCanBeSentAgainButNotOvertaken() throws SQLException {
        String id;
        try (OpenTransaction slowFiles = hold("lock table highwater.ledger")) {
            id = edit(V_AS_INTEGER);
            slowFiles.awaitWaiter();
            assertThat(edit(V_AS_INTEGER)).isEqualTo(id);
            api.put(table, definition("onBadRow: 'quarantine'")).problem(409, "EDIT_PENDING");
            api.put(table, definition("")).problem(409, "EDIT_PENDING");
        }
        result(id, "SUCCEEDED");
    }

    @Test
    void aFailedEditLeavesTheOldDefinitionRowsAndColumns() {
        write("t/FullData/a.csv", "id,v,ts,n", "1,01,2024-01-01,5");
        write("t/FullData/_temporary/part.csv", "id,v,ts,n");

        result(edit(WITH_N.formatted("integer").replace("true", "false") + ", primaryKey: ['n']"), "FAILED");

        assertThat(api.get(table)).isEqualTo(definition(""));
        assertThat(rows()).containsExactly("1=01", "2=02");
        assertThat(query("select count(*) from pg_attribute where attrelid = '$t'::regclass and attname = 'n'"))
                .containsExactly("0");
    }

    @Test
    void theKeyCanChange() {
        result(edit("primaryKey: ['v']"), "SUCCEEDED");
        write("t/IncrementalData/2024/03/01/00/Deletes/d.csv", "v", "01");
        upserts("2024/03/01/00", "u.csv", "2,03,2024-03-01", ",04,2024-03-01");

        refresh();

        assertThat(rows()).containsExactly("2=02", "2=03", "=04");
    }

    @Test
    void whatUsersHaveBuiltOnAColumnStandsInTheWayOfChangingItAndOnlyIt() {
        sql("create view $t_values as select v from $t");
        assertThat(refused(V_AS_INTEGER)).contains("view " + schema + ".t_values");
        sql("drop view $t_values");
        sql("create index by_v on $t (v)");
        assertThat(refused(WITHOUT_V)).contains("by_v");
        sql("drop index " + schema + ".by_v");
        sql("create table $t_child (id bigint constraint child_of_t references $t)");
        assertThat(refused("primaryKey: ['v']")).contains("child_of_t");

        sql("create view $t_ids as select id from $t");
        result(edit(WITHOUT_V), "SUCCEEDED");

        assertThat(query("select id from $t_ids")).hasSize(2);
        assertThat(api.get(table + "/rows").at("/items/0").propertyNames()).containsExactly("id", "ts");
    }

    @Test
    void aNewPartitioningKeepsGrantsAndIndexes() {
        sql("create index by_v on $t (lower(v))");
        sql("grant select (v) on $t to public");

        for (String layout :
                List.of(BY_MONTH, BY_MONTH + ", distributeBy: {column: 'id', buckets: 2}", "clusterBy: ['v']", "")) {
            assertThat(effect(result(edit(layout), "SUCCEEDED"))).containsExactly(0, 0, 0);
            assertThat(rows()).containsExactly("1=01", "2=02");
            assertThat(api.get(table + "/partitions").path("items")).hasSize(layout.startsWith(BY_MONTH) ? 2 : 0);
            assertThat(query(
                            "select indisvalid::text from pg_index where indexrelid = '" + schema + ".by_v'::regclass"))
                    .containsExactly("true");
            assertThat(indexes()).hasSize(layout.contains("clusterBy") ? 3 : 2);
            assertThat(query("select has_column_privilege('public', '$t', 'v', 'select')::text"))
                    .containsExactly("true");
        }
    }

    @Test
    void aNewPartitioningIsRefusedForWhatItCouldNotKeep() {
        sql("create view $t_ids as select id from $t");
        sql("create unique index unique_v on $t (v)");
        sql("create unique index fits on $t (v, ts)");
        sql("alter table $t add column mine text");

        assertThat(refused(BY_MONTH))
                .contains("t_ids", "unique_v", "column mine")
                .doesNotContain("fits");
    }

    @Test
    void onlyIfRequiredQueuesNothingForAHarmlessEdit() {
        JsonNode saved = api.put(table, definition("onBadRow: 'quarantine', fullRefresh: {onlyIfRequired: true}"))
                .expect(200);

        assertThat(saved).isEqualTo(definition("onBadRow: 'quarantine'")).isEqualTo(api.get(table));
    }

    @Test
    void aFullRefreshCanBeAskedForWithoutAChange() {
        String id = api.put(table, definition("fullRefresh: {processIncrementalFrom: '2024-02-01'}"))
                .expect(200)
                .path("refreshId")
                .stringValue();

        assertThat(result(id, "SUCCEEDED").path("processIncrementalFrom").stringValue())
                .isEqualTo("2024-02-01T00:00:00Z");
    }

    @Test
    void aRefreshThatWorkedFromAnOldDefinitionStartsOver() throws SQLException {
        write("t/IncrementalData/2024/03/01/00/Upserts/u.csv", "id,v,ts,n", "3,03,2024-03-01,7");
        String id;
        try (OpenTransaction slowFiles = hold("lock table highwater.ledger")) {
            id = start("");
            slowFiles.awaitWaiter();
            api.put(table, definition(WITH_N.formatted("integer"))).expect(200);
        }

        result(id, "SUCCEEDED");
        assertThat(query("select n from $t where id = 3")).containsExactly("7");
    }

    @Test
    void aColumnOfTheUsersIsNeverTakenOver() {
        sql("alter table $t add column n text default 'mine'");

        api.put(table, definition(WITH_N.formatted("string"))).problem(409, "DEPENDENT_OBJECTS");
        assertThat(refused(WITH_N.formatted("string") + ", timeZone: 'Asia/Tokyo'"))
                .contains("column n");
        api.put(table, definition("onNewColumn: 'add'")).expect(200);
        refresh("mode: 'full', tables: ['t']");

        assertThat(query("select n || n_2 from $t order by id")).containsExactly("mine5", "mine6");
    }

    @Test
    void aColumnThatADeadAttemptLeftGoesWithTheNextRefresh() {
        sql("alter table $t add column n bigint");
        sql(
                "insert into highwater.provisional_column select t.id, 'n', '0_0' from highwater.lake_table t join highwater.source s on s.id = source_id where s.name = '"
                        + schema + "'");

        refresh();

        assertThat(query("select count(*) from pg_attribute where attrelid = '$t'::regclass and attname = 'n'"))
                .containsExactly("0");
    }

    @Test
    void aNewPartitioningGivesBackNoAccessThatWasRevoked() {
        sql("alter default privileges in schema " + schema + " grant select on tables to public");
        sql("alter table $t enable row level security");
        sql("comment on column $t.v is 'goes with its column'");
        sql("create index odd on $t (id) where id::text::jsonb ?? 'a'");

        result(edit(WITHOUT_V + ", " + BY_MONTH), "SUCCEEDED");

        assertThat(query("select has_table_privilege('public', relid, 'select') from pg_partition_tree('$t')"))
                .containsExactly("f", "f", "f");
        assertThat(query("select relrowsecurity from pg_class where oid = '$t'::regclass"))
                .containsExactly("t");
        assertThat(indexes()).contains("odd");
    }

    @Test
    void aNewTypeIsRefusedForWhatItWouldBreak() {
        sql("create index lowered on $t (lower(v))");
        sql("alter table $t alter column v set not null");

        assertThat(refused(V_AS_INTEGER)).contains("lowered", "NOT NULL on column v");
    }

    @Test
    void anEditDoesNotWaitForEverForACommit() throws SQLException {
        try (OpenTransaction unused = holdCommits()) {
            api.put(table, definition("")).expect(200);
            api.put(table, definition("onBadRow: 'quarantine'")).problem(503, "TABLE_BUSY");
        }
    }

    private String edit(String fields) {
        return api.put(table, definition(fields).set("fullRefresh", Api.json("{}")))
                .expect(200)
                .path("refreshId")
                .stringValue();
    }

    private String refused(String fields) {
        Api.Answer answer = api.put(table, definition(fields + ", fullRefresh: {}"));
        answer.problem(409, "DEPENDENT_OBJECTS");
        return answer.json().path("detail").stringValue();
    }

    private List<String> indexes() {
        return query("select indexname from pg_indexes where schemaname = '" + schema + "' and tablename = 't'");
    }
}
