package dev.highwater.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the database holds of a row after its erasure. */
class TracesTest extends ErasingTest {

    private static final String BY_MONTH = "partitionBy: {column: 'ts', grain: 'month'}";

    private String secret;

    /** It takes no delivery, so all stay in the outbox. */
    private HttpServer receiver;

    @BeforeEach
    void chooseSecret() {
        secret = "private-" + schema + "-";
    }

    @AfterEach
    void stopReceiver() {
        if (receiver != null) {
            api.put(source, sourceDefinition(""));
            receiver.stop(0);
        }
    }

    @Test
    void nothingButTheFeedsOneDeleteIsLeft() throws IOException {
        String key = "key-" + schema + "-";
        subscribe();
        full(
                "a.csv",
                key + "," + secret + "first,2024-01-01",
                key + "," + secret + "twice,2024-01-02",
                "other,kept,2024-01-01");
        define("columns: [%s], %s, %s".formatted(COLUMNS.replace("integer", "string"), QUARANTINE, TRACKED));
        refresh();
        upserts(
                "2024/03/10/04",
                "u.csv",
                key + "," + secret + "second,2024-03-01",
                key + "," + secret + "beaten,2024-03-01",
                key + "," + secret + "bad,never",
                "," + key + "," + secret + "shifted,2024-03-01");
        refresh();
        refresh(recompute("column: 'v', op: 'eq', value: '%ssecond'".formatted(secret)));
        sql("update $t set v = '%sby hand' where id = '%s'".formatted(secret, key));
        assertThat(refresh("mode: 'verify'").at("/verification/sampleKeys/0").stringValue())
                .isEqualTo(key);
        sql("alter table $t add check (v not like '%refused') not valid");
        upserts("2024/03/10/05", "u.csv", key + "," + secret + "refused,2024-03-10");
        failure("CONSTRAINT_VIOLATED", "");
        sql(
                "analyze $t, $t_history, $t_changes, highwater.bad_row, highwater.job, highwater.refresh, highwater.standing_warning");
        assertThat(placesOf(secret))
                .contains(
                        "t",
                        "t_history",
                        "t_changes",
                        "statistics of t_history",
                        "highwater.bad_row",
                        "highwater.job",
                        "highwater.refresh",
                        "highwater.standing_warning");

        List<String> files = filesNamedBy(erase("'%s'".formatted(key)));
        Waiting.until(() -> api.get(source + "/deliveries").path("items").size(), announced -> announced == 6);

        assertThat(placesOf(secret)).isEmpty();
        assertThat(placesOf(key)).containsExactly("t_changes");
        assertThat(files).containsExactly("t/FullData/a.csv", "t/IncrementalData/2024/03/10/04/Upserts/u.csv");

        refresh();
        refresh(FULL);
        assertThat(placesOf(secret)).isEmpty();
        assertThat(placesOf(key)).containsExactly("t_changes");
        assertThat(rows()).containsExactly("other=kept");
    }

    @Test
    void aHistoryAndAFeedAreClearedWhenTheyAreOffAndTheirTableIsGone() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        define(TRACKED);
        refresh();
        upserts("2024/03/10/05", "u.csv", rowsOf("2024-03-10", 1, 2));
        refresh();
        api.put(table, definition("")).expect(200);

        erase("1");
        assertThat(placesOf(secret + 1)).isEmpty();

        sql("drop table $t");
        assertThat(placesOf(secret + 2)).contains("t_history", "t_changes");
        erase("2");
        assertThat(placesOf(secret)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", BY_MONTH, BY_MONTH + ", distributeBy: {column: 'id', buckets: 2}"})
    void noStatisticsKeepTheRowsOfATableThatIsEmptied(String layout) {
        full("a.csv", rowsOf("2024-01-01", 1, 2, 3, 4, 5), rowsOf("2024-02-01", 6, 7));
        define(layout.isEmpty() ? TRACKED : TRACKED + ", " + layout);
        refresh();
        sql("analyze $t, $t_history");
        assertThat(placesOf(secret)).contains("statistics of t", "statistics of t_history");

        assertThat(warnings(erase("1", "2", "3", "4", "5", "6", "7"))).isEmpty();

        assertThat(placesOf(secret)).isEmpty();
    }

    @Test
    void theStatisticsOfAPartitionThatWasEmptyAlreadyAreWarnedOf() {
        full("a.csv", rowsOf("2024-01-01", 1, 2));
        define(BY_MONTH);
        refresh();
        sql("analyze $t");
        upserts("2024/03/10/05", "u.csv", "1,moved,2024-03-10", "2,moved,2024-03-10");
        refresh();

        assertThat(warnings(erase("1"))).containsExactly("STATISTICS_KEPT");
        assertThat(placesOf(secret)).singleElement().asString().startsWith("statistics of _hw_");
    }

    private void subscribe() throws IOException {
        receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        receiver.start();
        api.put(
                        source,
                        sourceDefinition("webhooks: [{url: 'http://127.0.0.1:%d/', secret: 'whsec_%s'}]"
                                .formatted(
                                        receiver.getAddress().getPort(),
                                        Base64.getEncoder().encodeToString(new byte[32]))))
                .expect(200);
    }

    private String rowsOf(String day, Integer... ids) {
        return String.join(
                "\n",
                List.of(ids).stream()
                        .map(id -> id + "," + secret + id + "," + day)
                        .toList());
    }
}
