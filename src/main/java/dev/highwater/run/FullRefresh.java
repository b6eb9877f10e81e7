package dev.highwater.run;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.load.LoadedFile;
import dev.highwater.model.LedgerEntry;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.KnownRows.Match;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Deduplication;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.diff.Effect;
import dev.highwater.store.diff.OpenRows;
import dev.highwater.store.diff.Reconcile;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.schema.Reshape;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Makes a table what its files give, writing only what differs, and brings a pending edit into force. */
final class FullRefresh implements RefreshPlan {

    private final Run run;
    private final LoadSession session;
    private final List<LedgerEntry> ledger;
    private final LedgerDiff diff;
    private final Guards guards;
    private Completeness completeness = Completeness.UNDOUBTED;

    FullRefresh(Run run, HourWindow window) {
        this.run = run;
        this.session = run.session();
        this.ledger = run.ledger().entries(null);
        this.diff = run.diffOfAll(window, ledger);
        this.guards = new Guards(run, diff);
    }

    @Override
    public StagedLoad load() {
        run.requireGone(diff);
        guards.checkHours();
        StagedLoad load = new StagedLoad(run, diff.files());
        Reshape reshape = reshapeFor(load);
        reshape.refuseIfBlocked();
        if (reshape.keepsRowsComparable() && !reshape.needsNewTable()) {
            load.passOverPresentRows(List.of(), load.target().spec().hasKey() ? Match.IN_PLACE : Match.MOVING);
        }
        load.stage(diff.files(), List.of());
        guards.checkNotEmpty(load);
        run.writer().addColumns(reshape.union(), anyLacking -> {});
        if (reshape.needsNewTable()) {
            run.writer().create(new NewTable(session, load.staging()));
        }
        Target table = reshape.needsNewTable() ? load.staging().unpublished() : load.target();
        load.addPartitions(table);
        completeness = Completeness.of(run, diff, load);
        return load;
    }

    @Override
    public void record(StagedLoad load, Stamp stamp) {
        Set<Integer> listed = diff.files().stream().map(PlannedFile::id).collect(toSet());
        load.record(LoadedFile::toEntry, stamp);
        run.ledger()
                .remove(LedgerEntry.ids(ledger).stream()
                        .filter(id -> !listed.contains(id))
                        .toList());
        run.ledger().forgetFormerOrigins();
    }

    @Override
    public TableChange compare(StagedLoad load) {
        Optional<OpenRows> open = load.collectOpenRows();
        new UnmatchedDeletes(run, load).warn(null);
        new ChangeLog(run, load).resolveAll();
        run.judge(Deduplication.removeFrom(session, load.staging()));
        if (new Bookkeeping(session, run.present()).hasLostFiles()) {
            guards.checkKeptRows(LedgerEntry::withRows);
        }
        run.writer().restoreBookkeeping();
        Reshape reshape = reshapeFor(load).afterLoadedAt();
        TableChange change =
                reshape.needsNewTable() ? replace(load.staging(), reshape) : reconcile(load.staging(), open, reshape);
        completeness.check(change.effect());
        return change;
    }

    @Override
    public void settle(TableChange change) {
        run.restartFrom(diff);
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterAllRows();
    }

    private TableChange reconcile(Staging staging, Optional<OpenRows> open, Reshape reshape) {
        long cleared = reshape.rowsCleared();
        Staging reshaped = run.writer().reshaped(staging, reshape);
        Difference difference = open.map(rows -> rows.reconcile(List.of()))
                .orElseGet(() -> new Reconcile(session, reshaped).within(List.of()));
        Effect written = difference.effect();
        guards.checkKeptRows(cleared > 0 ? LedgerEntry::withRows : Guards.touchedBy(difference));
        Effect effect = new Effect(written.inserted(), written.updated(), written.deleted() + cleared);
        return new TableChange.Whole(difference, effect, reshape, run.job().tag());
    }

    private TableChange replace(Staging staging, Reshape reshape) {
        Optional<Difference> difference = reshape.keepsRowsComparable()
                ? Optional.of(new Reconcile(session, run.writer().comparable(staging)).within(List.of()))
                : Optional.empty();
        Effect effect = difference
                .map(Difference::effect)
                .orElseGet(() -> new Effect(
                        Deduplication.countSurvivors(session, staging),
                        0,
                        run.state().rowCount()));
        guards.checkKeptRows(difference.map(Guards::touchedBy).orElse(LedgerEntry::withRows));
        return new TableChange.Replacement(new NewTable(session, staging), effect, reshape, difference);
    }

    private Reshape reshapeFor(StagedLoad load) {
        return new Reshape(session, run.present(), load.target().spec());
    }
}
