package dev.highwater.store.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;

class PlannerStatisticsTest extends ServiceTest {

    private static final String ESTIMATE =
            "select cast(reltuples as bigint) from pg_class where oid = to_regclass('$t')";

    @Autowired
    PlannerStatistics statistics;

    /** Autovacuum's defaults ask for more than 50 rows and a tenth of the table. */
    @ParameterizedTest
    @ValueSource(strings = {"partitionBy: {column: 'ts', grain: 'month'}", "distributeBy: {column: 'id', buckets: 2}"})
    void aPartitionedTableIsAnalyzedAfterItsLoadAndWhenSmallChangesHaveAddedUp(String layout) {
        full("a.csv", rows(0, 100));
        define(layout);
        refresh();
        awaitAnalysisOf("100");
        assertThat(
                        query(
                                "select n_distinct from pg_stats where schemaname || '.' || tablename = '$t' and attname = 'v'"))
                .containsExactly("1");

        upserts("2024/03/10/06", "u.csv", rows(100, 140));
        refresh();
        statistics.analyzeDue(DATABASE.dataSource());
        assertThat(query(ESTIMATE)).containsExactly("100");

        upserts("2024/03/10/07", "u.csv", rows(140, 180));
        refresh();
        awaitAnalysisOf("180");
    }

    @Test
    void aTableIsNotLockedWhileItsPartitionsAreAnalyzed() throws SQLException {
        full("a.csv", rows(0, 100));
        define("partitionBy: {column: 'ts', grain: 'month'}");
        refresh();
        awaitAnalysisOf("100");
        String partition =
                query("select cast(tableoid as regclass) from $t limit 1").get(0);

        CompletableFuture<Void> analyzing;
        try (OpenTransaction held = hold("lock table " + partition + " in share update exclusive mode")) {
            sql(
                    "update highwater.unanalyzed_change set row_count = 100 where table_id = (select max(id) from highwater.lake_table)");
            analyzing = CompletableFuture.runAsync(
                    () -> statistics.analyzeDue(DATABASE.dataSource()), task -> new Thread(task).start());
            held.awaitWaiter();

            assertThat(
                            query(
                                    "select mode from pg_locks where relation = to_regclass('$t') and mode = 'ShareUpdateExclusiveLock' and granted"))
                    .isEmpty();
        }
        analyzing.join();
    }

    private void awaitAnalysisOf(String rows) {
        Waiting.until(() -> query(ESTIMATE), List.of(rows)::equals);
        Waiting.until(() -> query("""
                        select row_count from highwater.unanalyzed_change
                        where table_id = (select max(id) from highwater.lake_table)"""), List.of("0")::equals);
    }

    private static String[] rows(int from, int to) {
        return IntStream.range(from, to).mapToObj(id -> id + ",a,2024-01-01").toArray(String[]::new);
    }
}
