package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class HourlyRefreshTest extends ServiceTest {

    private static final String HOUR = "2024/03/01/07";

    @Test
    void theFirstLoadAppliesFullDataAndEveryEndedHour() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,");
        upserts(HOUR, "u.csv", "1,a2,2024-03-01T07:30:00", "4,d,2024-03-01 07:30:00");
        deletes(HOUR, "d.csv", "2,2024-03-01T07:45:00");
        upserts("2024/03/10/08", "open.csv", "9,early,2024-03-10T08:01:00");
        define("");

        JsonNode result = refresh();

        assertThat(rows()).containsExactly("1=a2", "3=c", "4=d");
        assertThat(effect(result)).containsExactly(3, 0, 0);
        assertThat(result.path("rowsRead").intValue()).isEqualTo(6);
        assertThat(result.path("processedUntil").stringValue()).isEqualTo("2024-03-10T08:00:00Z");
        assertThat(status().path("latestDataHour").stringValue()).isEqualTo("2024-03-01T07:00:00Z");
        assertThat(refresh().path("filesRead").intValue()).isZero();
    }

    @Test
    void aLateOlderUpsertDoesNotBringBackADeletedKeyEvenOneNeverSeen() {
        full("a.csv", "1,a,2024-01-01");
        deletes(HOUR, "d.csv", "1,2024-03-01T07:45:00", "7,2024-03-01T07:45:00");
        define("");
        refresh();

        upserts("2024/03/01/05", "late.csv", "1,old,2024-03-01T05:00:00", "7,old,2024-03-01T05:00:00");
        assertThat(effect(refresh())).containsExactly(0, 0, 0);

        upserts("2024/03/01/05", "newer.csv", "7,back,2024-03-01T07:45:00.000000001");
        refresh();
        assertThat(rows()).containsExactly("7=back");
    }

    @Test
    void tiesGoToTheHourThenTheDeleteThenThePathBytesThenTheLine() {
        String at = ",2024-03-01T00:00:00";
        full("a.csv", "1,full" + at);
        upserts(
                HOUR,
                "\uD83D\uDE00.csv",
                "1,hour" + at,
                "2,upsert" + at,
                "3,four bytes" + at,
                "4,first" + at,
                "4,second" + at);
        define("");
        refresh();

        upserts("2024/03/01/06", "z.csv", "1,earlier hour" + at);
        deletes(HOUR, "a.csv", "2" + at);
        upserts(HOUR, "\uFF21.csv", "3,three bytes" + at);
        refresh();

        assertThat(rows()).containsExactly("1=hour", "3=four bytes", "4=second");
    }

    @Test
    void aDeleteWithoutATimestampIsTheLastInstantOfItsHour() {
        full("a.csv", "1,a,", "2,b,");
        write("t/IncrementalData/" + HOUR + "/Deletes/d.csv", "id", "1", "2");
        upserts("2024/03/01/06", "u.csv", "1,within,2024-03-01T07:59:59.999999999", "2,after,2024-03-01T08:00:00");
        define("");

        refresh();

        assertThat(rows()).containsExactly("2=after");
    }

    @Test
    void aNewDecidingChangeWithTheSameValuesIsNoUpdate() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        define("");
        refresh();

        upserts(HOUR, "u.csv", "1,a,2024-01-01", "2,changed,2024-01-01");

        assertThat(effect(refresh())).containsExactly(0, 1, 0);
        assertThat(query("select count(*) from $t where _hw_file > 0")).containsExactly("2");
    }

    @Test
    void foldersMatchInAnyCaseHiddenFilesAreSkippedAndStrayOnesAreReported() {
        write("t/fulldata/sub/A.CSV", "id,v,ts", "1,a,");
        write("t/incrementaldata/" + HOUR + "/UPSERTS/u.csv", "id,v,ts", "2,b,2024-01-01");
        List<String> stray = List.of(
                "t/fulldata/notes.txt",
                "t/incrementaldata/2024/02/30/00/Upserts/u.csv",
                "t/incrementaldata/" + HOUR + "/Inserts/u.csv",
                "t/incrementaldata/2024/13/01/00/Upserts/u.csv",
                "t/incrementaldata/2024/3/1/7/Upserts/u.csv",
                "t/other/u.csv");
        Stream.concat(stray.stream(), Stream.of("t/fulldata/_SUCCESS", "t/fulldata/.tmp/x.csv", "t/_logs/x.csv"))
                .forEach(path -> write(path, "id,v,ts", "9,never,2024-01-01"));
        define("");

        JsonNode result = refresh();

        assertThat(rows()).containsExactly("1=a", "2=b");
        assertThat(warnings(result)).containsOnly("FILE_IGNORED");
        assertThat(Api.texts(result.path("warnings"), "relativePath")).containsExactlyInAnyOrderElementsOf(stray);
    }

    @Test
    void aMissingFullDataFolderFailsAndAnEmptyOneHasNoRows() throws IOException {
        define("");
        assertThat(failure("FOLDER_NOT_FOUND", "").path("relativePath").stringValue())
                .isEqualTo("t/FullData");

        Files.createDirectories(lake.resolve("t/FullData"));
        refresh();
        assertThat(rows()).isEmpty();
    }

    @Test
    void duplicatesInFullDataAreSettledAndCountedOrRefused() {
        full("a.csv", "1,older,2024-01-01", "1,newest,2024-01-03", "2,b,");
        full("b.csv", "1,newer,2024-01-02");
        define("onDuplicateKey: 'fail'");
        failure("DUPLICATE_KEYS", "");

        api.put(table, definition("")).expect(200);
        for (String request : List.of("", "mode: 'full', tables: ['t']")) {
            assertThat(refresh(request).at("/warnings/0/message").stringValue())
                    .startsWith("2 rows of FullData repeat a key");
            assertThat(rows()).containsExactly("1=newest", "2=b");
            assertThat(status().path("rowCount").intValue()).isEqualTo(2);
        }
    }

    @Test
    void aBadRowFailsItsTableAloneAndChangesNothingUntilItIsMended() {
        full("a.csv", "1,a,2024-01-01");
        write("u/FullData/a.csv", "id,v,ts", "1,a,");
        define("");
        refresh();
        define("name: 'u', input: {type: 'hourly', root: 'u', format: 'csv'}");
        clock.set("2024-03-10T10:00:00Z");
        upserts(HOUR, "good.csv", "2,b,2024-03-01");
        upserts(HOUR, "u.csv", "3,c,2024-03-01", "4,d,soon", ",e,2024-03-01");

        JsonNode failed = api.awaitEnd(start(""));

        assertThat(failed.path("status").stringValue()).isEqualTo("FAILED");
        assertThat(Api.texts(failed.path("tables"), "status")).containsExactly("FAILED", "SUCCEEDED");
        assertThat(failed.at("/tables/0/error/message").stringValue())
                .startsWith("t/IncrementalData/" + HOUR + "/Upserts/u.csv, line 3, column ts: ")
                .contains("soon");
        assertThat(rows()).containsExactly("1=a");
        assertThat(status().path("processedUntil").stringValue()).isEqualTo("2024-03-10T08:00:00Z");
        assertThat(api.get(source + "/status").path("status").stringValue()).isEqualTo("FAILED");

        upserts(HOUR, "u.csv", "3,c,2024-03-01");
        refresh();
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
        assertThat(status().path("error").isNull()).isTrue();
    }

    @Test
    void aRewrittenFileEndsAsIfOnlyItsNewVersionHadExisted() {
        full("a.csv", "1,full,2024-01-01", "2,full,2024-01-01");
        upserts(HOUR, "u.csv", "1,wrong,2024-03-01", "3,wrong,2024-03-01", "4,wrong,2024-03-02");
        deletes(HOUR, "d.csv", "2,2024-03-01");
        define("");
        refresh();

        upserts(HOUR, "u.csv", "4,right,2024-03-01");
        deletes(HOUR, "d.csv");

        assertThat(effect(refresh())).containsExactly(1, 2, 1);
        assertThat(rows()).containsExactly("1=full", "2=full", "4=right");
    }

    @Test
    void aRewriteThatStillDecidesItsKeysReadsNoOtherFile() {
        full("a.csv", "1,full,2024-01-01");
        upserts(HOUR, "u.csv", "1,wrong,2024-03-01");
        define("");
        refresh();

        upserts(HOUR, "u.csv", "2,new,2024-03-01", "1,right,2024-03-01");

        assertThat(refresh().path("filesRead").intValue()).isOne();
        assertThat(rows()).containsExactly("1=right", "2=new");
    }

    @Test
    void withoutItsHistoryAKeyThatARewriteDropsStaysAsItIs() throws IOException {
        full("a.csv", "1,full,2024-01-01");
        Path expired = upserts("2024/02/01/00", "u.csv", "1,february,2024-02-01");
        upserts(HOUR, "u.csv", "1,march,2024-03-01", "2,wrong,2024-03-01");
        define("");
        refresh();
        Files.delete(expired);
        assertThat(warnings(refresh())).isEmpty();

        upserts(HOUR, "u.csv", "2,right,2024-03-01");

        assertThat(warnings(refresh())).containsExactly("HISTORY_MISSING");
        assertThat(rows()).containsExactly("1=march", "2=right");
    }

    @Test
    void filesThatReplaceAppliedOnesAreReportedOnce() throws IOException {
        full("a.csv");
        Path first = upserts(HOUR, "run1.csv", "1,a,2024-03-01");
        define("");
        refresh();
        Files.delete(first);
        upserts(HOUR, "run2.csv", "2,b,2024-03-01");

        assertThat(warnings(refresh())).containsExactly("FILES_REPLACED");

        upserts(HOUR, "late.csv", "3,c,2024-03-01");
        assertThat(warnings(refresh())).isEmpty();
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void aFileThatChangesAfterItWasListedIsReadAgain() throws SQLException {
        full("a.csv", "1,half written,");
        define("");
        String id;
        try (OpenTransaction betweenListingAndReading = hold("create schema " + schema)) {
            id = start("");
            betweenListingAndReading.awaitWaiter();
            full("a.csv", "1,whole,", "2,b,");
        }

        assertThat(result(id, "SUCCEEDED").path("rowsRead").intValue()).isEqualTo(2);
        assertThat(warnings(refresh()))
                .as("the ledger holds the version that was read")
                .isEmpty();
    }

    @Test
    void eachFolderHasItsFormatAndAKeyMayBeOfAnyKeyTypes() {
        UUID guid = UUID.fromString("0a1b2c3d-0000-4000-8000-00000000000f");
        ParquetFiles.write(
                lake.resolve("t/Base/a.parquet"),
                "required binary s (STRING); required fixed_len_byte_array(16) g (UUID); required int32 d (DATE); required int96 at; optional int96 ts;",
                ParquetFiles.row("a", guid, LocalDate.EPOCH, Instant.EPOCH, null),
                ParquetFiles.row("A", guid, LocalDate.EPOCH, Instant.EPOCH, null));
        write(
                "t/Hours/" + HOUR + "/Deletes/d.csv",
                "a;{0A1B2C3D-0000-4000-8000-00000000000F};1970-01-01;1970-01-01T01:00:00+01:00");
        define("""
                input: {type: 'hourly', root: 't', format: 'parquet', deletesFormat: 'csv', fullFolder: 'Base', incrementalFolder: 'Hours'},
                csv: {delimiter: ';', header: false}, primaryKey: ['s', 'g', 'd', 'at'],
                columns: [{name: 's', type: 'string'}, {name: 'g', type: 'guid'}, {name: 'd', type: 'date'},
                          {name: 'at', type: 'datetime'}, {name: 'ts', type: 'datetime'}]""");

        refresh();

        assertThat(query("select s from $t")).containsExactly("A");
    }

    @Test
    void columnNamesAreNeverTakenForSql() {
        write("t/FullData/a.csv", "order,\"a\"\"b ? {table} %s :x\",время", "1,a,2024-01-01");
        write(
                "t/IncrementalData/" + HOUR + "/Upserts/u.csv",
                "order,\"a\"\"b ? {table} %s :x\",время",
                "1,b,2024-03-01");
        define("""
                columns: [{name: 'order', type: 'integer'}, {name: 'a"b ? {table} %s :x', type: 'string'}, {name: 'время', type: 'datetime'}],
                primaryKey: ['order'], lastUpdated: 'время'""");

        refresh();
        refresh("mode: 'full', tables: ['t']");

        assertThat(api.get(table + "/rows")
                        .at("/items/0")
                        .path("a\"b ? {table} %s :x")
                        .stringValue())
                .isEqualTo("b");
    }

    @Test
    void aLinkOutOfTheAllowedRootsIsNotFollowed(@TempDir Path outside) throws IOException {
        Path inside = full("a.csv", "1,a,");
        Files.writeString(outside.resolve("secret.csv"), "id,v,ts\n2,secret,\n");
        Files.createSymbolicLink(inside.resolveSibling("file.csv"), outside.resolve("secret.csv"));
        Files.createSymbolicLink(inside.resolveSibling("folder"), outside);
        Files.createSymbolicLink(inside.resolveSibling("loop"), inside.getParent());
        Files.createSymbolicLink(inside.resolveSibling("shared.csv"), write("elsewhere.csv", "id,v,ts", "3,c,"));
        define("");

        assertThat(warnings(refresh())).containsExactly("FILE_IGNORED", "FILE_IGNORED", "FILE_IGNORED");
        assertThat(rows()).containsExactly("1=a", "3=c");

        Files.createSymbolicLink(lake.resolve("out"), outside);
        define("name: 'u', input: {type: 'hourly', root: 'out', format: 'csv'}");
        failure("PATH_NOT_ALLOWED", "tables: ['u']");
    }
}
