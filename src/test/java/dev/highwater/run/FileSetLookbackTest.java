package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** The source looks back 48 hours from the last full listing, which is on March 10. */
class FileSetLookbackTest extends ServiceTest {

    private static final String KEYLESS = ", primaryKey: null, lastUpdated: null";
    private static final String FOLDERS = "t/{at:yyyy}-{at:MM}-{at:dd}/{*}.csv";
    private static final String NEXT_HOUR = "2024-03-10T09:05:00Z";
    private static final String HOUR_AFTER = "2024-03-10T10:05:00Z";

    @ParameterizedTest
    @ValueSource(strings = {"/", "_"})
    void olderDatesAreListedOnceADay(String afterDate) throws IOException {
        Path old = file("2024-01-01" + afterDate + "a", "1,old");
        file("2024-03-08" + afterDate + "a", "2,edge");
        loadAndSchedule(input(FOLDERS.replace("}/{", "}" + afterDate + "{"), "onRemoved: 'delete'") + KEYLESS);

        file("2024-03-08" + afterDate + "b", "3,within");
        file("2024-03-07" + afterDate + "b", "4,beyond");
        file("2025-01-01" + afterDate + "b", "5,ahead");
        Files.delete(old);
        awaitScheduled(NEXT_HOUR);
        assertThat(rows()).containsExactly("1=old", "2=edge", "3=within", "5=ahead");

        awaitScheduled("2024-03-11T09:05:00Z");
        assertThat(rows()).containsExactly("2=edge", "3=within", "4=beyond", "5=ahead");
        assertThat(verification()).containsOnly(0);
    }

    @Test
    void aRecentFileThatGoesGivesWayToAnOldOne() throws IOException {
        file("2024-01-01/a", "1,old");
        Path recent = file("2024-03-09/a", "1,recent");
        loadAndSchedule(input(FOLDERS, "onRemoved: 'delete'"));
        assertThat(rows()).containsExactly("1=recent");

        Files.delete(recent);
        awaitScheduled(NEXT_HOUR);

        assertThat(rows()).containsExactly("1=old");
    }

    @Test
    void turningItOnChangesNoRowAndNoTie() {
        String dayFirst = "t/{at:dd}-{at:MM}-{at:yyyy}/{*}.csv";
        file("31-01-2024/a", "1,greater path");
        loadAndSchedule(input(dayFirst, "lookback: false"));
        api.put(table, definition(input(dayFirst, ""))).expect(200);
        awaitScheduled(NEXT_HOUR);

        file("09-03-2024/a", "1,later date", "2,new");
        file("01-01-2024/a", "3,beyond");
        awaitScheduled(HOUR_AFTER);
        assertThat(rows()).containsExactly("1=greater path", "2=new");

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
    }

    @Test
    void aPatternThatReadsTheDatesOtherwiseDatesTheFilesAnew() {
        file("2024-10-03/a", "1,a");
        file("2024-03-09/a", "2,b");
        loadAndSchedule(input("t/{at:yyyy}-{at:dd}-{at:MM}/{*}.csv", "") + KEYLESS);
        file("2024-03-01/a", "3,c");
        refresh();

        editAndRefresh(input(FOLDERS, "") + KEYLESS);
        awaitScheduled(NEXT_HOUR);

        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
        assertThat(query("""
                select concat(path, ' ', cast(path_date at time zone 'UTC' as date)) from highwater.ledger
                where path like 't/2024-__-__/a.csv' and table_id = (select max(id) from highwater.lake_table) order by 1"""))
                .containsExactly(
                        "t/2024-03-01/a.csv 2024-03-01",
                        "t/2024-03-09/a.csv 2024-03-09",
                        "t/2024-10-03/a.csv 2024-10-03");
    }

    @Test
    void anOldFileThatWaitsIsReadOnceItIsReady() {
        file("2024-02-01/a", "1,waited");
        loadAndSchedule(input(FOLDERS, "readyMarker: '_SUCCESS'") + KEYLESS);
        awaitScheduled(NEXT_HOUR);

        write("t/2024-02-01/_SUCCESS");
        awaitScheduled(HOUR_AFTER);

        assertThat(rows()).containsExactly("1=waited");
    }

    @Test
    void aRecentFolderThatGoesIsNotAwaitedThoughOnlyOldOnesShowWhereMarkersLie() throws IOException {
        file("2024-01-01/a", "1,old");
        write("t/2024-01-01/_SUCCESS");
        Path recent = file("2024-03-09/a", "2,recent");
        write("t/2024-03-09/_SUCCESS");
        loadAndSchedule(input(FOLDERS, "readyMarker: '_SUCCESS', onRemoved: 'delete'") + KEYLESS);
        FileSystemUtils.deleteRecursively(recent.getParent());

        awaitScheduled(NEXT_HOUR);

        assertThat(rows()).containsExactly("1=old");
    }

    @Test
    void anAppliedFileWhoseDateDoesNotExistStopsNoEdit() {
        file("2024-03-09/a", "1,a");
        write("t/2024-03-09/_SUCCESS");
        file("2024-02-30/a", "2,no date");
        loadAndSchedule("input: {type: 'fileset', format: 'csv', pattern: 't/{*}/{*}.csv'}" + KEYLESS);

        String edit =
                input(FOLDERS, "readyMarker: '_SUCCESS'") + KEYLESS + ", fullRefresh: {allow: ['INCOMPLETE_SOURCE']}";
        JsonNode result = result(
                api.put(table, definition(edit)).expect(200).path("refreshId").stringValue(), "SUCCEEDED");

        assertThat(warnings(result)).contains("FILE_IGNORED");
        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void itNeedsADate() {
        assertThat(api.put(table, definition(input("t/{*}.csv", ""))).problem(400, "INVALID_REQUEST"))
                .containsExactly("input.lookback");
    }

    private static String input(String pattern, String more) {
        return "input: {type: 'fileset', format: 'csv', pattern: '%s', lookback: true%s}"
                .formatted(pattern, more.isEmpty() ? "" : ", " + more);
    }

    private void loadAndSchedule(String fields) {
        define(fields);
        refresh();
        api.put(source, sourceDefinition("schedule: {}")).expect(200);
    }

    private Path file(String name, String... rows) {
        return write("t/" + name + ".csv", "id,v,ts", String.join(",2024-01-01\n", rows) + ",2024-01-01");
    }
}
