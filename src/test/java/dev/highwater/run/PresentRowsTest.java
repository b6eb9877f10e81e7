package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A refresh that reads all of a table's files stages only what the table does not have, and comes to the same rows. */
class PresentRowsTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String KEYLESS = "primaryKey: null, lastUpdated: null";
    private static final String FILE_SET = KEYLESS + ", input: {type: 'fileset', format: 'csv', pattern: '{*}.csv'}";

    /** What a refresh had staged when it came to its commit, and its result. */
    private record Watched(long staged, JsonNode result) {}

    @ParameterizedTest
    @ValueSource(strings = {FULL, FULL + ", dryRun: true", "mode: 'verify'"})
    void onlyLosersDeletesAndRowsThatDifferAreStaged(String request) throws SQLException {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01", "4,d,2024-01-01", "5,e,2024-01-01");
        upserts("2024/03/10/05", "u.csv", "1,newer,2024-02-01");
        deletes("2024/03/10/05", "d.csv", "2,");
        define("");
        refresh();
        sql("update $t set v = 'x' where id = 3");

        Watched watched = watch(request);

        assertThat(watched.staged()).isEqualTo(4);
        assertThat(warnings(watched.result())).isEmpty();
        assertThat(watched.result().path("updated").asInt()
                        + watched.result().at("/verification/different").asInt())
                .isEqualTo(1);
        assertThat(rows()).containsExactly("1=newer", request.equals(FULL) ? "3=c" : "3=x", "4=d", "5=e");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'decimal', precision: 12, scale: 6 | 0;1.5;-0.00005;10000;120000.000100
            type: 'decimal'                          | 0.00;1.50;100000000;1e30;-0.000000000000000000000000001
            type: 'double'                           | 0;-0;NaN;1e300
            type: 'double', storeAs: 'real'          | 0.5;-0
            type: 'integer', storeAs: 'smallint'     | -3;0
            type: 'string', storeAs: 'varchar(5)'    | é;abc
            type: 'string', storeAs: 'time'          | 00:00:00;23:59:59.123456
            type: 'datetime', storeAs: 'timestamp'   | 1999-01-01T00:00:00.000001Z;infinity
            type: 'json', storeAs: 'numeric[]'       | [];[null];"[1.50,0,null]"
            type: 'json', storeAs: 'text[]'          | [];"[""a"",null]"
            """)
    void rowsAreRecognisedInEveryType(String type, String values) throws SQLException {
        write("a.csv", ("v;" + values).split(";"));
        define(FILE_SET + ", columns: [{name: 'v', " + type + "}]");
        refresh();

        Watched watched = watch(FULL);

        assertThat(watched.staged()).isZero();
        assertThat(effect(watched.result())).containsOnly(0);
    }

    @Test
    void aNewExportIsRecognisedWhereverItsRowsLieNow() throws SQLException {
        write("2024-03-08.csv", "id,v,ts", "1,a,", "2,b,", "3,c,");
        define(
                "input: {type: 'snapshots', format: 'csv', pattern: '{at:yyyy}-{at:MM}-{at:dd}.csv'}, lastUpdated: null");
        refresh();
        write("2024-03-09.csv", "id,v,ts", "4,d,", "3,c,", "1,other,");

        Watched watched = watch("");

        assertThat(watched.staged()).isEqualTo(2);
        assertThat(effect(watched.result())).containsExactly(1, 1, 1);
        assertThat(rows()).containsExactly("1=other", "3=c", "4=d");
    }

    @Test
    void ofEqualRowsThatAnExportHasFewerOfTheOldestStay() {
        write("2024-03-07.csv", "id,v,ts", "1,a,", "2,b,");
        define(KEYLESS + ", input: {type: 'snapshots', format: 'csv', pattern: '{at:yyyy}-{at:MM}-{at:dd}.csv'}");
        refresh();
        sql("alter table $t add column mine text default 'old'; alter table $t alter column mine drop default");
        write("2024-03-08.csv", "id,v,ts", "1,a,", "2,b,", "1,a,");
        refresh();
        write("2024-03-09.csv", "id,v,ts", "2,b,", "1,a,");

        assertThat(effect(provenRefresh(""))).containsExactly(0, 0, 1);
        assertThat(query("select concat(id, mine) from $t order by 1")).containsExactly("1old", "2old");
    }

    @Test
    void aPartitionThatIsDroppedWhileTheFilesAreReadIsFilledAgain() throws SQLException {
        write("a.csv", "id,v,ts", "1,a,2024-01-01", "2,b,2024-01-02");
        define(FILE_SET + ", partitionBy: {column: 'ts', grain: 'day'}");
        refresh();
        String partition = query("select cast(cast(tableoid as regclass) as text) from $t where id = 2")
                .get(0);

        watch(FULL, () -> sql("drop table " + partition));

        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @Test
    void aKeyThatAnExportRepeatsIsFoundThoughTheTableHasOneOfItsRows() {
        write("2024-03-08.csv", "id,v,ts", "1,a,", "2,b,");
        define(
                "input: {type: 'snapshots', format: 'csv', pattern: '{at:yyyy}-{at:MM}-{at:dd}.csv'}, lastUpdated: null");
        refresh();
        write("2024-03-09.csv", "id,v,ts", "1,a,", "2,b,", "1,again,");

        assertThat(failure("DUPLICATE_KEYS", "").path("message").stringValue()).contains("(1)", "2024-03-09.csv");
    }

    @Test
    void aRecomputeStagesNoRowThatHasOnlyMovedAndTakesItsOperandsForText() throws SQLException {
        write("a.csv", "id,v,ts", "1,a,2024-01-01", "2,b,2024-01-01", "3,?'\\{table},2024-01-01", "4,d,2024-01-02");
        define(FILE_SET + ", partitionBy: {column: 'ts', grain: 'day'}");
        refresh();
        write("a.csv", "id,v,ts", "0,z,2024-01-01", "1,a,2024-01-01", "2,b,2024-01-01", "4,d,2024-01-02");

        Watched watched = watch(
                "mode: 'recompute', tables: ['t'], scope: {from: '2024-01-01', to: '2024-01-02', where: [{column: 'v', op: 'ne', value: '?\\u0027\\\\{table}'}]}");

        assertThat(watched.staged()).isEqualTo(1);
        assertThat(effect(watched.result())).containsExactly(1, 0, 0);
        assertThat(query("select concat(id, ':', _hw_row) from $t order by id"))
                .containsExactly("0:2", "1:3", "2:4", "3:4", "4:5");
    }

    @Test
    void equalRowsThatStayWhereTheyAreAreNotWritten() {
        write("a.csv", "id,v,ts", "1,a,", "1,a,", "1,a,", "2,b,");
        write("b.csv", "id,v,ts", "2,b,", "1,a,");
        define(FILE_SET);
        refresh();
        String versions = "select concat(ctid, xmin) from $t order by 1";
        List<String> before = query(versions);

        assertThat(effect(provenRefresh(FULL))).containsOnly(0);
        assertThat(query(versions)).isEqualTo(before);
    }

    @Test
    void aRowStaysWithItsFileWhenAnotherFileBringsAnEqualOne() {
        write("b.csv", "id,v,ts", "1,a,");
        define(FILE_SET);
        refresh();
        sql("alter table $t add column mine text; update $t set mine = 'kept'");
        write("a.csv", "id,v,ts", "2,the larger file is read first,", "1,a,");

        assertThat(effect(provenRefresh(FULL))).containsExactly(2, 0, 0);
        assertThat(query("select concat(_hw_row, mine) from $t where id = 1 order by 1"))
                .containsExactly("2kept", "3");
    }

    @Test
    void aFilteredRecordWinsATieInFullDataByItsLine() {
        write("t/FullData/a.csv", "id,v,ts,keep", "2,b,2024-01-01,y", "3,c,2024-01-01,y", "1,a,2024-01-01,y");
        define(
                "columns: [%s, {name: 'keep', type: 'string', stored: false}], filter: [{column: 'keep', op: 'eq', value: 'y'}]"
                        .formatted(COLUMNS));
        refresh();
        write(
                "t/FullData/a.csv",
                "id,v,ts,keep",
                "1,a,2024-01-01,y",
                "1,a,2024-01-01,n",
                "2,b,2024-01-01,y",
                "3,c,2024-01-01,y");

        provenRefresh(FULL);

        assertThat(rows()).containsExactly("2=b", "3=c");
    }

    /** The row that the table has still names line 4, which would outrank the other's line 3. */
    @Test
    void aTieInFullDataGoesByTheLinesOfTheNewExport() {
        full("a.csv", "2,b,2024-01-01", "3,c,2024-01-01", "1,a,2024-01-01");
        define("onDuplicateKey: 'latest'");
        refresh();
        full("a.csv", "1,a,2024-01-01", "1,later line,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01");

        assertThat(warnings(provenRefresh(FULL))).containsExactly("DUPLICATE_KEYS");
        assertThat(rows()).containsExactly("1=later line", "2=b", "3=c");
    }

    @Test
    void aChangeThatLosesToAPresentRowGetsNoPartition() {
        full("a.csv", "1,a,2024-01-05");
        upserts("2024/03/10/05", "u.csv", "1,older,2020-01-01");
        define("partitionBy: {column: 'ts', grain: 'day'}");
        refresh();

        assertThat(effect(provenRefresh(FULL))).containsOnly(0);
        assertThat(query("select count(*) from pg_inherits where inhparent = cast('$t' as regclass)"))
                .containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "delete from $t where id = 1",
                "update $t set v = 'by hand', ts = now() where id = 1",
                "update $t set v = 'by hand' where id = 3",
                "insert into $t values (9, 'by hand', now(), 1, 1, 0)",
                "vacuum full $t"
            })
    void whatOthersWriteWhileTheFilesAreReadIsMendedToo(String meanwhile) throws SQLException {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01", "4,d,2024-01-01");
        upserts("2024/03/10/05", "u.csv", "1,newer,2024-02-01");
        define("");
        refresh();
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "4,d,2024-01-01");

        watch(FULL, () -> sql(meanwhile));

        assertThat(rows()).containsExactly("1=newer", "2=b", "4=d");
    }

    private Watched watch(String request) throws SQLException {
        return watch(request, () -> {});
    }

    private Watched watch(String request, Runnable beforeCommit) throws SQLException {
        String id;
        long staged;
        try (OpenTransaction commits = holdCommits()) {
            id = start(request);
            commits.awaitWaiter();
            String staging = query("""
                    select format('highwater_data.changes_%%s_%%s', id, attempt) from highwater.job where refresh_id = '%s'""".formatted(id)).get(0);
            staged = Long.parseLong(query("select count(*) from " + staging).get(0));
            beforeCommit.run();
        }
        return new Watched(staged, result(id, "SUCCEEDED"));
    }
}
