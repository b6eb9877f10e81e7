package dev.highwater.input.iceberg;

import dev.highwater.input.LakeFile;
import dev.highwater.input.Position;
import dev.highwater.input.propose.Notes;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.IcebergPosition;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.storage.Storage;
import dev.highwater.store.ledger.IcebergPositions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;

/** The way from the snapshot that a table has applied to the current one. */
final class SnapshotPosition implements Position {

    private final Storage storage;
    private final Supplier<MetadataFile> metadata;
    private final Supplier<IcebergTable> table;
    private final IcebergPositions stored;
    private final Optional<IcebergPosition> applied;
    private final Supplier<Map<String, ScanPlanner.Planned>> appliedFiles =
            SingletonSupplier.of(this::planApplied)::obtain;
    private final Map<String, Boolean> isStored = new HashMap<>();

    SnapshotPosition(
            Storage storage, Supplier<MetadataFile> metadata, Supplier<IcebergTable> table, IcebergPositions stored) {
        this.storage = storage;
        this.metadata = metadata;
        this.table = table;
        this.stored = stored;
        applied = stored.load();
    }

    @Override
    public boolean isLatest() {
        return isAppliedMetadata() && metadata.get().doubts().isEmpty();
    }

    @Override
    public boolean trustsLedger() {
        return applied.map(then -> now().readsFilesAs(then)).orElse(true);
    }

    @Override
    public Optional<Warning> gap(List<LedgerEntry> missing) {
        IcebergPosition then = applied.orElseThrow();
        if (!now().isSameTableAs(then)) {
            return gap("The Iceberg table has been made anew");
        }
        Long snapshot = then.snapshotId();
        return snapshot == null || isAppliedMetadata() || table.get().hasSnapshot(snapshot)
                ? Optional.empty()
                : gap("Snapshot %d, which was applied last, has expired".formatted(snapshot));
    }

    /** The applied snapshot tells which deletes the file had. It is asked only if it gives the very version of the ledger. */
    @Override
    public Optional<LakeFile> amendment(LakeFile listed, LedgerEntry entry) {
        IcebergFile file = table.get().file(listed.path());
        return Optional.ofNullable(appliedFiles.get().get(listed.path()))
                .map(ScanPlanner.Planned::file)
                .filter(then -> then.version().equals(entry.version()))
                .filter(then -> Amendment.lacking(then.deletes(), file.deletes()).stream()
                        .allMatch(gone -> isStored.computeIfAbsent(
                                gone.path(), path -> storage.stat(path).isPresent())))
                .flatMap(file::since)
                .map(changes -> new LakeFile(listed.file(), listed.role(), null, List.of(), changes));
    }

    @Override
    public Version applied() {
        return versionOf(applied.orElseThrow());
    }

    @Override
    public Version reached() {
        return versionOf(now());
    }

    @Override
    public void advance() {
        stored.save(now());
    }

    @Override
    public void forget() {
        stored.clear();
    }

    private boolean isAppliedMetadata() {
        return applied.map(IcebergPosition::metadata)
                .equals(Optional.of(metadata.get().identity()));
    }

    private IcebergPosition now() {
        return isAppliedMetadata() ? applied.orElseThrow() : table.get().position();
    }

    /** Without it the files are read whole, so a fault of that snapshot stops nothing. */
    private Map<String, ScanPlanner.Planned> planApplied() {
        try {
            return applied.map(IcebergPosition::snapshotId)
                    .map(table.get()::filesOfAncestor)
                    .orElse(Map.of());
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            return Map.of();
        }
    }

    private static Optional<Warning> gap(String cause) {
        return Optional.of(Warning.of(
                Warning.Code.ICEBERG_HISTORY_GAP,
                cause + ", so the rows were reconciled against its current snapshot"));
    }

    private static Version versionOf(IcebergPosition position) {
        return new Version(null, Objects.toString(position.snapshotId(), null));
    }
}
