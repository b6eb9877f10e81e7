package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor.Page;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What the pages show and do, as far as that can be told without a browser. */
class PagesTest extends ServiceTest {

    private static final String MARKUP = "<img src=x onerror=alert(1)>[[${7*7}]]__${7*7}__'&amp;";

    private Visitor admin;
    private String page;

    @BeforeEach
    void signIn() {
        admin = Visitor.signedIn(
                api.port(),
                api.withToken("name: 'ada', scopes: ['admin'], sources: ['%s']".formatted(schema))
                        .token());
        page = "/console" + table;
    }

    @Test
    void aSourceShowsItsStatusFreshnessRowsAndNextRefresh() {
        assertThat(admin.get("/").text()).contains(schema + " 0 tables Not started Never Not scheduled 0");
        define("");
        full("a.csv", "1,a,", "2,b,");
        refresh();
        api.put(source, sourceDefinition("schedule: {enabled: true}")).expect(200);
        clock.set("2024-03-10T08:45:00Z");

        assertThat(admin.get("/").text())
                .contains(
                        schema + " 1 table Succeeded 30 min ago 2024-03-10 08:15 UTC in 20 min 2024-03-10 09:05 UTC 2");
        assertThat(admin.get("/console" + source).text()).contains("Incremental refresh t · admin Succeeded");
    }

    @Test
    void aRunningRefreshHasAProgressBarAndCanBeCanceled() throws SQLException {
        define("");
        full("a.csv", "1,a,");
        String id;
        try (OpenTransaction held = holdCommits()) {
            id = idOf(admin.post("/console" + source + "/refreshes?mode=INCREMENTAL")
                    .redirect());
            Page sources =
                    Waiting.until(() -> admin.get("/"), shown -> shown.text().contains("1 of 1 file"));
            assertThat(sources.html()).contains("<progress max=\"100\" value=\"100\"", "every 1s");
            admin.post("/console/refreshes/" + id + "/cancel").expect(302);
            result(id, "CANCELED");
        }

        Page ended =
                admin.get(admin.post("/console/refreshes/" + id + "/cancel").redirect());
        assertThat(ended.text()).contains("had already ended", "Canceled by ada");
        assertThat(ended.html()).doesNotContain("<progress", "hx-trigger");
    }

    @Test
    void theCalendarTellsChangesFromGapsAndFromWhatTheCutoffIgnores() {
        define("");
        full("a.csv", "1,a,");
        upserts("2024/02/01/02", "a.csv", "2,b,2024-02-01");
        upserts("2024/03/10/05", "a.csv", "3,c,2024-03-10", "4,d,2024-03-10");
        deletes("2024/03/10/05", "a.csv", "1,2024-03-10");
        refresh("mode: 'full', tables: ['t'], processIncrementalFrom: '2024-02-01T02:00'");

        assertThat(admin.get(page).expect(200).html())
                .contains(
                        "2024-03-10 05:00 UTC: 2 upserts, 1 delete and 0 bad rows in 2 files",
                        "2024-03-10 07:00 UTC: Gap",
                        "2024-03-10 08:00 UTC: Not processed yet",
                        "?until=2024-02-25\">Earlier",
                        "2024-02-01: 1 change");
        assertThat(admin.get(page + "?until=2024-02-03").html())
                .contains("2024-02-01 01:00 UTC: Before cutoff", "2024-02-01 02:00 UTC, the cutoff: 1 upsert", "Later")
                .doesNotContain("Earlier");
        assertThat(admin.get(page + "?until=soon").expect(400).text()).contains("until is not a date");
    }

