package dev.highwater.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Guard;
import dev.highwater.testing.ServiceTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What the pages say of files that were not read, and the buttons that take a refresh up again. */
class RemediesTest extends ServiceTest {

    private static final String EVERY_GUARD =
            Guard.ON_FILES.stream().map(guard -> "'" + guard + "'").collect(joining(", ", "allow: [", "]"));

    private Visitor admin;
    private String page;

    @BeforeEach
    void load() {
        admin = Visitor.signedIn(api.port(), api.token());
        page = "/console" + table;
        full("a.csv", "1,a,2024-03-01");
        define("");
        refresh();
    }

    @Test
    void theButtonOfAPageThatStayedOpenDoesNotSkipAMendedFile() {
        upserts("2024/03/10/05", "u.csv", "two,b,2024-03-02");
        String skip = button(ended("", "FAILED"), "/skip");
        upserts("2024/03/10/05", "u.csv", "2,b,2024-03-02");
        refresh();

        assertThat(admin.get(admin.post(skip).redirect()).text()).contains("u.csv was not skipped");
        assertThat(api.get(table + "/skipped-files").path("items")).isEmpty();
    }

    @Test
    void aSkippedFileIsNeitherAGapNorGone() {
        upserts("2024/03/10/06", "applied.csv", "3,c,2024-03-02");
        refresh();
        upserts("2024/03/09/05", "u.csv", "two,b,2024-03-02");
        api.post(table + "/skipped-files", "{relativePath: 't/IncrementalData/2024/03/10/06/Upserts/applied.csv'}")
                .expect(201);

        awaitSuccess(admin.post(button(ended("", "FAILED"), "/skip")).redirect());

        assertThat(admin.get(page).html())
                .contains(
                        "2024-03-09 05:00 UTC: 1 file skipped\"",
                        "2024-03-09 06:00 UTC: Gap\"",
                        "in 1 file; 1 file skipped\"");
        assertThat(admin.get(page + "/files").text())
                .contains("applied.csv Skipped since")
                .doesNotContain("Has left the lake");
    }

    @Test
    void aFileInTheOpenHourIsSaidToWait() {
        assertThat(admin.get(ended("", "SUCCEEDED")).text()).contains("nothing new to read");
        upserts("2024/03/10/08", "u.csv", "2,b,2024-03-02");
        deletes("2024/03/11/00", "d.csv", "1,2024-03-02");
        upserts("2024/03/10/08", "_temporary/half.csv", "3,c");
        upserts("2024/03/10/08", "notes.txt", "no table");

        JsonNode result = refresh();
        assertThat(result.path("filesWaiting").intValue()).isEqualTo(2);
        assertThat(warnings(result)).isEmpty();
        assertThat(admin.get(ended("", "SUCCEEDED")).text())
                .contains("2 files had to wait", "an hour that had not ended")
                .doesNotContain("nothing new");

        full("a.csv", "5,e,2024-03-01");
        assertThat(effect(refresh("mode: 'full', tables: ['t']")))
                .as("a writer in the open hour does not make the source incomplete")
                .containsExactly(1, 0, 1);
        clock.set("2024-03-10T09:00:00Z");
        assertThat(refresh().path("filesWaiting").intValue()).isEqualTo(1);
        assertThat(rows()).containsExactly("2=b", "5=e");
    }

    @Test
    void theRealRunLiftsTheGuardsOfItsDryRun() {
        write("t/FullData/a.csv", "id,v,ts");
        String dry = ended("mode: 'full', tables: ['t'], dryRun: true, " + EVERY_GUARD, "SUCCEEDED");
        assertThat(admin.get(dry).text()).contains("Guards lifted EMPTY_SOURCE");
        assertThat(rows()).hasSize(1);

        String real = admin.post(button(dry, "/run")).redirect();
        awaitSuccess(real);

        assertThat(rows()).isEmpty();
        assertThat(api.get(real.replace("/console", "")).path("allow")).hasSameSizeAs(Guard.ON_FILES);
        admin.post(real + "/run").expect(400);
    }

    @Test
    void theFormOfARecomputeKeepsGuardsLiftedUntilTheRealRunHasSucceeded() {
        String recompute =
                "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'v', op: 'eq', value: 'secret'}]}, "
                        + EVERY_GUARD;
        String dry = ended(recompute + ", dryRun: true", "SUCCEEDED");
        String real = ended(recompute, "SUCCEEDED");

        assertThat(formOf(dry))
                .contains(Guard.ON_FILES.stream()
                        .map("value=\"%s\" checked"::formatted)
                        .toList());
        assertThat(formOf(real)).contains("EMPTY_SOURCE").doesNotContain(" checked");
        Visitor withoutData = Visitor.signedIn(
                api.port(),
                api.withToken("name: 'job', scopes: ['status', 'refresh']").token());
        assertThat(withoutData.get(dry).expect(200).html()).doesNotContain("secret");
    }

    @Test
    void aKeyIsTracedToItsBadRow() {
        api.put(table, definition("onBadRow: 'quarantine', maxBadPercent: 50")).expect(200);
        upserts("2024/03/10/05", "u.csv", "1,<b>,never", "2,b,2024-03-02");
        refresh();

        assertThat(admin.post(page + "/key", "key", "1").text())
                .contains("Present", "In quarantine", "u.csv Line 2, column ts", "1,<b>,never");
    }

    /** Runs a refresh, and gives the address of its page. */
    private String ended(String fields, String status) {
        String id = start(fields);
        result(id, status);
        return "/console/refreshes/" + id;
    }

    private void awaitSuccess(String refreshPage) {
        result(refreshPage.replace("/console/refreshes/", ""), "SUCCEEDED");
    }

    private String formOf(String refreshPage) {
        return admin.get(page + "/partitions?again=" + refreshPage.replace("/console/refreshes/", ""))
                .html();
    }

    private String button(String onPage, String route) {
        return admin.get(onPage).button(route);
    }
}
