package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.web.util.HtmlUtils;

/** The pages that show a table's history and its change feed. */
class PastPagesTest extends ServiceTest {

    private static final String BOTH = "history: {enabled: true}, changeFeed: {enabled: true, retention: 'P1D'}";

    private Visitor visitor;
    private String page;

    @BeforeEach
    void signIn() {
        visitor = Visitor.signedIn(api.port(), Api.TOKEN);
        page = "/console" + table;
    }

    @Test
    void aKeysTimeLineSaysWhatChangedAndWhenItWasGone() {
        define(BOTH);
        full("a.csv", "1,<b>a</b>,");
        upserts("2024/03/10/02", "u.csv", "1,,2024-03-10T02:00:00Z");
        deletes("2024/03/10/04", "d.csv", "1,2024-03-10T04:00:00Z");
        upserts("2024/03/10/05", "u.csv", "1,c,2024-03-10T05:00:00Z");
        deletes("2024/03/10/05", "d.csv", "1,2024-03-10T05:20:00Z");
        refresh();

        assertThat(visitor.post(page + "/key", "key", "1").expect(200).text())
                .containsSubsequence(
                        "3 versions, newest first",
                        "2024-03-10 05:20:00 UTC until now Deleted",
                        "2024-03-10 05:00:00 UTC for 20 min Inserted again id 1 v c ts",
                        "2024-03-10 04:00:00 UTC for 1 h Deleted",
                        "2024-03-10 02:00:00 UTC for 2 h Changed v <b>a</b> → null t/IncrementalData/2024/03/10/02",
                        "From the start First version id 1 v <b>a</b> ts null t/FullData/a.csv")
                .doesNotContain("Present version");
        assertThat(visitor.post(page + "/key", "key", "2").text()).contains("no version of this key");
    }

    @Test
    void aTimeLineSaysThatItIsCutAndThatAChangeChangedNothing() {
        define("""
                input: {type: 'changes', pattern: 't/{*}.csv', format: 'csv'}, lastUpdated: null,
                history: {enabled: true, timeField: {field: 'at', datePattern: 'epochSeconds'}}""");
        write(
                "t/a.csv",
                IntStream.rangeClosed(0, 1003)
                        .mapToObj(i -> i == 0 ? "id,v,ts,at" : "1,same,," + i)
                        .toArray(String[]::new));
        refresh();

        assertThat(visitor.post(page + "/key", "key", "1").expect(200).text())
                .containsSubsequence(
                        "1,000 versions, newest first. 3 more",
                        "Repeated Present version Nothing but its time is new",
                        "1970-01-01 00:00:04 UTC for 1.0 s Oldest shown id 1 v same")
                .doesNotContain("First version");
    }

    @Test
    void theNextPageStaysAtItsTimeAndInItsCommit() {
        define(BOTH);
        full("a.csv", many("old", "2024-01-01"));
        refresh();
        upserts("2024/03/10/06", "u.csv", many("middle", "2024-03-09"));
        refresh();
        upserts("2024/03/10/07", "u.csv", many("latest", "2024-03-10"));
        refresh();

        assertThat(secondPage("/rows", "?asOf=2024-02-01T01:00%2B01:00"))
                .contains("Rows as of 2024-02-01 00:00:00 UTC", "51 old")
                .doesNotContain("50 old", "latest");
        assertThat(secondPage("/changes", "?commit=1"))
                .contains("Commit 1")
                .containsOnlyOnce("middle")
                .doesNotContain("latest", "Next page");
        assertThat(visitor.get(page + "/changes").text()).contains("Commit 2", "latest");
        assertThat(visitor.get(page + "/rows?asOf=soon").expect(422).text()).contains("“As of (UTC)” is not a date");
    }

    @Test
    void aRefreshLeadsToItsRowsUntilTheyArePruned() {
        define(BOTH);
        full("a.csv", "1,a,");
        assertThat(pageOfRefresh("")).doesNotContain("/changes");
        assertThat(visitor.get(page + "/changes").text()).contains("No changes yet");
        upserts("2024/03/10/07", "u.csv", "1,b,2024-03-10");
        assertThat(pageOfRefresh("dryRun: true")).doesNotContain("/changes");
        assertThat(pageOfRefresh("")).contains(page + "/changes?commit=1");
        assertThat(pageOfRefresh("")).doesNotContain("/changes");
        assertThat(visitor.get(page + "/changes?commit=1").text()).contains("Update 1 b");

        clock.set("2024-03-12T08:15:00Z");
        upserts("2024/03/12/07", "u.csv", "1,c,2024-03-12");
        refresh();
        signIn();

        assertThat(visitor.get(page + "/changes?commit=1").text()).contains("not in the feed", "for 1 day");
        assertThat(visitor.get(page + "/changes?commit=3").text()).contains("No such commit");
        visitor.get(page + "/changes?commit=-1").expect(400);
    }

    @Test
    void deletingNamesWhatWouldBeDroppedAlsoIfItIsOff() {
        define(BOTH);
        full("a.csv", "1,a,");
        refresh();
        api.put(table, definition("")).expect(200);

        assertThat(visitor.get(page + "/delete").text())
                .contains("%1$s.t_changes and %1$s.t_history".formatted(schema));
        assertThat(visitor.get(page + "/changes?commit=1").text()).contains("No change feed");
        assertThat(visitor.get(page + "/rows").text()).doesNotContain("As of", "t_history");
    }

    private String pageOfRefresh(String fields) {
        String id = start(fields);
        result(id, "SUCCEEDED");
        return visitor.get("/console/refreshes/" + id).expect(200).html();
    }

    private String secondPage(String tab, String query) {
        String first = visitor.get(page + tab + query).expect(200).html();
        String next = first.replaceFirst("(?s).*id=\"more\" href=\"([^\"]*)\".*", "$1");
        return visitor.get(page + tab + HtmlUtils.htmlUnescape(next))
                .expect(200)
                .text();
    }

    /** One more than a page holds. */
    private static String[] many(String value, String time) {
        return IntStream.rangeClosed(1, 51)
                .mapToObj(id -> id + "," + value + "," + time)
                .toArray(String[]::new);
    }
}