    @Test
    void fileNamesAndValuesStayText() {
        define("onBadRow: 'quarantine', maxBadPercent: 50");
        full(MARKUP + ".csv", "1," + MARKUP + ",", MARKUP + ",bad,");
        write("t/FullData/" + MARKUP + ".txt", "ignored");
        String loaded = start("");
        result(loaded, "SUCCEEDED");
        String file = "t/IncrementalData/2024/03/10/07/Upserts/" + MARKUP + ".csv";
        write(file, "id,v,ts", MARKUP + ",v,2024-03-10");
        String failed = start("");
        result(failed, "FAILED");

        List<Page> pages = new ArrayList<>(List.of(
                admin.get("/console/refreshes/" + loaded),
                admin.get("/console/refreshes/" + failed),
                admin.post(page + "/key", "key", "1"),
                admin.post(
                        page + "/partitions",
                        "scope.where[0].column",
                        "id",
                        "scope.where[0].op",
                        "EQ",
                        "scope.where[0].value",
                        MARKUP),
                admin.get(admin.post(page + "/skip", "relativePath", file, "refresh", "false")
                        .redirect())));
        Stream.of("", "/rows", "/bad-rows").forEach(tab -> pages.add(admin.get(page + tab)));

        assertThat(pages).allSatisfy(shown -> {
            assertThat(shown.text()).contains(MARKUP);
            assertThat(shown.html()).doesNotContain("<img src=x").endsWith("</html>\n");
        });
        assertThat(admin.get(page + "/rows").text()).contains("1 " + MARKUP + " null");
    }

    @Test
    void aRefusedRecomputeKeepsWhatWasTypedAndDropsNoCondition() {
        define("partitionBy: {column: 'ts', grain: 'day'}");

        Page refused = admin.post(
                        page + "/partitions",
                        "scope.from",
                        "yesterday",
                        "scope.where[2].op",
                        "EQ",
                        "scope.where[2].value",
                        "kept")
                .expect(422);

        assertThat(refused.text()).contains("From (UTC) is not a date", "The column is required");
        assertThat(admin.post(page + "/partitions").expect(422).text()).contains("Pick a range or set a condition");
        assertThat(refused.html()).contains("value=\"yesterday\"", "value=\"kept\"");
        admin.post(
                        page + "/partitions",
                        "scope.where[0].column",
                        "v",
                        "scope.where[0].op",
                        "EQ",
                        "scope.where[0].value",
                        "a\0")
                .expect(422);
        assertThat(api.get(source + "/refreshes").path("items")).isEmpty();
    }

    @Test
    void aGuardStopsARecomputeUntilItIsLifted() {
        define("partitionBy: {column: 'ts', grain: 'day'}");
        full("a.csv", "1,a,2024-03-01", "2,b,2024-03-02");
        refresh();
        write("t/FullData/a.csv", "id,v,ts");

        String stopped =
                admin.post(page + "/partitions", "scope.from", "2024-03-02").redirect();
        result(idOf(stopped), "FAILED");
        assertThat(admin.get(stopped).text())
                .contains("EMPTY_SOURCE", "A guard stopped", "Recompute this scope", "Review the guard")
                .doesNotContain("Skip the file", "Edit the table", "To go ahead");
        result(
                idOf(admin.post(page + "/partitions", "scope.from", "2024-03-02", "allow", "EMPTY_SOURCE")
                        .redirect()),
                "SUCCEEDED");

        assertThat(rows()).containsExactly("1=a");
    }

    @Test
    void anOldFailureDoesNotOfferToSkipAFileThatHasBeenMended() {
        define("");
        full("a.csv", "one,a,");
        String id = start("");
        result(id, "FAILED");
        assertThat(admin.get("/console/refreshes/" + id).text()).contains("Skip the file");

        full("a.csv", "1,a,");
        refresh();

        assertThat(admin.get("/console/refreshes/" + id).text())
                .contains("another refresh since")
                .doesNotContain("Skip the file");
    }

    @Test
    void aFileSetShowsValuesOfEveryKindAsTheyWereWritten() {
        define("""
                input: {type: 'fileset', pattern: '{*}.csv', format: 'csv'}, primaryKey: null, lastUpdated: null,
                columns: [{name: 'n', type: 'decimal'}, {name: 'j', type: 'json'}, {name: 'b', type: 'boolean'}, {name: 'd', type: 'date'}]""");
        write("a.csv", "n,j,b,d", "12345678901234567890.10,[1.50],false,2024-03-01");
        refresh();

        assertThat(admin.get(page).expect(200).text())
                .contains("File set", "Incremental refresh")
                .doesNotContain("Look up a key", "Hours");
        assertThat(admin.get(page + "/rows").text()).contains("12345678901234567890.10 [1.50] false 2024-03-01");
    }

