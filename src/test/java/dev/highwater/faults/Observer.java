package dev.highwater.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Waiting;
import dev.highwater.testing.Workload;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BooleanSupplier;
import javax.sql.DataSource;
import org.springframework.dao.DataAccessException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** A user who keeps reading the database, and connects again when it has crashed. No read may wait a second for a lock. */
final class Observer implements AutoCloseable {

    private record JobState(boolean committed, boolean ended) {}

    private final DataSource database;
    private SingleConnectionDataSource connection;
    private JdbcClient jdbc;
    private long comparisons;

    Observer(DataSource database) {
        this.database = database;
    }

    /** Until the refresh has ended, each look must find the old table, feed and history without its outcome, or the new ones with it. */
    void follow(String refreshId, Subject subject, Workload.Step<?> step) {
        until(() -> {
            jdbc.sql("begin isolation level repeatable read; set local lock_timeout = '1s'")
                    .update();
            JobState job = jdbc.sql(
                            "select outcome is not null, finished_at is not null from highwater.job where refresh_id = cast(? as uuid)")
                    .param(refreshId)
                    .query((row, number) -> new JobState(row.getBoolean(1), row.getBoolean(2)))
                    .single();
            boolean exists = isInSnapshot(subject.source);
            if (exists && !isKnownByName(subject.source)) {
                jdbc.sql("commit").update();
                return false;
            }

            List<?> rows = exists ? subject.workload.rowsIn(subject.source, jdbc) : List.of();
            assertThat(List.<Object>copyOf(rows))
                    .as("%s, %s", job, step.description())
                    .containsExactlyInAnyOrderElementsOf(job.committed() ? step.after() : step.before());
            subject.tracking.ifPresent(checks -> check(checks, job, step));
            comparisons++;
            jdbc.sql("commit").update();
            return job.ended();
        });
    }

    void awaitNoLeftovers() {
        until(() -> count("""
                select (select count(*) from pg_class where relkind in ('r', 'p') and relname ~ '^(changes|bad_rows|_hw)_' and not relispartition)
                     + (select count(*) from pg_stat_activity where application_name ~ '^highwater [0-9]')""") == 0);
    }

    void awaitCount(String query, int wanted) {
        until(() -> count(query) == wanted);
    }

    long comparisons() {
        return comparisons;
    }

    @Override
    public void close() {
        if (connection != null) {
            connection.destroy();
            connection = null;
        }
    }

    /** PostgreSQL shows a commit's rows a moment before it tells other backends of the names that the commit has given. */
    private boolean isKnownByName(String schema) {
        return jdbc.sql("select to_regclass(?) is not null")
                .param(schema + ".t")
                .query(Boolean.class)
                .single();
    }

    /** A name is looked up in the present, and would lead to a table that was published after the snapshot was taken. */
    private boolean isInSnapshot(String schema) {
        return jdbc.sql("select exists (select from pg_tables where schemaname = ? and tablename = 't')")
                .param(schema)
                .query(Boolean.class)
                .single();
    }

    /** A first load that commits after the snapshot was taken shows its tables, though empty. */
    private void check(TrackingChecks checks, JobState job, Workload.Step<?> step) {
        if (job.committed()) {
            checks.afterCommit(jdbc);
            step.history().accept(checks);
        } else if (checks.hasSeenTable()) {
            checks.assertUntouched(jdbc);
        }
    }

    private int count(String query) {
        return jdbc.sql(query).query(Integer.class).single();
    }

    private void until(BooleanSupplier look) {
        Waiting.until(
                () -> {
                    try {
                        if (connection == null) {
                            connection = new SingleConnectionDataSource(database.getConnection(), true);
                            jdbc = JdbcClient.create(connection);
                        }
                        return look.getAsBoolean();
                    } catch (SQLException | DataAccessException e) {
                        close();
                        if (DatabaseErrors.isOutage(e)) {
                            return false;
                        }
                        throw e;
                    }
                },
                seen -> seen);
    }
}
