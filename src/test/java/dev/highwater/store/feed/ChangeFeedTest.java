package dev.highwater.store.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChangeFeedTest extends ServiceTest {
    private static final String FEED = "changeFeed: {enabled: true}";
    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String HOUR = "2024/03/10/05";

    @Test
    void itHoldsTheNetEffectOfEachCommitThatChangesARow() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "4,d,2024-01-01");
        define(FEED);
        provenRefresh("");
        assertThat(entries()).isEmpty();

        upserts(HOUR, "u.csv", "1,between,2024-02-01", "1,A,2024-02-02", "3,c,2024-02-01", "5,brief,2024-02-01");
        deletes(HOUR, "d.csv", "2,2024-02-01", "5,2024-02-02");
        provenRefresh("");
        provenRefresh("");
        provenRefresh(FULL);
        full("a.csv", "1,a,2024-01-01", "4,D,2024-01-01");
        provenRefresh(FULL);

        assertThat(entries()).containsExactly("1 update 1=A", "1 delete 2=b", "1 insert 3=c", "2 update 4=D");
    }

    @Test
    void withoutAKeyAChangeIsADeleteAndAnInsertAndAMoveIsNone() {
        write("t/a.csv", "id,v,ts", "1,a,", "2,b,", "2,b,");
        define(
                FEED
                        + ", input: {type: 'fileset', pattern: 't/{*}.csv', format: 'csv'}, primaryKey: null, lastUpdated: null");
        refresh();
        write("t/a.csv", "id,v,ts", "2,b,", "2,B,", "1,a,");
        provenRefresh("");

        assertThat(entries()).containsExactly("1 delete 2=b", "1 insert 2=B");
    }

    @Test
    void commitsArePrunedByAgeButNeverTheNewest() {
        full("a.csv", "1,a,2024-01-01");
        define("changeFeed: {enabled: true, retention: 'P2D'}");
        refresh();
        for (int day = 1; day <= 3; day++) {
            clock.set("2024-03-1%dT08:15:00Z".formatted(day));
            upserts(HOUR, day + ".csv", "1,v%d,2024-02-0%d".formatted(day, day));
            refresh();
        }
        assertThat(entries()).hasSize(3);

        clock.set("2024-03-13T08:15:01Z");
        refresh();
        assertThat(entries()).containsExactly("2 update 1=v2", "3 update 1=v3");
        clock.set("2024-06-01T00:00:00Z");
        refresh();
        assertThat(entries()).containsExactly("3 update 1=v3");
    }

    @Test
    void itFollowsColumnsAndPartitionsAndStartsAnewWithAnotherType() {
        write("t/FullData/a.csv", "id,v,ts,n", "1,a,2024-01-01,7");
        define(FEED);
        refresh();
        editAndRefresh(FEED + ", columns: [%s, {name: 'n', type: 'string'}]".formatted(COLUMNS));
        assertThat(query("select concat(_hw_commit, _hw_change, n) from $t_changes"))
                .containsExactly("1update7");

        editAndRefresh(FEED + ", columns: [%s, {name: 'n', type: 'integer'}]".formatted(COLUMNS));
        assertThat(query("select concat(_hw_commit, _hw_change, n + 1) from $t_changes"))
                .containsExactly("3insert8");

        write("t/FullData/a.csv", "id,v,ts", "1,a,2024-01-01", "2,b,2024-02-01");
        editAndRefresh(FEED + ", partitionBy: {column: 'ts', grain: 'month'}");
        assertThat(entries()).containsExactly("3 insert 1=a", "4 insert 2=b");
        assertThat(query("select attname from pg_attribute where attrelid = '$t_changes'::regclass and attname = 'n'"))
                .isEmpty();
    }

    @Test
    void afterBeingOffOrDroppedItStartsAnewWithAGap() {
        full("a.csv", "1,a,2024-01-01");
        define("");
        refresh();
        api.put(table, definition(FEED)).expect(200);
        upserts(HOUR, "1.csv", "1,b,2024-02-01");
        refresh();
        api.put(table, definition("")).expect(200);
        upserts(HOUR, "2.csv", "2,c,2024-02-01");
        refresh();
        assertThat(entries()).containsExactly("1 update 1=b");

        api.put(table, definition(FEED)).expect(200);
        refresh();
        assertThat(entries()).containsExactly("3 insert 1=b", "3 insert 2=c");

        sql("drop table $t_changes");
        assertThat(failure("TARGET_CHANGED", "").path("message").stringValue()).contains(".t_changes has been dropped");
        refresh(FULL);
        assertThat(entries()).containsExactly("5 insert 1=b", "5 insert 2=c");

        sql("drop table $t");
        refresh(FULL);
        assertThat(entries()).containsExactly("7 insert 1=b", "7 insert 2=c");
    }

    @Test
    void aCommitThatAnErasureEmptiesExpiresNobodyAndAnotherSpellingOfTheKeyStartsAnew() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        String byText = FEED + ", primaryKey: ['v'], columns: [%s]";
        define(byText.formatted(COLUMNS));
        refresh();
        upserts(HOUR, "u.csv", "3,a,2024-02-01");
        refresh();
        result(
                api.post(table + "/erasures", "{keys: [['a']]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        assertThat(Api.texts(api.get(table + "/changes?since=0").path("items"), "change"))
                .containsExactly("delete");

        api.delete(table + "/erasures?all=true").expect(204);
        editAndRefresh(byText.formatted(COLUMNS.replace("'string'", "'string', transforms: ['upper']")));
        assertThat(entries()).containsExactly("4 insert 2=B", "4 insert 3=A");
    }

    @Test
    void removingACopyOfARowIsNoDeleteOfItsKey() {
        full("a.csv", "1,a,2024-01-01");
        define(FEED + ", partitionBy: {column: 'ts', grain: 'year'}");
        refresh();
        sql("insert into $t select id, v, ts + interval '1 day', _hw_row, _hw_file, _hw_nanos from $t");

        assertThat(effect(refresh(FULL))).containsExactly(0, 0, 1);
        assertThat(entries()).isEmpty();
    }

    @Test
    void aNameThatIsTakenIsRefusedWhicheverTableComesFirst() {
        define("name: 't_changes'");
        assertThat(api.post(source + "/tables", definition(FEED))
                        .expect(409)
                        .path("code")
                        .stringValue())
                .isEqualTo("TARGET_EXISTS");
        define("history: {enabled: true}");
        api.post(source + "/tables", definition("name: 't_history'")).expect(409);
        api.put(table, definition(FEED)).expect(409);

        sql("create schema if not exists %s; create table %s.u_changes (mine text)".formatted(schema, schema));
        api.post(source + "/tables", definition("name: 'u', " + FEED)).expect(409);

        full("a.csv", "1,a,2024-01-01");
        sql("create table $t_history (mine text)");
        failure("TARGET_EXISTS", "tables: ['t'], dryRun: true");
    }

    @Test
    void bothTablesHaveTheSchemasDefaultPrivilegesAndGoWithDropData() {
        sql("create schema %1$s; alter default privileges in schema %1$s grant select on tables to public"
                .formatted(schema));
        full("a.csv", "1,a,2024-01-01");
        define(FEED + ", history: {enabled: true}");
        refresh();
        assertThat(
                        query(
                                "select has_table_privilege('public', name, 'select')::text from unnest(array['$t_changes', '$t_history']) name"))
                .containsExactly("true", "true");
        String hidden = query("select 'highwater_data.history_' || max(id) from highwater.lake_table")
                .get(0);
        api.put(table, definition("")).expect(200);

        api.delete(table + "?dropData=true").expect(204);

        assertThat(query(
                        "select name from unnest(array['$t', '$t_changes', '$t_history', '%s']) name where to_regclass(name) is not null"
                                .formatted(hidden)))
                .isEmpty();
    }

    private List<String> entries() {
        return query(
                "select concat(_hw_commit, ' ', _hw_change, ' ', id, '=', v) from $t_changes order by _hw_commit, id, _hw_entry");
    }
}