    @Test
    void anEarlierRecomputeFillsTheFormOnlyIfItMeansTheSame() {
        define("");
        full("a.csv", "1,a,");
        refresh();
        String recompute = "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'v', op: 'in', value: %s}]}";

        assertThat(admin.get(page + "/partitions?again=" + start(recompute.formatted("['a', 'b']")))
                        .html())
                .contains("value=\"a, b\"");
        assertThat(admin.get(page + "/partitions?again=" + start(recompute.formatted("['a, b']")))
                        .html())
                .contains("cannot hold")
                .doesNotContain("a, b\"");
    }

    @Test
    void theShownRequestDoesWhatTheFormDoes() {
        define("");
        full("a.csv", "1,it's,");
        refresh();
        sql("update $t set v = 'altered'");

        String command = admin.post(
                        page + "/partitions/request",
                        "scope.where[0].column",
                        "v",
                        "scope.where[0].op",
                        "EQ",
                        "scope.where[0].value",
                        "it's")
                .text();

        assertThat(command)
                .contains("curl -X POST 'http://127.0.0.1:%d/api/v1%s/refreshes'".formatted(api.port(), source));
        String body = command.substring(command.indexOf("-d '") + 4, command.lastIndexOf('\''))
                .replace("'\\''", "'");
        result(api.post(source + "/refreshes", body).expect(202).path("id").asString(), "SUCCEEDED");
        assertThat(rows()).containsExactly("1=it's");
    }

    @Test
    void longListsComeInPages() {
        define("");
        full(
                "a.csv",
                IntStream.rangeClosed(1, 51)
                        .mapToObj(id -> id + ",row" + id + ",")
                        .toArray(String[]::new));
        refresh();

        Page first = admin.get(page + "/rows");
        String next = first.html().replaceFirst("(?s).*href=\"(\\?cursor=[^\"]+)\".*", "$1");

        assertThat(first.text()).contains("row50 ").doesNotContain("row51");
        assertThat(admin.get(page + "/rows" + next).text())
                .contains("row51", "First page")
                .doesNotContain("row50", "Next page");
    }

    @Test
    void noLinkOfASourceOrATableLeadsNowhere() {
        define("");
        full("a.csv", "1,a,");
        refresh();
        String html = admin.get("/console" + source).html() + admin.get(page).html();

        assertThat(Pattern.compile("href=\"(/console/[^\"]+)")
                        .matcher(html)
                        .results()
                        .map(link -> link.group(1))
                        .distinct())
                .contains(page + "/edit", page + "/key")
                .allSatisfy(
                        path -> assertThat(admin.get(path).status()).as(path).isIn(200, 302));
    }

    @Test
    void pausesAndResumes() {
        define("");

        assertThat(admin.get(admin.post(page + "/pause").redirect()).text()).contains("Paused", "Resume");
        assertThat(status().path("paused").asBoolean()).isTrue();
        admin.post(page + "/resume").expect(302);
        assertThat(status().path("paused").asBoolean()).isFalse();
    }

    @Test
    void deletingTakesTheNameAndKeepsTheRowsUnlessToldOtherwise() {
        define("");
        define("name: 'u'");
        full("a.csv", "1,a,");
        api.awaitEnd(start(""));
        String sourcePage = "/console" + source;

        assertThat(admin.post(page + "/delete", "name", "u").expect(422).text()).contains("must be t");
        assertThat(admin.post(sourcePage + "/delete", "name", schema)
                        .expect(422)
                        .text())
                .contains("still has 2 tables");
        admin.post(page + "/delete", "name", "t").expect(302);
        admin.post(sourcePage + "/tables/u/delete", "name", "u", "dropData", "true")
                .expect(302);
        admin.post(sourcePage + "/delete", "name", "").expect(422);
        assertThat(admin.post(sourcePage + "/delete", "name", schema).redirect())
                .isEqualTo("/");

        assertThat(rows()).containsExactly("1=a");
        assertThat(query("select tablename from pg_tables where schemaname = '%s'".formatted(schema)))
                .containsExactly("t");
        admin.get(sourcePage).expect(404);
    }

    private static String idOf(String refreshPage) {
        return refreshPage.replace("/console/refreshes/", "");
    }
}
