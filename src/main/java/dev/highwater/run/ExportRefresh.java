package dev.highwater.run;

import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.KnownRows.Match;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.ByValue;
import dev.highwater.store.diff.Exchange;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Brings a table up to the export that is in force. Its files tell nothing of what has changed, so rows are compared by value. */
final class ExportRefresh implements RefreshPlan {

    private final Run run;
    private final LedgerDiff diff;
    private final @Nullable Warning setback;

    ExportRefresh(Run run) {
        this.run = run;
        this.diff = run.diff(run.allHours());
        this.setback = run.input().setback(diff).orElse(null);
    }

    @Override
    public StagedLoad load() {
        Optional.ofNullable(setback).ifPresent(run::warn);
        if (stays()) {
            return new StagedLoad(run, List.of());
        }
        run.requireGone(diff);
        // A row names the file in which it first came, so only all files together can say which rows are left.
        List<PlannedFile> toRead = takesBack()
                ? diff.files()
                : diff.files().stream().filter(file -> !file.isUnchanged()).toList();
        StagedLoad load = new StagedLoad(run, toRead);
        new TableColumns(run).addNew(load.target().spec());
        if (!toRead.isEmpty()) {
            if (takesBack()) {
                load.passOverPresentRows(List.of(), run.declared().hasKey() ? Match.IN_PLACE : Match.ANYWHERE);
            }
            load.stage(toRead, List.of());
            load.addPartitions(load.target());
        }
        return load;
    }

    @Override
    public TableChange compare(StagedLoad load) {
        if (!load.hasStaging()) {
            return new TableChange.None(load.target());
        }
        Staging staging = run.writer().comparable(load.staging());
        if (!takesBack()) {
            return new TableChange.Partial(
                    new Exchange(run.session(), staging).difference(List.of(), List.of(), List.of()));
        }
        long staged = load.tally().staged();
        return new TableChange.Partial(load.collectOpenRows()
                .map(open -> open.byValue(staged))
                .orElseGet(() -> new ByValue(run.session(), staging).difference(staged)));
    }

    @Override
    public void settle(TableChange change) {
        if (stays()) {
            run.ledger().markGone(LedgerEntry.ids(diff.missing()), true);
        } else {
            run.ledger().remove(LedgerEntry.ids(diff.missing()));
        }
        run.ledger().markGone(LedgerEntry.ids(diff.returned()), false);
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterNewFiles();
    }

    private boolean stays() {
        return setback != null || !diff.held().isEmpty();
    }

    private boolean takesBack() {
        return !diff.unrepeatable().isEmpty();
    }
}
