package dev.highwater.run;

import static java.util.stream.Collectors.partitioningBy;

import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TableSpec;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.diff.Exchange;
import dev.highwater.store.ledger.Stamp;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings a table up to its input's latest snapshot. It holds the snapshot's files against the ledger, and so needs
 * neither the versions in between nor the files that they removed.
 */
final class SnapshotRefresh implements RefreshPlan {

    private final Run run;
    private final LedgerDiff diff;

    /** By their ids, the files that are read only for the rows that they have lost or regained. */
    private final Map<Integer, PlannedFile> amended = new HashMap<>();

    SnapshotRefresh(Run run) {
        this.run = run;
        // After a recompute, or with a skipped file, the ledger has to be looked at, with or without a new version.
        boolean upToDate = run.state().fullyListedAt() != null
                && !run.skipsFiles()
                && run.position().isLatest();
        this.diff = upToDate ? LedgerDiff.none(run.allHours()) : run.diff(run.allHours());
    }

    @Override
    public StagedLoad load() {
        run.position().gap(diff.missing()).ifPresent(run::warn);
        StagedLoad load = new StagedLoad(run, diff.changed());
        new TableColumns(run).addNew(load.target().spec());
        if (!diff.changed().isEmpty() || !diff.missing().isEmpty()) {
            findAmendments(load.target().spec());
            load.stage(
                    diff.changed().stream()
                            .map(file -> amended.getOrDefault(file.id(), file))
                            .toList(),
                    List.of());
            load.addPartitions(load.target());
        }
        return load;
    }

    @Override
    public void record(StagedLoad load, Stamp stamp) {
        load.record(read -> amended.containsKey(read.file().id()) ? read.toAmendedEntry() : read.toEntry(), stamp);
    }

    @Override
    public TableChange compare(StagedLoad load) {
        if (!load.hasStaging()) {
            return new TableChange.None(load.target());
        }
        Exchange exchange = new Exchange(run.session(), run.writer().comparable(load.staging()));
        Map<Boolean, List<LedgerEntry>> byAmended =
                diff.overwritten().stream().collect(partitioningBy(entry -> amended.containsKey(entry.id())));
        return new TableChange.Partial(exchange.difference(
                byAmended.getOrDefault(false, List.of()), byAmended.getOrDefault(true, List.of()), diff.missing()));
    }

    @Override
    public void settle(TableChange change) {
        run.position().advance();
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterNewFiles();
    }

    /**
     * A row can be taken back only if the table holds it as its file gives it. That is not so for one in quarantine, nor,
     * where nothing but its values tell it, while some of them await a backfill.
     */
    private void findAmendments(TableSpec spec) {
        boolean holdsAllValues = run.state().backfillColumns().isEmpty()
                && spec.columns().equals(run.present().spec().columns());
        if (!spec.hasKey() && !holdsAllValues) {
            return;
        }
        for (PlannedFile file : diff.changed()) {
            LedgerEntry applied = file.applied();
            if (applied != null && !applied.partial() && applied.badRowCount() == 0) {
                run.position()
                        .amendment(file.listed(), applied)
                        .ifPresent(changes ->
                                amended.put(file.id(), new PlannedFile(changes, file.id(), file.rank(), applied)));
            }
        }
    }
}
