package dev.highwater.refresh.queue;

import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.SealedKeys;
import dev.highwater.definition.SourceSpec;
import dev.highwater.load.Progress;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.Guard;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Key;
import dev.highwater.refresh.Trigger;
import dev.highwater.run.Engine;
import dev.highwater.run.Job;
import dev.highwater.run.MustStageAll;
import dev.highwater.run.Outcome;
import dev.highwater.storage.Lake;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.schema.LeftTable;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Target;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Makes one attempt at a claimed job. */
record Worker(
        Claimed job,
        Progress progress,
        Lease lease,
        Catalog catalog,
        SealedKeys sealing,
        Engine engine,
        Engines engines) {

    private static final Logger log = LoggerFactory.getLogger(Worker.class);

    /** How often a table is read from the start because a file, its definition or its rows changed meanwhile. */
    private static final int MAX_READINGS = 4;

    /** Gives null if the attempt has committed, or was stopped. */
    @Nullable
    Failure run(LoadPool pool) {
        try {
            pool.lendTo(job, () -> progress.metered(this::refresh));
            return null;
        } catch (CancellationException stopped) {
            return null;
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            return progress.isCanceled() ? null : describe(e);
        }
    }

    private void refresh() {
        if (job.needsNoRun()) {
            return;
        }
        if (job.earlier().areUsedUp()) {
            throw new HighwaterException(
                    ErrorCode.INTERNAL_ERROR,
                    "The refresh was interrupted %d times and has been given up".formatted(Attempts.MAX_INTERRUPTIONS));
        }
        for (int reading = 1; ; reading++) {
            LakeTable table = findTable().orElseThrow(CancellationException::new);
            try {
                engine.run(prepare(table, reading), progress);
                return;
            } catch (RuntimeException e) {
                if (reading == MAX_READINGS || !isOutdated(table, e)) {
                    throw e;
                }
                progress.startOver();
            }
        }
    }

    /** Once its table has moved, a run can fail in any way. After an outage it may have committed, and must not start over. */
    private boolean isOutdated(LakeTable table, RuntimeException failure) {
        if (failure instanceof DefinitionChanged
                || failure instanceof MustStageAll
                || (failure instanceof HighwaterException known
                        && known.failure().code() == ErrorCode.FILE_CHANGED)) {
            return true;
        }
        if (progress.isCanceled() || DatabaseErrors.isOutage(failure)) {
            return false;
        }
        try {
            return findTable()
                    .filter(now -> !now.target().liesWith(table.target()))
                    .isPresent();
        } catch (RuntimeException unknown) {
            return false;
        }
    }

    private Job prepare(LakeTable table, int reading) {
        SourceSpec source = table.source().spec();
        Duration lookback =
                job.trigger() == Trigger.SCHEDULE ? source.schedule().lookback() : null;
        List<Key> toErase = job.sealedKeys() == null ? List.of() : sealing.open(table, job.sealedKeys());
        // No fault of the source's credentials may keep a key from being erased.
        boolean readsFiles = toErase.isEmpty();
        // A dry run tries a definition that has not been saved, and so takes over what lies at that one's target.
        Target wanted = job.edit() == null
                ? table.target()
                : table.target().movedTo(job.edit().spec().target());
        Optional<LeftTable> takeover =
                job.request().allows(Guard.TARGET_EXISTS) ? catalog.leftFor(wanted) : Optional.empty();
        return new Job(
                job.refreshId(),
                Staging.tag(job.tag(), reading),
                reading == 1,
                takeover.map(left -> left.takenBy(wanted)).orElse(table.target()),
                takeover,
                readsFiles ? catalog.lakeOf(table.source()) : Lake.NONE,
                readsFiles ? engines.loadingFor(table.source(), job.tag()) : engines.localFor(table.source()),
                engines.readersFor(table.source()),
                job.request()
                        .command(
                                catalog.present(table).spec(),
                                lookback,
                                job.edit() == null ? null : job.edit().spec(),
                                toErase),
                job.request().changesNothing() ? Job.Writing.DRY : Job.Writing.LIVE,
                new TableClaim(table, toErase));
    }

    /** Gives null for an error that the deletion of the table has caused. */
    private @Nullable Failure describe(Throwable thrown) {
        Optional<Failure> ofErasure =
                job.sealedKeys() == null ? Optional.empty() : DatabaseErrors.withoutValues(thrown);
        if (ofErasure.isPresent()) {
            return ofErasure.get();
        }
        Failure failure = thrown instanceof HighwaterException known
                ? known.failure()
                : DatabaseErrors.within(thrown)
                        .map(HighwaterException::failure)
                        .orElseGet(() -> Failure.of(
                                ErrorCode.INTERNAL_ERROR,
                                "An unexpected error; the service's log has it under this refresh's id"));
        if (failure.code().category() == ErrorCode.Category.INTERNAL) {
            if (isTableDeleted()) {
                return null;
            }
            log.error("{} met {}", job, failure.code(), thrown);
        }
        return failure;
    }

    private boolean isTableDeleted() {
        try {
            return findTable().isEmpty();
        } catch (RuntimeException unknown) {
            return false;
        }
    }

    private Optional<LakeTable> findTable() {
        return Optional.ofNullable(job.tableId()).flatMap(catalog::findTable);
    }

    private static final class DefinitionChanged extends HighwaterException {

        DefinitionChanged() {
            super(ErrorCode.TABLE_BUSY, "The table's definition kept changing during the refresh");
        }
    }

    private final class TableClaim implements Job.Claim {

        private final LakeTable table;
        private final List<Key> erased;

        TableClaim(LakeTable table, List<Key> erased) {
            this.table = table;
            this.erased = erased;
        }

        @Override
        public void begin(JdbcClient commit) {
            lease.flush();
            if (!catalog.lockUnchanged(commit, table)) {
                throw new DefinitionChanged();
            }
        }

        @Override
        public void complete(JdbcClient commit, Outcome outcome) {
            if (!erased.isEmpty()) {
                new Redaction(commit, job)
                        .apply(table.target().spec(), erased, engine.clock().instant());
            }
            if (!lease.complete(commit, outcome)) {
                throw new CancellationException();
            }
        }

        @Override
        public void enactEdit(JdbcClient commit) {
            if (job.edit() != null) {
                catalog.enact(commit, table, job.edit());
            }
        }
    }
}
