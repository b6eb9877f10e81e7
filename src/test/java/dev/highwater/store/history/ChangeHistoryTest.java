package dev.highwater.store.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class ChangeHistoryTest extends HistoryCase {
    private static final String HOUR = "2024/03/09/05";
    private static final String UPSERTS = "t/IncrementalData/" + HOUR + "/Upserts/";
    private static final String ALL_ALLOWED = "allow: ['HISTORY_MISSING', 'INCOMPLETE_SOURCE', 'MASS_DELETE']";

    @ParameterizedTest
    @ValueSource(strings = {"", ", distributeBy: {column: 'id', buckets: 2}"})
    void aLateChangeSplitsAVersionAndARewrittenFileTakesItsOwnBack(String layout) {
        full("a.csv", "1,a,", "2,x,2024-03-01");
        upserts(HOUR, "u.csv", "1,c,2024-03-04", "1,d,2024-03-07", "2,tied,2024-03-02", "2,y,2024-03-02");
        deletes(HOUR, "d.csv", "1,2024-03-05");
        define(HISTORY + layout);
        provenRefresh("");
        assertThat(versions()).containsExactly("1=a -4", "1=c 4-5", "1=d 7-", "2=x 1-2", "2=y 2-");

        upserts(HOUR, "late.csv", "1,b,2024-03-02", "1,back,2024-03-06", "2,z,2024-03-08");
        provenRefresh("");
        assertThat(versions())
                .containsExactly(
                        "1=a -2", "1=b 2-4", "1=c 4-5", "1=back 6-7", "1=d 7-", "2=x 1-2", "2=y 2-8", "2=z 8-");

        upserts(HOUR, "u.csv", "1,c,2024-03-04", "2,tied,2024-03-02");
        deletes(HOUR, "d.csv");
        provenRefresh("");
        assertThat(versions())
                .containsExactly("1=a -2", "1=b 2-4", "1=c 4-6", "1=back 6-", "2=x 1-2", "2=tied 2-8", "2=z 8-");
    }

    @Test
    void aLateDeleteOfAKeyThatAFullRefreshHasClosedKeepsItsLaterVersions() {
        full("a.csv", "1,a,2024-01-01T00:00:00Z", "1,b,2024-01-03T00:00:00Z", "2,c,2024-01-01T00:00:00Z");
        define("history: {enabled: true}");
        refresh();
        full("a.csv", "2,c,2024-01-01T00:00:00Z");
        refresh("mode: 'full', tables: ['t']");
        deletes("2024/03/10/05", "d.csv", "1,2024-01-02T00:00:00Z");

        provenRefresh("");

        assertThat(
                        query(
                                "select v || to_char(_hw_valid_to at time zone 'UTC', ' MM-DD') from $t_history where id = 1 order by _hw_valid_from"))
                .containsExactly("a 01-02", "b 03-10");
    }

    @Test
    void theRepeatedKeysOfAFirstLoadAreVersionsAndAFilterEndsOne() {
        write("t/a.csv", "id,v,ts", "1,a,2024-03-01", "1,b,2024-03-02", "1,out,2024-03-03");
        String files = HISTORY + ", input: {type: 'fileset', pattern: 't/{*}.csv', format: 'csv'}";
        define(files);
        refresh();
        assertThat(versions()).containsExactly("1=a 1-2", "1=b 2-3", "1=out 3-");

        edit(files + ", filter: [{column: 'v', op: 'ne', value: 'out'}], maxDeletePercent: 100");
        assertThat(versions()).containsExactly("1=a 1-2", "1=b 2-3");
    }

    @Test
    void aFullRefreshThatChangesNothingWritesNoVersion() throws IOException {
        full("a.csv", "1,a,2024-03-01", "2,b,2024-03-01");
        upserts(HOUR, "u.csv", "1,c,2024-03-04");
        define(HISTORY);
        refresh();
        List<String> written = query("select concat(ctid, xmin) from $t_history order by 1");

        provenRefresh(FULL);
        touchLake();
        provenRefresh(FULL);

        assertThat(query("select concat(ctid, xmin) from $t_history order by 1"))
                .isEqualTo(written);
    }

    @Test
    void aFullRefreshFromANewExportKeepsThePastAndClosesWhatItRemoves() throws IOException {
        full("a.csv", "1,a,2024-03-01", "2,b,2024-03-01", "3,c,2024-03-01");
        upserts(HOUR, "u.csv", "1,A,2024-03-03", "3,undone,2024-03-04");
        define(HISTORY);
        refresh();

        remove(UPSERTS + "u.csv");
        full("a.csv", "1,new,2024-03-05", "3,c,2024-03-01");
        provenRefresh(FULL + ", " + ALL_ALLOWED);
        assertThat(versions()).containsExactly("1=a 1-3", "1=A 3-5", "1=new 5-", "2=b 1-10", "3=c 1-");

        upserts(HOUR, "older.csv", "2,older,2024-02-20");
        provenRefresh("");
        assertThat(versions()).contains("2=older 20-");
    }

    @Test
    void turningItOnNeedsAFullRefreshAndTurningItOffKeepsTheTable() throws IOException {
        full("a.csv", "1,a,2024-03-01");
        upserts(HOUR, "u.csv", "1,b,2024-03-02");
        define("");
        refresh();
        assertThat(api.put(table, definition(HISTORY)).expect(409).path("code").stringValue())
                .isEqualTo("FULL_REFRESH_REQUIRED");
        edit(HISTORY);
        assertThat(versions()).containsExactly("1=a 1-2", "1=b 2-");

        api.put(table, definition("")).expect(200);
        upserts(HOUR, "v.csv", "1,c,2024-03-03");
        refresh();
        assertThat(query("select v from $t_history order by v")).containsExactly("a", "b");

        remove(UPSERTS + "u.csv");
        edit(HISTORY + ", fullRefresh: {" + ALL_ALLOWED + "}");
        assertThat(versions()).containsExactly("1=a 1-2", "1=b 2-3", "1=c 3-");
    }

    @Test
    void editsOfTypesColumnsAndPartitionsCarryVersionsOfFilesThatAreGone() throws IOException {
        write("t/FullData/a.csv", "id,v,ts,n", "1,\"1,5\",2024-03-01,7");
        upserts(HOUR, "gone.csv", "1,2.5,2024-03-02");
        write(UPSERTS + "u.csv", "id,v,ts,n", "1,\"3,5\",2024-03-03,8");
        define(HISTORY);
        refresh();
        remove(UPSERTS + "gone.csv");
        String columns = "{name: 'id', type: 'string'}, {name: 'v', type: 'decimal'}, {name: 'ts', type: 'datetime'}";
        String edited = HISTORY + ", csv: {decimalSeparator: ','}, fullRefresh: {" + ALL_ALLOWED + "}, ";

        edit(edited + "columns: [%s, {name: 'n', type: 'integer'}]".formatted(columns));
        assertThat(versions()).containsExactly("1=1.5 1-2", "1=2.5 2-3", "1=3.5 3-");
        assertThat(query("select n from $t_history order by ts")).containsExactly("7", null, "8");

        edit(edited + "columns: [%s], partitionBy: {column: 'ts', grain: 'day'}".formatted(columns));
        assertThat(versions()).containsExactly("1=1.5 1-2", "1=2.5 2-3", "1=3.5 3-");
        assertThat(query("select attname from pg_attribute where attrelid = '$t_history'::regclass and attname = 'n'"))
                .isEmpty();
    }

    @Test
    void anEditThatWouldLoseVersionsIsRefused() throws IOException {
        full("a.csv", "1,1,2024-03-01");
        upserts(HOUR, "gone.csv", "1,two,2024-03-02");
        upserts(HOUR, "u.csv", "1,3,2024-03-03");
        define(HISTORY);
        refresh();
        remove(UPSERTS + "gone.csv");

        JsonNode failed = result(
                startEdit(HISTORY + ", fullRefresh: {" + ALL_ALLOWED
                        + "}, columns: [%s]".formatted(COLUMNS.replace("string", "integer"))),
                "FAILED");
        assertThat(failed.path("error").path("message").stringValue())
                .contains("values of v that cannot safely become");
        assertThat(api.put(table, definition("fullRefresh: {}, primaryKey: ['id', 'v']"))
                        .expect(409)
                        .toString())
                .contains("t_history holds versions");
        assertThat(versions()).containsExactly("1=1 1-2", "1=two 2-3", "1=3 3-");
    }

    @ParameterizedTest
    @CsvSource({"date, 01.02.03", "datetime, now", "datetime, 2024-01-01 10:00", "binary, YQ==", "decimal, 1.234"})
    void aValueThatPostgresWouldReadOtherwiseThanAFileIsNotConverted(String type, String value) throws IOException {
        full("a.csv", "1,,2024-03-01");
        upserts(HOUR, "gone.csv", "1," + value + ",2024-03-02");
        define(HISTORY);
        refresh();
        remove(UPSERTS + "gone.csv");

        String edit = startEdit(HISTORY
                + ", fullRefresh: {%s}, timeZone: '+05:00', csv: {decimalSeparator: ','}, columns: [%s]"
                        .formatted(ALL_ALLOWED, COLUMNS.replace("string", type)));

        assertThat(result(edit, "FAILED").at("/error/code").stringValue()).isEqualTo("TARGET_CHANGED");
    }

    @Test
    void anotherKeyIsTakenOnceTheHistoryIsOutOfTheWay() {
        full("a.csv", "1,a,2024-03-01");
        define(HISTORY);
        refresh();
        String upper = COLUMNS.replace("'integer'", "'string', transforms: ['upper']");
        api.put(table, definition(HISTORY + ", fullRefresh: {}, columns: [%s]".formatted(upper)))
                .expect(409);
        api.put(table, definition("fullRefresh: {}, columns: [%s]".formatted(COLUMNS.replace("integer", "string"))))
                .expect(409);

        sql("alter table $t_history rename to former");
        edit(HISTORY + ", primaryKey: ['v']");
        assertThat(versions()).containsExactly("1=a 1-");

        sql("drop table $t_history");
        edit("columns: [%s, {name: 'n', type: 'integer', default: '7', optional: true}], primaryKey: ['n']"
                .formatted(COLUMNS));
        result(
                api.post(table + "/erasures", "{keys: [[7]]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        assertThat(rows()).isEmpty();
    }

    @Test
    void aColumnGoesWithAFailedRefreshAndAlsoFromAHistoryThatIsOff() {
        write("t/FullData/a.csv", "id,v,ts,n", "1,a,2024-03-01,7");
        define(HISTORY + ", onNewColumn: 'add'");
        refresh();
        String names =
                "select attname from pg_attribute where attrelid = '$t_history'::regclass and attname in ('n', 'm')";
        write(UPSERTS + "u.csv", "id,v,ts,m", "bad,a,2024-03-01,7");
        failure("BAD_ROW", "");
        assertThat(query(names)).containsExactly("n");

        upserts(HOUR, "u.csv");
        edit("columns: [%s, {name: 'n', type: 'string', optional: true}]".formatted(COLUMNS));
        edit("onNewColumn: 'ignore'");
        assertThat(query(names)).isEmpty();

        edit(HISTORY);
        sql("alter table $t_history drop column v");
        assertThat(failure("TARGET_CHANGED", "").path("message").stringValue()).contains("Column v of", "t_history");
        refresh(FULL);
        assertThat(versions()).containsExactly("1=a 1-");
    }

    @Test
    void aVerifyCountsTheKeysWhoseRowIsNotTheirOpenVersion() {
        full("a.csv", "1,a,2024-03-01", "2,b,2024-03-01", "3,c,2024-03-01");
        define(HISTORY);
        refresh();
        assertThat(refresh("mode: 'verify'").at("/verification/history").asInt(-1))
                .isZero();
        sql("delete from $t_history where id = 1; update $t_history set v = 'x' where id = 2");

        assertThat(refresh("mode: 'verify'").at("/verification/history").asInt(-1))
                .isEqualTo(2);
        assertThat(warnings(status())).containsExactly("VERIFY_FAILED");
        refresh(FULL);
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void aFullRefreshMendsWhatWasDroppedOrChangedByHand() {
        full("a.csv", "1,a,2024-03-01", "2,b,2024-03-01");
        upserts(HOUR, "u.csv", "1,c,2024-03-02");
        define(HISTORY);
        refresh();
        List<String> whole = versions();

        for (String damage : List.of(
                "drop table $t_history",
                "drop table $t",
                "delete from $t_history where id = 2",
                "update $t_history set v = 'x'")) {
            sql(damage);
            refresh(FULL);
            assertThat(versions()).as(damage).isEqualTo(whole);
        }
    }
}
