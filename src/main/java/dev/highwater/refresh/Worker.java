package dev.highwater.refresh;

import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.compute.Progress;
import dev.highwater.definition.SourceSpec;
import dev.highwater.run.Engine;
import dev.highwater.run.Job;
import dev.highwater.run.Outcome;
import dev.highwater.store.DatabaseErrors;
import dev.highwater.table.ErrorCode;
import dev.highwater.table.Failure;
import dev.highwater.table.HighwaterException;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Takes one claimed job to its end. */
final class Worker implements Runnable {

    private static final Logger log = LoggerFactory.getLogger(Worker.class);

    /** How often a table is read from the start because a file or its definition changed meanwhile. */
    private static final int MAX_READINGS = 4;

    /** A job that keeps taking its instance down must not do so for ever. */
    private static final int MAX_ATTEMPTS = 10;

    /** How much longer a job waits after each attempt that lost the database. */
    private static final Duration PAUSE_PER_ATTEMPT = Duration.ofSeconds(1);

    private final Claimed job;
    private final Jobs jobs;
    private final Catalog catalog;
    private final Engine engine;
    private final Engines engines;
    private final Progress progress;
    private final long startedNanos = System.nanoTime();
    private volatile boolean handingBack;
    private boolean ended;

    Worker(Claimed job, Jobs jobs, Catalog catalog, Engine engine, Engines engines) {
        this.job = job;
        this.jobs = jobs;
        this.catalog = catalog;
        this.engine = engine;
        this.engines = engines;
        this.progress = new Progress(engine.clock());
    }

    UUID refreshId() {
        return job.refreshId();
    }

    @Override
    public void run() {
        Failure failure = null;
        try {
            progress.metered(this::refresh);
        } catch (CancellationException canceled) {
            log.debug("Refresh {} was stopped", job.refreshId());
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            failure = progress.isCanceled() ? null : describe(e);
        }
        end(failure);
    }

    /** Renews the lease, and stops the work if it is no longer wanted. */
    synchronized void beat() {
        if (!ended) {
            jobs.note(() -> {
                if (!report() || handingBack) {
                    progress.cancel();
                }
            });
        }
    }

    void cancel() {
        progress.cancel();
    }

    /** Stops the work and leaves it to the next instance. */
    void handBack() {
        handingBack = true;
        progress.cancel();
    }

    private void refresh() {
        if (job.needsNoRun()) {
            return;
        }
        if (job.attempt() > MAX_ATTEMPTS) {
            throw new HighwaterException(
                    ErrorCode.INTERNAL_ERROR,
                    "The refresh was interrupted %d times and has been given up".formatted(MAX_ATTEMPTS));
        }
        for (int reading = 1; ; reading++) {
            try {
                engine.run(prepare(), progress);
                return;
            } catch (HighwaterException e) {
                boolean outdated = e instanceof DefinitionChanged || e.failure().code() == ErrorCode.FILE_CHANGED;
                if (!outdated || reading == MAX_READINGS) {
                    throw e;
                }
                progress.startOver();
            }
        }
    }

    private Job prepare() {
        LakeTable table =
                Optional.ofNullable(job.tableId()).flatMap(catalog::findTable).orElseThrow(CancellationException::new);
        SourceSpec source = table.source().spec();
        Duration lookback =
                job.trigger() == Trigger.SCHEDULE ? source.schedule().lookback() : null;
        return new Job(
                job.refreshId(),
                job.tag(),
                table.target(),
                catalog.storageOf(table.source()),
                engines.loadingFor(table.source(), job.tag()),
                job.request()
                        .order(
                                catalog.present(table).spec(),
                                lookback,
                                job.edit() == null ? null : job.edit().spec()),
                job.request().changesNothing(),
                new TableClaim(table));
    }

    private synchronized void end(@Nullable Failure failure) {
        ended = true;
        jobs.note(() -> settle(failure));
    }

    private void settle(@Nullable Failure failure) {
        boolean stillWanted = report();
        boolean interrupted =
                failure != null && failure.code() == ErrorCode.DATABASE_UNAVAILABLE && job.attempt() < MAX_ATTEMPTS;
        if (stillWanted && (handingBack || interrupted)) {
            jobs.handBack(job, handingBack ? Duration.ZERO : PAUSE_PER_ATTEMPT.multipliedBy(job.attempt()));
            return;
        }
        jobs.finish(job, failure);
        if (failure != null) {
            log.warn("Refresh {} of table {} failed with {}", job.refreshId(), job.tableName(), failure.code());
        }
    }

    private boolean report() {
        return jobs.report(job, progress, Duration.ofNanos(System.nanoTime() - startedNanos));
    }

    private Failure describe(Throwable thrown) {
        if (thrown instanceof HighwaterException known) {
            return known.failure();
        }
        log.error("Refresh {} met an unexpected error", job.refreshId(), thrown);
        return DatabaseErrors.within(thrown)
                .map(HighwaterException::failure)
                .orElseGet(() -> Failure.of(
                        ErrorCode.INTERNAL_ERROR,
                        "An unexpected error; the service's log has it under this refresh's id"));
    }

    private static final class DefinitionChanged extends HighwaterException {

        DefinitionChanged() {
            super(ErrorCode.TABLE_BUSY, "The table's definition kept changing during the refresh");
        }
    }

    private final class TableClaim implements Job.Claim {

        private final LakeTable table;

        TableClaim(LakeTable table) {
            this.table = table;
        }

        @Override
        public void begin(JdbcClient commit) {
            if (!catalog.lockUnchanged(commit, table)) {
                throw new DefinitionChanged();
            }
        }

        @Override
        public void complete(JdbcClient commit, Outcome outcome) {
            if (!jobs.complete(commit, job, outcome)) {
                throw new CancellationException();
            }
            if (job.edit() != null && !job.request().changesNothing()) {
                catalog.enact(commit, table, job.edit());
            }
        }
    }
}
