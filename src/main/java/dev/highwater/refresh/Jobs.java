package dev.highwater.refresh;

import dev.highwater.compute.Progress;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.run.Outcome;
import dev.highwater.table.Failure;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The queue's rows, as those who work on them see it. Leases go by the database's clock, which all instances share. */
@Component
class Jobs {

    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Clock clock;
    private final ApplicationEventPublisher events;
    private final double leaseSeconds;

    /** Works on the load pool, so that no crowd of requests can cost a job its lease. */
    Jobs(LoadPool pool, Clock clock, ApplicationEventPublisher events, RefreshSettings settings) {
        this.jdbc = JdbcClient.create(pool.connections());
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(pool.connections()));
        this.clock = clock;
        this.events = events;
        this.leaseSeconds = settings.refresh().lease().toMillis() / 1000.0;
    }

    /** Takes the oldest job that is first in its table's line, and is waiting or has been abandoned. */
    Optional<Claimed> claim() {
        return jdbc.sql("""
                update highwater.job j
                set status = 'REFRESHING', attempt = attempt + 1, lease_until = now() + make_interval(secs => ?),
                    started_at = coalesce(started_at, ?), phase = 'LISTING'
                from highwater.refresh r
                where r.id = j.refresh_id
                  and j.id = (select id from highwater.job c
                              where finished_at is null and (status = 'QUEUED' or lease_until < now())
                                and not exists (select from highwater.job earlier
                                                where earlier.table_id = c.table_id and earlier.id < c.id
                                                  and earlier.finished_at is null)
                              order by id limit 1 for no key update skip locked)
                returning j.*, r.trigger, r.request, (select name from highwater.source where id = r.source_id) as source_name""")
                .params(leaseSeconds, now())
                .query((row, number) -> new Claimed(
                        row.getLong("id"),
                        row.getInt("attempt"),
                        row.getObject("refresh_id", UUID.class),
                        row.getString("source_name"),
                        Trigger.valueOf(row.getString("trigger")),
                        StoredJson.read(row.getString("request"), RefreshRequest.class),
                        row.getObject("table_id", Long.class),
                        row.getString("table_name"),
                        StoredJson.readIfPresent(row.getString("edit"), TableDefinition.class),
                        row.getString("outcome") != null || row.getBoolean("cancel_requested")))
                .optional();
    }

    /**
     * Runs notes about a job in one transaction that does not wait for the disk. If a crash loses them, the job is
     * claimed again, and its outcome tells whether it has committed.
     */
    void note(Runnable notes) {
        transactions.executeWithoutResult(transaction -> {
            jdbc.sql("set local synchronous_commit = off").update();
            notes.run();
        });
    }

    /** Renews the lease and stores the progress. False means that the work is no longer wanted of this attempt. */
    boolean report(Claimed job, Progress progress, Duration elapsed) {
        Progress.Totals totals = progress.totals();
        Optional<Boolean> wanted = jdbc.sql("""
                update highwater.job
                set lease_until = now() + make_interval(secs => ?), phase = ?, files_done = ?, files_total = ?,
                    bytes_done = ?, bytes_total = ?, rows_read = ?, cpu_seconds = ?, wall_seconds = ?, engine = ?
                where id = ? and attempt = ? and status = 'REFRESHING'
                returning not cancel_requested and table_id is not null""")
                .params(
                        leaseSeconds,
                        totals.phase().name(),
                        totals.filesDone(),
                        totals.filesTotal(),
                        totals.bytesDone(),
                        totals.bytesTotal(),
                        totals.rows(),
                        totals.cpuSeconds(),
                        elapsed.toNanos() / 1e9,
                        totals.engine().name(),
                        job.id(),
                        job.attempt())
                .query(Boolean.class)
                .optional();
        if (wanted.isPresent()) {
            JobFiles.store(jdbc, job.id(), progress.takeChanges(), totals.filesTotal());
        }
        return wanted.orElse(false);
    }

    /** Stores the outcome in the commit of the rows, unless the job has been canceled or taken over. */
    boolean complete(JdbcClient commit, Claimed job, Outcome outcome) {
        return commit.sql(
                                "update highwater.job set outcome = ? where id = ? and attempt = ? and status = 'REFRESHING' and not cancel_requested")
                        .params(StoredJson.write(outcome), job.id(), job.attempt())
                        .update()
                == 1;
    }

    /** Ends the job: as succeeded if it has committed, whatever happened afterwards; else as failed or canceled. */
    void finish(Claimed job, @Nullable Failure failure) {
        Optional<JobRecord> ended = jdbc.sql("""
                update highwater.job
                set status = case when outcome is not null then 'SUCCEEDED' when cast(:error as text) is null then 'CANCELED' else 'FAILED' end,
                    error = case when outcome is null then cast(:error as text) end, finished_at = :now
                where id = :id and attempt = :attempt and status = 'REFRESHING'
                        returning *""")
                .param("error", failure == null ? null : StoredJson.write(failure))
                .param("now", now())
                .param("id", job.id())
                .param("attempt", job.attempt())
                .query((row, number) -> JobRecord.from(row))
                .optional();
        ended.ifPresent(record -> {
            JobFiles.cancelUnfinished(jdbc, job.id());
            events.publishEvent(new JobEnded(
                    job.sourceName(),
                    job.request().effectiveMode(),
                    job.request().changesNothing(),
                    Refresh.TableResult.of(record),
                    record.wallSeconds()));
        });
    }

    /** Gives the job up so that it is claimed again after the delay, by this instance or another. */
    void handBack(Claimed job, Duration delay) {
        jdbc.sql("update highwater.job set lease_until = now() + make_interval(secs => ?) where id = ? and attempt = ?")
                .params(delay.toMillis() / 1000.0, job.id(), job.attempt())
                .update();
    }

    /** The tags of the attempts that may still commit. */
    Set<String> liveTags() {
        return jdbc.sql("select id || '_' || attempt from highwater.job where finished_at is null")
                .query(String.class)
                .set();
    }

    private OffsetDateTime now() {
        return clock.instant().atOffset(ZoneOffset.UTC);
    }
}
