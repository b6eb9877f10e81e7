package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** The cutoff and the lookback of change logs, and of daily folders. */
class DatedFilesTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String DAILY = "input: {type: 'hourly', root: 't', format: 'csv', period: 'day'}";

    @Test
    void aChangeLogIsReadAsItAppearsAndMissesAFileOfTheOpenHour() throws IOException {
        changes("t/{at:yyyy}/{at:MM}/{at:dd}/{at:HH}{at:mm}.csv", "");
        Path open = change("2024/03/10/0807", "1,a");
        change("2024/03/10/0809", "2,b");
        change("2024/03/11/0030", "3,c");

        assertThat(provenRefresh("").path("processedUntil").stringValue()).isEqualTo("2024-03-10T08:00:00Z");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");

        Files.delete(open);
        failure("HISTORY_MISSING", FULL);
    }

    @Test
    void aCutoffTakesInTheWholeDayOfAFile() {
        changes("t/{at:yyyy}-{at:MM}-{at:dd}.csv", "");
        change("2024-03-08", "1,a");
        change("2024-03-09", "2,b");
        refresh();

        JsonNode result = provenRefresh(FULL + ", processIncrementalFrom: '2024-03-09T13:00:00Z'");

        assertThat(result.path("processIncrementalFrom").stringValue()).isEqualTo("2024-03-09T00:00:00Z");
        assertThat(result.path("filesBeforeCutoff").intValue()).isOne();
        assertThat(effect(refresh())).containsOnly(0);
        assertThat(rows()).containsExactly("2=b");
    }

    @Test
    void aLogThatLosesOldFilesAndGainsNewOnesHasNotBeenReplaced() throws IOException {
        changes("t/{*}.csv", "");
        Path processed = change("1", "1,a");
        refresh();
        Files.delete(processed);
        change("2", "2,b");

        assertThat(warnings(refresh())).isEmpty();
        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @Test
    void withoutADateThereIsNoCutoff() {
        changes("t/{*}.csv", "");

        assertThat(api.post(source + "/refreshes", "{%s, processIncrementalFrom: '2024-01-01'}".formatted(FULL))
                        .expect(400)
                        .toString())
                .contains("whose pattern binds a date");
    }

    @Test
    void aScheduledRefreshLooksBackAsFarAsAFileWaits() {
        changes("t/{at:yyyy}-{at:MM}-{at:dd}/{*}.csv", ", readyMarker: '_SUCCESS'");
        change("2024-02-01/a", "1,waited");
        refresh();
        api.put(source, sourceDefinition("schedule: {}")).expect(200);
        awaitScheduled("2024-03-10T09:05:00Z");
        change("2024-01-01/a", "2,late");
        write("t/2024-01-01/_SUCCESS");
        write("t/2024-02-01/_SUCCESS");

        awaitScheduled("2024-03-10T10:05:00Z");

        assertThat(rows()).containsExactly("1=waited");
    }

    @Test
    void aDayIsReadOnceItHasEndedAndItsDeletesWithoutATimeComeLast() {
        full("a.csv", "1,a,", "2,b,");
        upserts("2024/3/9", "u.csv", "1,late,2024-03-09T23:59:59");
        deletes("2024/03/09", "d.csv", "1,");
        upserts("2024/3/10", "u.csv", "3,c,2024-03-10T01:00:00");
        define(DAILY);

        JsonNode result = provenRefresh("");

        assertThat(result.path("processedUntil").stringValue()).isEqualTo("2024-03-10T00:00:00Z");
        assertThat(result.path("filesWaiting").intValue()).isOne();
        assertThat(rows()).containsExactly("2=b");
        assertThat(api.get(table + "/explain?key=1").path("lastUpdated").stringValue())
                .isEqualTo("2024-03-09T23:59:59.999999999Z");
        assertThat(refresh(FULL + ", processIncrementalFrom: '2024-03-09T12:00:00Z'")
                        .path("filesBeforeCutoff")
                        .intValue())
                .isZero();

        clock.set("2024-03-11T00:00:00Z");
        provenRefresh("");
        assertThat(rows()).containsExactly("2=b", "3=c");
    }

    @Test
    void theLookbackOfDailyFoldersTakesInWholeDays() {
        full("a.csv", "1,a,");
        define(DAILY);
        refresh();
        api.put(source, sourceDefinition("schedule: {lookback: 'PT1H'}")).expect(200);
        upserts("2024/3/9", "u.csv", "2,within,2024-03-09");
        upserts("2024/3/8", "u.csv", "3,beyond,2024-03-08");

        awaitScheduled("2024-03-10T09:05:00Z");

        assertThat(rows()).containsExactly("1=a", "2=within");
    }

    @Test
    void discoveryTellsDailyFoldersByTheirLayout() {
        full("a.csv", "1,a,2024-01-01T00:00:00Z", "2,b,2024-01-01T01:00:00Z");
        upserts("2024/3/9", "u.csv", "1,A,2024-03-09T10:00:00Z");

        JsonNode proposed = api.post(source + "/discover", "{}").expect(200).at("/tables/0");
        api.put(table, proposed).expect(201);
        refresh();
        assertThat(rows()).containsExactly("1=A", "2=b");

        upserts("2024/03/08/01", "u.csv", "2,B,2024-03-08T01:00:00Z");
        assertThat(api.post(source + "/discover", "{}").expect(200).path("tables"))
                .isEmpty();
    }

    private void changes(String pattern, String more) {
        define("input: {type: 'changes', format: 'csv', pattern: '%s'%s}".formatted(pattern, more));
    }

    private Path change(String name, String row) {
        return write("t/" + name + ".csv", "id,v,ts", row + ",2024-01-01");
    }
}
