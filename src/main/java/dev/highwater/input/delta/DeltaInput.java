package dev.highwater.input.delta;

import dev.highwater.input.FileStatistics;
import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.Position;
import dev.highwater.model.DeltaPosition;
import dev.highwater.model.Input;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.StateTime;
import dev.highwater.model.Warning;
import dev.highwater.storage.Storage;
import dev.highwater.store.ledger.DeltaPositions;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** A Delta table as one run sees it: one listing of its log, and at most one snapshot, however often they are asked for. */
public final class DeltaInput implements LakeInput {

    /** Each costs a request, and serves a warning alone. */
    private static final int MAX_REMOVED_FILES_LOOKED_FOR = 20;

    private final Storage storage;
    private final Supplier<DeltaLog> log;
    private @Nullable DeltaSnapshot snapshot;

    public DeltaInput(Storage storage, Input.Delta input) {
        this.storage = storage;
        this.log = SingletonSupplier.of(() -> DeltaLog.list(storage, input.root()))::obtain;
    }

    @Override
    public Listing list(HourWindow window) {
        return snapshot().listing();
    }

    @Override
    public MissingFile missingFile() {
        return MissingFile.SUPERSEDED;
    }

    @Override
    public String baseName() {
        return "the Delta table";
    }

    @Override
    public boolean filesShareColumns() {
        return true;
    }

    @Override
    public Optional<FileStatistics> statistics() {
        return Optional.of(new DeltaStatistics(log.get(), snapshot()));
    }

    @Override
    public Optional<StateTime> timeOf(List<LakeFile> read) {
        return Optional.of(new StateTime(log.get().committedAt(), false));
    }

    @Override
    public Position position(Session session, Target table) {
        return new LogPosition(new DeltaPositions(session, table));
    }

    private DeltaSnapshot snapshot() {
        if (snapshot == null) {
            snapshot = log.get().snapshot();
        }
        return snapshot;
    }

    private final class LogPosition implements Position {

        private final DeltaPositions stored;
        private final Optional<DeltaPosition> applied;

        LogPosition(DeltaPositions stored) {
            this.stored = stored;
            this.applied = stored.load();
        }

        @Override
        public boolean isLatest() {
            return log.get().endsAt(applied.orElseThrow());
        }

        @Override
        public boolean trustsLedger() {
            return applied.map(snapshot().position()::readsFilesAs).orElse(true);
        }

        @Override
        public Optional<Warning> gap(List<LedgerEntry> missing) {
            DeltaPosition from = applied.orElseThrow();
            return causeOfGap(from, missing)
                    .map(cause -> Warning.of(
                            Warning.Code.DELTA_HISTORY_GAP,
                            "%s since version %d was applied, so the rows were reconciled against the snapshot of version %d"
                                    .formatted(cause, from.version(), now().version())));
        }

        @Override
        public Version applied() {
            return new Version(applied.orElseThrow().version(), null);
        }

        @Override
        public Version reached() {
            return new Version(now().version(), null);
        }

        @Override
        public void advance() {
            stored.save(now());
        }

        @Override
        public void forget() {
            stored.clear();
        }

        private DeltaPosition now() {
            return snapshot == null ? applied.orElseThrow() : snapshot.position();
        }

        private Optional<String> causeOfGap(DeltaPosition from, List<LedgerEntry> missing) {
            if (!now().continues(from)) {
                return Optional.of("The Delta table has been made anew");
            }
            if (!log.get().hasAllCommitsAfter(from.version())) {
                return Optional.of("Commits have been cleaned out of the Delta log");
            }
            return missing.stream()
                    .limit(MAX_REMOVED_FILES_LOOKED_FOR)
                    .filter(removed -> storage.stat(removed.path()).isEmpty())
                    .findFirst()
                    .map(removed -> "Files such as %s have been vacuumed".formatted(removed.path()));
        }
    }
}
