package dev.highwater.input.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.springframework.util.FileSystemUtils;

class ReadinessTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String MARKER = "readyMarker: '_SUCCESS'";
    private static final String SETTLE = "settle: 'PT1M'";

    @Test
    void aMarkerCountsInItsFolderAndBelowButNotAboveTheFixedStart() {
        fileSet("readyMarker: 'READY'");
        write("READY");
        put("t/a/deep/1.csv", "1,a");
        write("t/a/READY");
        put("t/b/2.csv", "2,b");

        assertThat(provenRefresh("").path("filesWaiting").intValue()).isOne();
        assertThat(rows()).containsExactly("1=a");
        assertThat(waiting()).isOne();

        write("t/READY");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=a", "2=b");
        assertThat(waiting()).isZero();
    }

    @Test
    void rowsStayInEveryModeWhileTheirFolderIsOverwritten() throws IOException {
        fileSet(MARKER);
        put("t/a/1.csv", "1,a");
        put("t/b/2.csv", "2,b");
        write("t/_SUCCESS");
        refresh();
        FileSystemUtils.deleteRecursively(lake.resolve("t"));
        put("t/a/new.csv", "1,A");

        assertThat(effect(provenRefresh(""))).containsOnly(0);
        String regardless = ", allow: ['EMPTY_SOURCE', 'MASS_DELETE']";
        failure("INCOMPLETE_SOURCE", FULL + regardless);
        failure(
                "INCOMPLETE_SOURCE",
                "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 2}]}" + regardless);
        assertThat(rows()).containsExactly("1=a", "2=b");

        write("t/_SUCCESS");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=A");
    }

    @Test
    void aFolderThatGoesWithItsOwnMarkerIsGoneAndOneThatOnlyLosesItIsStillRead() throws IOException {
        fileSet(MARKER);
        for (int id = 1; id <= 3; id++) {
            put("t/" + id + "/a.csv", id + ",a");
            write("t/" + id + "/_SUCCESS");
        }
        refresh();
        FileSystemUtils.deleteRecursively(lake.resolve("t/1"));
        Files.delete(lake.resolve("t/2/_SUCCESS"));

        provenRefresh("");
        provenRefresh(FULL);

        assertThat(rows()).containsExactly("2=a", "3=a");
        assertThat(waiting()).isZero();
    }

    @Test
    void aFileWaitsUntilItHasBeenLeftAloneAndItsOldVersionStands() throws IOException {
        fileSet(SETTLE);
        put("t/1.csv", "1,a");
        Path replaced = put("t/b/2.csv", "2,b");
        put("t/3.csv", "3,c");
        refresh();
        justNow(put("t/1.csv", "1,A"));
        Files.delete(replaced);
        justNow(put("t/b/new.csv", "2,B"));

        clock.set("2024-03-10T08:15:59Z");
        assertThat(effect(provenRefresh(""))).containsOnly(0);
        assertThat(waiting()).isEqualTo(2);
        failure("INCOMPLETE_SOURCE", FULL);

        clock.set("2024-03-10T08:16:00Z");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=A", "2=B", "3=c");
    }

    @Test
    void aKeyIsNotDecidedAgainWithoutAFileThatWaits() throws IOException {
        define("input: {type: 'fileset', format: 'csv', pattern: 't/{*}.csv', onRemoved: 'delete', %s}"
                .formatted(SETTLE));
        write("t/1.csv", "id,v,ts", "1,second,2024-01-01");
        write("t/2.csv", "id,v,ts", "1,first,2024-01-02");
        refresh();
        justNow(write("t/1.csv", "id,v,ts", "1,second,2024-01-01", "2,b,2024-01-01"));
        write("t/2.csv", "id,v,ts");

        refresh();
        assertThat(rows()).hasSize(1);

        clock.set("2024-03-10T08:16:00Z");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=second", "2=b");
        assertThat(warnings(status())).isEmpty();
    }

    @Test
    void oneWaitingFileHoldsBackItsSnapshot() throws IOException {
        keyless("type: 'snapshots', pattern: 't/{at:yyyy}/{*}.csv', " + SETTLE);
        put("t/2023/a.csv", "1,a");
        put("t/2024/a.csv", "1,A");
        justNow(put("t/2024/b.csv", "2,b"));

        provenRefresh("");
        provenRefresh(FULL);
        assertThat(rows()).containsExactly("1=a");
        assertThat(waiting()).isEqualTo(2);

        clock.set("2024-03-10T08:16:00Z");
        provenRefresh("");
        assertThat(rows()).containsExactly("1=A", "2=b");

        put("t/2024/a.csv", "1,rewritten");
        justNow(put("t/2024/b.csv", "2,rewritten"));
        assertThat(effect(provenRefresh(""))).containsOnly(0);
        failure("INCOMPLETE_SOURCE", FULL);
    }

    private void fileSet(String readiness) {
        keyless("type: 'fileset', pattern: 't/{**}', onRemoved: 'delete', " + readiness);
    }

    private void keyless(String input) {
        define("""
                input: {format: 'csv', %s}, primaryKey: null, lastUpdated: null,
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]""".formatted(input));
    }

    private Path put(String path, String row) {
        return write(path, "id,v", row);
    }

    private void justNow(Path file) throws IOException {
        Files.setLastModifiedTime(file, FileTime.from(clock.instant()));
    }

    private int waiting() {
        return status().required("filesWaiting").intValue();
    }
}
