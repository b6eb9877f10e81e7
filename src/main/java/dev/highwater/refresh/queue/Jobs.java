package dev.highwater.refresh.queue;

import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.load.Progress;
import dev.highwater.model.Failure;
import dev.highwater.refresh.JobEnded;
import dev.highwater.refresh.JobRecord;
import dev.highwater.refresh.Mode;
import dev.highwater.refresh.OneOffInstance;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshRequest;
import dev.highwater.refresh.Trigger;
import dev.highwater.run.Outcome;
import dev.highwater.store.ledger.StandingWarning;
import dev.highwater.store.ledger.StandingWarnings;
import dev.highwater.store.sql.Session;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.support.JdbcTransactionManager;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** The queue's rows, as those who work on them see it. Leases go by the database's clock, which all instances share. */
@Component
class Jobs {

    /** The jobs that are first in their tables' lines, and are waiting or abandoned. Takes the tags of attempts to leave alone. */
    private static final String READY = """
            highwater.job c
            where finished_at is null and (status = 'QUEUED' or lease_until < now())
              and (retry_at is null or retry_at <= now() or cancel_requested or table_id is null
                   or (status = 'QUEUED' and refresh_id = any(cast(:own as uuid[]))))
              and id || '_' || attempt <> all(:tags)
              and not exists (select from highwater.job earlier
                              where earlier.table_id = c.table_id and earlier.id < c.id and earlier.finished_at is null)""";

    /** Narrows {@link #READY} to the jobs of a one-off instance, and those that stand before them in their tables' lines. */
    private static final String OWN_ONLY = """
             and exists (select from highwater.job own
                         where own.refresh_id = any(cast(:own as uuid[])) and own.finished_at is null
                           and (own.id = c.id or (own.table_id = c.table_id and own.id > c.id)))""";

    private final Optional<OneOffInstance> oneOff;
    private final String ready;
    private final JdbcClient jdbc;
    private final TransactionTemplate transactions;
    private final Clock clock;
    private final ApplicationEventPublisher events;
    private final double leaseSeconds;

    /** Works on connections of its own, so that no crowd of requests or lanes can cost a job its lease. */
    Jobs(
            LoadPool pool,
            Clock clock,
            ApplicationEventPublisher events,
            RefreshSettings settings,
            Optional<OneOffInstance> oneOff) {
        this.oneOff = oneOff;
        this.ready = oneOff.isPresent() ? READY + "\n" + OWN_ONLY : READY;
        this.jdbc = JdbcClient.create(pool.queueConnections());
        this.transactions = new TransactionTemplate(new JdbcTransactionManager(pool.queueConnections()));
        this.clock = clock;
        this.events = events;
        this.leaseSeconds = settings.refresh().lease().toMillis() / 1000.0;
    }

    /**
     * Takes the oldest job that is ready. One that has made room counts from when it did.
     *
     * @param ownTags the attempts that this instance is still making, whose leases may have run out in an outage
     */
    Optional<Claimed> claim(Set<String> ownTags) {
        return jdbc.sql("""
                update highwater.job j
                set status = 'REFRESHING', attempt = attempt + 1, lease_until = now() + make_interval(secs => :lease),
                    started_at = coalesce(started_at, :now), retry_at = null, error = null,
                    phase = case when outcome is null and not cancel_requested then 'LISTING' else phase end
                from highwater.refresh r
                where r.id = j.refresh_id
                  and j.id = (select id from %s
                              order by coalesce(behind, id), behind nulls first, id limit 1 for no key update skip locked)
                returning j.*, r.trigger, r.request, (select name from highwater.source where id = r.source_id) as source_name""".formatted(ready))
                .param("lease", leaseSeconds)
                .param("now", now())
                .param("tags", ownTags.toArray(String[]::new))
                .param("own", ownRefreshIds())
                .query((row, number) -> new Claimed(
                        row.getLong("id"),
                        row.getInt("attempt"),
                        Attempts.before(row.getInt("attempt"), row.getInt("retries"), row.getInt("handovers")),
                        row.getObject("refresh_id", UUID.class),
                        row.getString("source_name"),
                        Trigger.valueOf(row.getString("trigger")),
                        StoredJson.read(row.getString("request"), RefreshRequest.class),
                        row.getObject("table_id", Long.class),
                        row.getString("table_name"),
                        StoredJson.readIfPresent(row.getString("edit"), TableDefinition.class),
                        row.getString("sealed_keys"),
                        row.getString("outcome") != null || row.getBoolean("cancel_requested")))
                .optional();
    }

    /** How many ready jobs, up to a bound, may have the place of one that waits for a lock. */
    int countEntitled(Set<String> ownTags, int most) {
        return jdbc.sql("select count(*) from (select from " + ready + " and behind is null limit :most) entitled")
                .param("tags", ownTags.toArray(String[]::new))
                .param("own", ownRefreshIds())
                .param("most", most)
                .query(Integer.class)
                .single();
    }

