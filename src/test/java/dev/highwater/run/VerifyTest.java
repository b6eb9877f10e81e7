package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class VerifyTest extends ServiceTest {

    private static final String KEYLESS =
            "primaryKey: null, lastUpdated: null, input: {type: 'fileset', format: 'csv', pattern: 't/FullData/{*}.csv'}";

    @Test
    void countsWhatWasTamperedWithAndChangesNothing() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01", "4,d,2024-01-01", "5,e,2024-01-01");
        deletes("2024/03/10/05", "d.csv", "4,");
        define("");
        refresh();
        JsonNode statusBefore = status();
        sql("delete from $t where id = 1");
        sql("update $t set v = 'x' where id in (2, 3)");
        sql("insert into $t values (4, 'back', now(), 1, 1, 0), (77, 'new', now(), 1, 999, 0)");
        List<String> before = rows();

        JsonNode result = refresh("mode: 'verify'");

        assertThat(result.path("verification"))
                .isEqualTo(Api.json(
                        "{missing: 1, extra: 2, different: 2, unjudged: 0, sampleKeys: ['1', '2', '3', '4', '77']}"));
        assertThat(effect(result)).containsOnly(0);
        assertThat(rows()).isEqualTo(before);
        assertThat(warnings(status())).containsExactly("VERIFY_FAILED");
        assertThat(status().asObject().remove(List.of("warnings")))
                .isEqualTo(statusBefore.asObject().remove(List.of("warnings")));
        refresh("mode: 'full', tables: ['t']");
        assertThat(verification()).containsOnly(0);
    }

    @Test
    void keysOfFilesThatHaveLeftAreNotJudgedButTheOthersAre() throws IOException {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01");
        Path upserts = upserts("2024/03/10/05", "u.csv", "1,newer,2024-02-01", "9,only here,2024-02-01");
        Path deletes = deletes("2024/03/10/05", "d.csv", "2,");
        define("");
        refresh();
        Files.delete(upserts);
        Files.delete(deletes);

        assertThat(verification()).containsExactly(0, 0, 0, 3);
        assertThat(refresh("mode: 'verify'").path("warnings").toString())
                .contains("HISTORY_MISSING", "cannot judge 3 keys");
        sql("delete from $t where id = 3");
        assertThat(verification()).containsExactly(1, 0, 0, 3);
    }

    @Test
    void aRowFromALostFileIsWrongIfAFileThatIsThereHasALaterChange() throws IOException {
        full("a.csv", "1,a,2024-01-01");
        Path old = upserts("2024/03/10/04", "u.csv", "2,old,2024-02-01");
        upserts("2024/03/10/05", "u.csv", "2,new,2024-02-02");
        define("");
        refresh();
        Files.delete(old);
        sql("update $t set v = 'old', ts = '2024-02-01Z', _hw_file = _hw_file - 1 where id = 2");

        assertThat(verification()).containsExactly(0, 0, 1, 0);
    }

    @Test
    void keysThatARewrittenFileHadToLeaveAsTheyWereAreNotJudged() throws IOException {
        full("a.csv", "1,a,2024-01-01");
        Path old = upserts("2024/03/10/04", "u.csv", "2,same,2024-02-01");
        upserts("2024/03/10/05", "u.csv", "2,same,2024-02-01", "3,c,2024-02-01");
        define("");
        refresh();
        Files.delete(old);
        upserts("2024/03/10/05", "u.csv", "3,c,2024-02-01");

        assertThat(warnings(refresh())).contains("HISTORY_MISSING");
        assertThat(verification()).containsExactly(0, 0, 0, 1);
        sql("update $t set v = 'x' where id = 3");
        assertThat(verification()).containsExactly(0, 0, 1, 1);
        refresh("mode: 'full', tables: ['t'], allow: ['HISTORY_MISSING']");
        assertThat(warnings(refresh("mode: 'verify'"))).isEmpty();
    }

    @Test
    void aLostFileOfFullDataHidesNoFaultInAnother() throws IOException {
        full("a.csv", "1,a,2024-01-01");
        Path lost = full("b.csv", "2,b,2024-01-01");
        define("");
        refresh();
        Files.delete(lost);
        sql("update $t set v = 'x' where id = 1");

        assertThat(verification()).containsExactly(0, 0, 1, 1);
    }

    @Test
    void aKeyThatTwoPartitionsHoldIsExtra() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-02");
        define("partitionBy: {column: 'ts', grain: 'day'}");
        refresh();
        sql("insert into $t select id, v, '2024-01-02Z', _hw_row, _hw_file, _hw_nanos from $t where id = 1");

        assertThat(verification()).containsExactly(0, 1, 0, 0);
    }

    @Test
    void editsThatNeededNoFullRefreshMakeNoDifference() {
        write("t/FullData/a.csv", "id,v,ts,n,other", "1,a,2024-01-01,n/a,", "two,b,2024-01-01,2,");
        String quarantine = "onBadRow: 'quarantine', maxBadPercent: 50, ";
        String wider = "columns: [" + COLUMNS + ", {name: 'n', type: 'integer', optional: true}]";
        define(quarantine + "staleAfter: null");
        refresh();
        api.put(table, definition(quarantine + wider)).expect(200);
        write("t/IncrementalData/2024/03/10/05/Upserts/u.csv", "id,v,ts,n", "3,c,2024-02-01,n/a", "4,d,2024-02-01,4");
        refresh();
        api.put(table, definition("onNewColumn: 'fail', " + wider)).expect(200);

        assertThat(rows()).containsExactly("1=a", "4=d");
        assertThat(verification()).containsOnly(0);
    }

    @Test
    void aSnapshotOlderThanTheTablesIsNotPending() throws IOException {
        write("2024-03-08.csv", "id,v,ts", "1,old,");
        Path applied = write("2024-03-09.csv", "id,v,ts", "1,new,");
        define(
                "input: {type: 'snapshots', format: 'csv', pattern: '{at:yyyy}-{at:MM}-{at:dd}.csv'}, lastUpdated: null");
        refresh();
        Files.delete(applied);

        assertThat(warnings(refresh("mode: 'verify'"))).containsExactly("SNAPSHOT_MISSING", "HISTORY_MISSING");
    }

    @Test
    void aTableThatIsBehindIsNotWrong() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        define("");
        refresh();
        upserts("2024/03/10/05", "u.csv", "1,newer,2024-02-01", "3,c,2024-02-01");

        assertThat(verification()).containsOnly(0);
        assertThat(warnings(refresh("mode: 'verify'"))).containsExactly("FILES_PENDING");

        full("a.csv", "1,other,2024-01-01");
        assertThat(verification()).containsExactly(0, 0, 0, 2);
    }

    @Test
    void withoutAKeyEqualRowsAreCounted() throws IOException {
        full("a.csv", "1,a,2024-01-01", "1,a,2024-01-01", "2,b,2024-01-01");
        Path lost = full("b.csv", "3,c,2024-01-01");
        define(KEYLESS);
        refresh();
        Files.delete(lost);
        sql("delete from $t where id = 1 and _hw_row = 3");
        sql("update $t set v = 'x' where id = 2");

        assertThat(refresh("mode: 'verify'").path("verification"))
                .isEqualTo(
                        Api.json(
                                "{missing: 2, extra: 1, different: 0, unjudged: 1, sampleKeys: ['t/FullData/a.csv:2', 't/FullData/a.csv:4']}"));
    }

    @Test
    void aColumnThatEarlierFilesHadIgnoredAwaitsItsBackfill() {
        write("t/FullData/a.csv", "id,v,ts,Size", "1,a,2024-01-01,5");
        define(KEYLESS);
        refresh();
        api.put(table, definition(KEYLESS + ", onNewColumn: 'add'")).expect(200);
        write("t/FullData/b.csv", "id,v,ts,size", "2,b,2024-01-01,5");

        assertThat(warnings(refresh())).contains("COLUMN_ADDED", "BACKFILL_NEEDED");
        assertThat(verification()).containsOnly(0);
        failure(
                "FULL_REFRESH_REQUIRED",
                "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'size', op: 'isNull'}]}");
        assertThat(warnings(refresh("mode: 'full', tables: ['t']"))).isEmpty();
        assertThat(warnings(refresh())).isEmpty();
    }

    @Test
    void whatCannotBeComparedFailsWithoutTouchingTheStatus() {
        full("a.csv", "1,a,2024-01-01");
        define("");

        failure("NOT_LOADED", "mode: 'verify'");

        assertThat(status().path("status").stringValue()).isEqualTo("NOT_STARTED");
        assertThat(api.post(source + "/refreshes", "{mode: 'verify', allow: ['EMPTY_SOURCE'], scope: {}}")
                        .problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder("allow", "scope");
    }
}
