package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.InputType;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A table's pages, for the kinds of input beside hourly folders. */
class InputPagesTest extends ServiceTest {

    private static final String HEADER = "op,seq,id,v";
    private static final String CHANGE_LOG = """
            input: {type: 'changes', format: 'csv', pattern: '%s', initial: 'first/{*}.csv', unchanged: 'same',
                    operation: {field: 'op', upsert: ['U'], delete: ['D'], truncate: ['T']}, orderBy: [{field: 'seq', type: 'integer'}]},
            columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}], lastUpdated: null""";

    private Visitor admin;
    private String page;

    @BeforeEach
    void signIn() {
        admin = Visitor.signedIn(api.port(), Api.TOKEN);
        page = "/console" + table;
    }

    @Test
    void aChangeLogsMinutesAreGatheredInHoursAndItsKeysExplained() {
        define(CHANGE_LOG.formatted("t/{at:yyyy}{at:MM}{at:dd}-{at:HH}{at:mm}.csv"));
        write("first/a.csv", "id,v", "1,a", "2,b");
        write("t/20240310-0510.csv", HEADER, "U,71,3,c");
        write("t/20240310-0540.csv", HEADER, "D,72,2,", "U,73,4,same");
        write("t/20240310-0805.csv", HEADER, "U,74,3,open");
        write("t/20240311-0100.csv", HEADER, "U,75,5,ahead");
        skip(write("t/20240310-0630.csv", HEADER, "?,76,6,f"));
        refresh();

        Visitor.Page calendar = admin.get(page).expect(200);
        assertThat(calendar.html())
                .contains(
                        "2024-03-10 05:00 UTC: 3 changes and 0 bad rows in 2 files",
                        "2024-03-10 06:00 UTC: 1 file skipped",
                        "2024-03-10 07:00 UTC: No files",
                        "2024-03-10 08:00 UTC: 1 change and",
                        "2024-03-11 01:00 UTC: 1 change and");
        assertThat(calendar.text())
                .contains("Change log", "Cutoff", "VALUES_UNKNOWN", "What to do: If an earlier file")
                .doesNotContain("Gap");
        assertThat(admin.get(page + "/files").text()).containsOnlyOnce("Initial file");
        assertThat(lookUp("2"))
                .contains("Deleted", "t/20240310-0540.csv", "Ranked by seq 72", "Date in the path 2024-03-10 05:40 UTC")
                .doesNotContain("Last updated");
        assertThat(lookUp("1")).contains("initial file").doesNotContain("Ranked by");
    }

    @Test
    void aChangeLogWithoutDatesHasNeitherCalendarNorCutoff() {
        define(CHANGE_LOG.formatted("t/{*}.csv"));
        write("first/a.csv", "id,v", "1,a");
        write("t/1.csv", HEADER, "T,5,,");
        refresh();

        assertThat(admin.get(page).expect(200).text()).doesNotContain("Hours", "Cutoff", "Processed until");
        assertThat(lookUp("1")).contains("A truncate came after", "Ranked by seq 5");
    }

    @Test
    void aChangeLogByMonthHasARowForEachYear() {
        define(CHANGE_LOG.formatted("t/{at:yyyy}-{at:MM}.csv"));
        write("first/a.csv", "id,v", "1,a");
        write("t/2023-11.csv", HEADER, "U,1,1,b", "U,2,2,b");
        refresh();

        assertThat(admin.get(page).expect(200).html())
                .contains(
                        ">Months<", "November 2023: 2 changes", "February 2024: No files", "April 2024: Not processed")
                .doesNotContain("2022", "Earlier");
    }

    @Test
    void dailyFoldersHaveACellForEachDay() {
        define("input: {type: 'hourly', root: 't', format: 'csv', period: 'day'}");
        full("a.csv", "1,a,");
        upserts("2022/12/31", "a.csv", "2,b,2022-12-31");
        upserts("2024/2/29", "a.csv", "3,c,2024-02-29");
        skip(upserts("2024/3/2", "a.csv", "bad"));
        upserts("2024/3/10", "a.csv", "4,d,2024-03-10");
        refresh("mode: 'full', tables: ['t'], processIncrementalFrom: '2022-12-31T15:00'");

        Visitor.Page calendar = admin.get(page).expect(200);
        assertThat(calendar.html())
                .contains(
                        "2024-02-29: 1 upsert, 0 deletes",
                        "2024-03-02: 1 file skipped",
                        "2024-03-09: Gap",
                        "2024-03-10: Not processed yet",
                        "?until=2023-03-31\">Earlier");
        assertThat(calendar.text()).contains("Daily folders", "1 file had to wait", "a day that had not ended");
        assertThat(admin.get(page + "?until=2023-03-31").html())
                .contains("2022-12-30: Before cutoff", "2022-12-31, the cutoff: 1 upsert", "?until=2024-03-01\">Later")
                .doesNotContain("Earlier");
        assertThat(lookUp("3")).contains("Day folder 2024-02-29");
    }

    @Test
    void snapshotsSayWhatWaitsAndWhatIsGone() throws IOException {
        define(
                "input: {type: 'snapshots', format: 'csv', pattern: 't/{day:yyyy}{day:MM}{day:dd}/{*}.csv', readyMarker: 'DONE', settle: 'PT90M'}");
        Path held = write("t/20240308/a.csv", "id,v,ts", "1,a,");
        write("t/20240308/DONE", "");
        refresh();
        write("t/20240309/a.csv", "id,v,ts", "1,b,");
        Files.delete(held);
        String waited = start("");
        result(waited, "SUCCEEDED");

        assertThat(admin.get(page).expect(200).text())
                .contains("1 file had to wait", "once DONE lies in it", "left alone for 1 h 30 min", "whole snapshot")
                .contains("SNAPSHOT_MISSING", "What to do: Put the files back")
                .doesNotContain("Cutoff", "hour");
        assertThat(admin.get("/console/refreshes/" + waited).text()).contains("once DONE lies in it");
        assertThat(admin.get("/console" + source).text()).contains("1 file waiting");
        assertThat(lookUp("1")).contains("Present", "t/20240308/a.csv").doesNotContain("folder 2024", "Last updated");
    }

    @Test
    void synapseLinkShowsItsTimeFoldersAndVersions() throws IOException {
        TestInput link = TestInput.of(InputType.SYNAPSE_LINK, lake, "t");
        link.put("first", "1=a");
        link.put("next", "1=b", "2=c");
        String bad = link.put("bad", "x=y");
        define(link.fields());
        skip(lake.resolve(bad));
        refresh();

        assertThat(admin.get(page).expect(200).html())
                .contains("2024-01-01 00:00 UTC: 3 changes and 0 bad rows in 2 files; 1 file skipped");
        assertThat(lookUp("1")).contains("Ranked by versionnumber 2", "Date in the path 2024-01-01 00:15 UTC");
    }

    private void skip(Path file) {
        api.post(table + "/skipped-files", "{relativePath: '%s'}".formatted(lake.relativize(file)))
                .expect(201);
    }

    private String lookUp(String key) {
        return admin.post(page + "/key", "key", key).expect(200).text();
    }
}
