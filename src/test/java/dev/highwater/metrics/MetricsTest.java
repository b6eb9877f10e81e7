package dev.highwater.metrics;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;

class MetricsTest extends ServiceTest {

    @Autowired
    private Sampling sampling;

    @BeforeEach
    void writeRows() {
        full("a.csv", "1,one,2024-01-01T00:00:00Z", "2,two,2024-01-01T00:00:00Z", "3,three,2024-01-01T00:00:00Z");
    }

    @Test
    void countsWhatRefreshesDidAndNotWhatDryRunsWouldHave() {
        define("");
        refresh();
        upserts(
                "2024/03/10/07",
                "a.csv",
                "1,new,2024-02-01T00:00:00Z",
                "2,new,2024-02-01T00:00:00Z",
                "4,four,2024-02-01T00:00:00Z");
        deletes("2024/03/10/07", "a.csv", "3,2024-02-01T00:00:00Z");
        refresh("dryRun: true");
        refresh();
        upserts("2024/03/10/07", "b.csv", "x,bad,2024-02-01T00:00:00Z");
        failure("BAD_ROW", "");

        Map<String, Double> series = once("refresh_failures_total{code=BAD_ROW}", 1);

        assertThat(series)
                .containsEntry("refreshes_total{status=SUCCEEDED}", 2.0)
                .containsEntry("refreshes_total{status=FAILED}", 1.0)
                .containsEntry("refreshes_total{status=CANCELED}", 0.0)
                .containsEntry("refresh_duration_seconds_count", 3.0)
                .containsEntry("rows_read_total", 7.0)
                .containsEntry("rows_changed_total{change=inserted}", 4.0)
                .containsEntry("rows_changed_total{change=updated}", 2.0)
                .containsEntry("rows_changed_total{change=deleted}", 1.0)
                .containsEntry("table_rows", 3.0)
                .containsEntry("table_failed", 1.0);
        assertThat(series.get("refresh_duration_seconds_sum")).isPositive();
    }

    @Test
    void countsQuarantinedRowsFailedChecksAndWhatAVerifyFinds() {
        full("b.csv", "4,four,2024-01-01T00:00:00Z", "x,bad,2024-01-01T00:00:00Z");
        define(
                "onBadRow: 'quarantine', maxBadPercent: 50, checks: [{name: 'small', column: 'id', op: 'lt', value: 3, severity: 'warn'}]");
        refresh();
        sql("delete from $t where id < 3");
        refresh("mode: 'verify'");

        assertThat(once("verify_wrong_rows_total", 2))
                .containsEntry("rows_quarantined_total", 1.0)
                .containsEntry("check_failures_total{check=small,severity=warn}", 2.0)
                .containsEntry("refreshes_total{status=SUCCEEDED}", 1.0);
    }

    @Test
    void aWarningShowsForAsLongAsItStands() throws IOException {
        Path old = upserts("2024/02/01/00", "u.csv", "1,old,2024-02-01");
        upserts("2024/03/10/05", "u.csv", "2,new,2024-03-01");
        define("");
        refresh();
        Files.move(old, lake.resolve("expired"));
        upserts("2024/03/10/05", "u.csv");
        refresh();
        refresh();
        assertThat(own())
                .containsEntry("table_warning{code=HISTORY_MISSING}", 1.0)
                .containsEntry("table_keys_in_doubt", 1.0);

        Files.move(lake.resolve("expired"), old);
        refresh();

        assertThat(own())
                .containsEntry("table_warning{code=HISTORY_MISSING}", 0.0)
                .containsEntry("table_keys_in_doubt", 0.0);
    }

    @Test
    void lagAndStalenessGrowWithTheClock() throws IOException {
        Files.setLastModifiedTime(lake.resolve("t/FullData/a.csv"), FileTime.from(clock.instant()));
        define("staleAfter: 'PT2H'");
        assertThat(own()).containsEntry("table_lag_seconds", Double.NaN).containsEntry("table_rows", 0.0);
        refresh();
        assertThat(own()).containsEntry("table_lag_seconds", 900.0).containsEntry("table_stale", 0.0);

        clock.set("2024-03-10T11:15:00Z");
        assertThat(own()).containsEntry("table_lag_seconds", 11_700.0).containsEntry("table_stale", 1.0);

        refresh();
        api.post(table + "/pause", null);
        assertThat(own())
                .containsEntry("table_lag_seconds", 900.0)
                .containsEntry("table_success_age_seconds", 0.0)
                .containsEntry("table_file_age_seconds", 10_800.0)
                .containsEntry("table_paused", 1.0);
    }

