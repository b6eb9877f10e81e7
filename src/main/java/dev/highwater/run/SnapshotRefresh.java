package dev.highwater.run;

import dev.highwater.input.LedgerDiff;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.diff.Exchange;
import java.util.List;

/**
 * Brings a table up to its input's latest snapshot. It holds the snapshot's files against the ledger, and so needs
 * neither the versions in between nor the files that they removed.
 */
final class SnapshotRefresh implements RefreshPlan {

    private final Run run;
    private final LedgerDiff diff;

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
            load.stage(diff.changed(), List.of());
            load.addPartitions(load.target());
        }
        return load;
    }

    @Override
    public TableChange compare(StagedLoad load) {
        if (!load.hasStaging()) {
            return new TableChange.None(load.target());
        }
        Exchange exchange = new Exchange(run.session(), run.writer().comparable(load.staging()));
        return new TableChange.Partial(exchange.difference(diff.overwritten(), diff.missing()));
    }

    @Override
    public void settle(TableChange change) {
        run.position().advance();
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterNewFiles();
    }
}