    /**
     * Runs notes about a job in one transaction that does not wait for the disk. If a crash loses them, the job is
     * claimed again, and its outcome tells whether it has committed. The transaction bears the attempt's name, so
     * that it can be ended if this instance freezes in it, and gives up on a lock before other jobs' leases suffer.
     */
    <T> T note(Claimed job, Function<JdbcClient, T> notes) {
        return transactions.execute(transaction -> {
            jdbc.sql("""
                    select set_config('synchronous_commit', 'off', true), set_config('lock_timeout', '1s', true),
                           set_config('application_name', ?, true)""").param(job.connectionName()).query().listOfRows();
            return notes.apply(jdbc);
        });
    }

    /** Renews the lease and stores the progress. False means that the work is no longer wanted of this attempt. */
    boolean report(JdbcClient notes, Claimed job, Progress progress, Duration elapsed) {
        Progress.Totals totals = progress.totals();
        Optional<Boolean> wanted = notes.sql("""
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
        return wanted.orElse(false);
    }

    /** Stores the outcome in the commit of the rows, unless the job has been canceled or taken over. */
    boolean complete(JdbcClient commit, Claimed job, Outcome outcome) {
        // From here on the lease cannot be renewed, so nothing slow may be left to the commit.
        commit.sql("set constraints all immediate").update();
        return commit.sql(
                                "update highwater.job set outcome = ?, sealed_keys = null where id = ? and attempt = ? and status = 'REFRESHING' and not cancel_requested")
                        .params(StoredJson.write(outcome), job.id(), job.attempt())
                        .update()
                == 1;
    }

    /**
     * Ends the job: as succeeded if it has committed, whatever happened afterwards; else as failed or canceled. Empty if
     * it has been taken over.
     */
    Optional<JobRecord> finish(JdbcClient notes, Claimed job, @Nullable Failure failure) {
        Optional<JobRecord> ended = notes.sql("""
                update highwater.job
                set status = case when outcome is not null then 'SUCCEEDED'
                                  when cancel_requested or table_id is null or cast(:error as text) is null then 'CANCELED'
                                  else 'FAILED' end,
                    error = case when outcome is null and not cancel_requested and table_id is not null then cast(:error as text) end,
                    finished_at = :now, sealed_keys = null
                where id = :id and attempt = :attempt and status = 'REFRESHING'
                returning *""")
                .param("error", failure == null ? null : StoredJson.write(failure))
                .param("now", now())
                .param("id", job.id())
                .param("attempt", job.attempt())
                .query((row, number) -> JobRecord.from(row))
                .optional();
        ended.ifPresent(record -> notes.sql("""
                update highwater.job_file set status = 'CANCELED'
                where job_id = ? and status in ('QUEUED', 'READING')""").param(job.id()).update());
        ended.map(JobRecord::error).ifPresent(error -> keepInStatus(notes, job, error));
        return ended;
    }

    /**
     * A table stays behind after such a failure, whatever recompute or canceled refresh comes next. Only an incremental
     * refresh shows what stops the next one, so the failure of another stands beside the earlier ones.
     */
    private static void keepInStatus(JdbcClient notes, Claimed job, Failure error) {
        if (job.tableId() == null || job.request().changesNothing()) {
            return;
        }
        StandingWarnings standing = new StandingWarnings(new Session(notes), job.tableId());
        if (job.request().effectiveMode() == Mode.INCREMENTAL) {
            standing.put(new StandingWarning(error.asWarning()));
        } else if (error.relativePath() != null && job.edit() == null) {
            standing.putForFile(new StandingWarning(error.asWarning()));
        }
    }

    void publishEnd(Claimed job, JobRecord record) {
        events.publishEvent(new JobEnded(
                job.sourceName(),
                job.request().changesNothing(),
                Refresh.TableResult.of(record),
                record.wallSeconds()));
    }

    /** Gives the job up for the next attempt, of any instance. False if there is nothing left for one to do. */
    boolean handBack(JdbcClient notes, Claimed job, @Nullable Failure failure, Attempts.Next next) {
        return notes.sql("""
                update highwater.job
                set lease_until = now(), retry_at = now() + make_interval(secs => ?), retries = ?, handovers = ?,
                    phase = 'QUEUED', error = ?,
                    behind = case when ? then (select max(id) from highwater.job) else behind end
                where id = ? and attempt = ? and status = 'REFRESHING'
                  and outcome is null and not cancel_requested and table_id is not null""")
                        .params(
                                next.pause().toMillis() / 1000.0,
                                next.earlier().retries(),
                                next.earlier().handovers())
                        .param(failure == null ? null : StoredJson.write(failure))
                        .params(next.goesLast(), job.id(), job.attempt())
                        .update()
                == 1;
    }

    private String[] ownRefreshIds() {
        return oneOff.map(OneOffInstance::refreshIds).orElseGet(() -> new String[0]);
    }

    private OffsetDateTime now() {
        return clock.instant().atOffset(ZoneOffset.UTC);
    }
}