    @Test
    void aTableWithoutHoursLagsByTheTimeSinceItsLastSuccess() {
        define("input: {type: 'fileset', pattern: 't/FullData/{*}.csv', format: 'csv'}");
        refresh();
        clock.set("2024-03-10T08:20:00Z");

        assertThat(own()).containsEntry("table_lag_seconds", 300.0);
    }

    @Test
    void showsTheQueue() throws SQLException {
        define("");
        Map<String, Double> before = all();
        String last;
        try (OpenTransaction held = holdCommits()) {
            start("");
            start("");
            last = start("");
            held.awaitWaiter();
            clock.set("2024-03-10T08:16:00Z");

            Map<String, Double> during = all();

            assertThat(during.get("highwater_queue_depth") - before.get("highwater_queue_depth"))
                    .isEqualTo(2);
            assertThat(during.get("highwater_queue_running")).isPositive();
            assertThat(during.get("highwater_queue_oldest_seconds")).isGreaterThanOrEqualTo(60);
        }
        result(last, "SUCCEEDED");
    }

    @Test
    void undeliveredWebhooksAreCountedAndWhatIsDeletedLeavesNoSeries() {
        addWebhookThatCannotBeSigned();
        define("");
        refresh();
        assertThat(once("webhooks_undelivered{status=PENDING}", 1))
                .containsEntry("webhooks_undelivered{status=FAILED}", 0.0);
        once("refreshes_total{status=SUCCEEDED}", 1);

        api.delete(table + "?dropData=true").expect(204);
        assertThat(own())
                .containsOnlyKeys("webhooks_undelivered{status=PENDING}", "webhooks_undelivered{status=FAILED}");

        define("");
        assertThat(own()).containsEntry("refreshes_total{status=SUCCEEDED}", 0.0);

        api.delete(table).expect(204);
        api.delete(source).expect(204);
        assertThat(own()).isEmpty();
    }

    @Test
    void theAlertRulesAndTheManualNameMetricsThatExistAndTheManualNamesThemAll() throws IOException {
        addWebhookThatCannotBeSigned();
        write("t/FullData/notes.txt", "a file to be warned of");
        define("checks: [{name: 'given', column: 'v', op: 'notNull'}]");
        refresh();
        upserts("2024/03/10/07", "b.csv", "x,bad,2024-01-01T00:00:00Z");
        failure("BAD_ROW", "");
        once("refresh_failures_total{code=BAD_ROW}", 1);

        List<String> scraped =
                names(String.join("\n", all().keySet()).replaceAll("\\{.*|_(bucket|count|sum|max)\\b.*", ""));

        assertThat(names(Files.readString(Path.of("docs/alerts.yml"))))
                .isNotEmpty()
                .isSubsetOf(scraped);
        assertThat(names(Files.readString(Path.of("docs/monitoring.md")))).hasSameElementsAs(scraped);
    }

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void aPlainLogLineNamesItsRefresh(CapturedOutput output) {
        try (MDC.MDCCloseable within = MDC.putCloseable("refreshId", "the-id")) {
            LoggerFactory.getLogger(MetricsTest.class).info("Within a refresh");
        }
        LoggerFactory.getLogger(MetricsTest.class).info("Outside");

        assertThat(output.getOut()).containsPattern("\\[the-id] .*: Within a refresh");
        assertThat(output.getOut().lines().filter(line -> line.endsWith("Outside")))
                .singleElement()
                .asString()
                .doesNotContain("the-id", "[]");
    }

    /** Its deliveries stay pending without a request being made. */
    private void addWebhookThatCannotBeSigned() {
        api.put(
                        source,
                        sourceDefinition("webhooks: [{url: 'http://127.0.0.1:%d/%s', secret: 'a secret in plain text'}]"
                                .formatted(api.port(), schema)))
                .expect(200);
        sql("update highwater.webhook set sealed_secret = 'damaged' where url like '%/" + schema + "'");
    }

    private Map<String, Double> all() {
        sampling.sample();
        return Scrape.of(api);
    }

    /** The series of this test's source, without the prefix, the quotes and the labels of source and table. */
    private Map<String, Double> own() {
        String label = "source=\"" + schema + "\"";
        return all().entrySet().stream()
                .filter(series -> series.getKey().contains(label))
                .collect(toMap(
                        series -> series.getKey()
                                .replaceAll("^highwater_|(source|table)=\"\\w+\"|\"", "")
                                .replaceAll("(?<=\\{),+|,+(?=})", "")
                                .replaceAll(",+", ",")
                                .replace("{}", ""),
                        Map.Entry::getValue));
    }

    /** A job is counted just after its end shows. */
    private Map<String, Double> once(String series, double value) {
        Waiting.until(this::own, found -> Double.valueOf(value).equals(found.get(series)));
        return own();
    }

    private static List<String> names(String text) {
        return Pattern.compile("highwater_[a-z_]+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
    }
}
