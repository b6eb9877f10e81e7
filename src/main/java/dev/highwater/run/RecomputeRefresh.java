package dev.highwater.run;

import dev.highwater.input.LedgerDiff;
import dev.highwater.load.LoadedFile;
import dev.highwater.model.Condition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Scope;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TimeRange;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Deduplication;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.diff.Effect;
import dev.highwater.store.diff.KeysInDoubt;
import dev.highwater.store.diff.OpenRows;
import dev.highwater.store.diff.Reconcile;
import dev.highwater.store.ledger.Stamp;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the rows within a scope what a full refresh would give, and leaves every other row alone. */
final class RecomputeRefresh implements RefreshPlan {

    private final Run run;
    private final Scope scope;
    private final TableSpec spec;
    private final List<Condition> conditions;
    private final LedgerDiff diff;
    private final Guards guards;
    private final RecomputeFiles files;
    private Completeness completeness = Completeness.UNDOUBTED;
    private List<String> toVacuum = List.of();

    RecomputeRefresh(Run run, Scope scope) {
        this.run = run;
        this.scope = scope;
        this.spec = run.present().spec();
        this.conditions = scope.conditions(spec);
        refuseStaleColumns();
        this.diff = run.diff(run.allHours());
        this.guards = new Guards(run, diff);
        this.files = new RecomputeFiles(run, diff, scope);
    }

    @Override
    public StagedLoad load() {
        run.requireGone(diff);
        guards.checkHours();
        StagedLoad load = files.stage(guards);
        guards.checkNotEmpty(load);
        new TableColumns(run).addNew(load.target().spec());
        load.addPartitions(load.target());
        completeness = Completeness.of(run, diff, load);
        return load;
    }

    @Override
    public void record(StagedLoad load, Stamp stamp) {
        InitialFiles initial = new InitialFiles(run, diff);
        load.record(read -> initial.afterRecompute(read.file(), toEntry(read)), stamp);
    }

    @Override
    public TableChange compare(StagedLoad load) {
        Optional<OpenRows> open = load.collectOpenRows();
        ChangeLog log = new ChangeLog(run, load);
        log.resolveAlone();
        run.judge(Deduplication.removeFrom(run.session(), load.staging()));
        Staging staging = run.writer().comparable(load.staging());
        Difference difference = open.map(rows -> rows.reconcile(conditions))
                .orElseGet(() -> new Reconcile(run.session(), staging).within(conditions));
        files.requireUnreadUntouched(difference);
        settleDoubts(staging);
        log.storeWithin(staging, conditions);
        Effect effect = difference.effect();
        guards.checkKeptRows(Guards.touchedBy(difference));
        completeness.check(effect);
        return new TableChange.Partial(difference, effect, Optional.of(scope));
    }

    @Override
    public void settle(TableChange change) {
        Difference difference = change.difference().orElseThrow();
        run.ledger().markPartial(missingButTouched(difference));
        run.ledger().markPartial(files.outdatedAndUnread());
        if (run.input().setback(diff).isPresent()) {
            run.ledger().markGone(LedgerEntry.ids(diff.missing()), true);
        }
        toVacuum = difference.touchedTables();
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterSomeRows();
    }

    @Override
    public void afterCommit() {
        run.session().vacuum(toVacuum);
    }

    private void settleDoubts(Staging staging) {
        KeysInDoubt doubts = new KeysInDoubt(run.session(), staging.target());
        List<Integer> causes = doubts.causes();
        if (!causes.isEmpty()) {
            doubts.settleWithin(staging, conditions);
            run.ledger().markOutlived(causes);
        }
    }

    /** Without a key, a row whose stored null is in the scope and whose real value is not would be lost. */
    private void refuseStaleColumns() {
        for (Condition condition : scope.where()) {
            if (!spec.hasKey() && run.state().backfillColumns().contains(condition.column())) {
                throw new HighwaterException(
                        ErrorCode.FULL_REFRESH_REQUIRED,
                        "Older rows hold null in %s whatever their files say, so a scope cannot test it. Choose rows by another column, or run a full refresh"
                                .formatted(condition.column()));
            }
        }
    }

    private LedgerEntry toEntry(LoadedFile loaded) {
        LedgerEntry applied = loaded.file().applied();
        if (loaded.file().isUnchanged() || isAppliedWhole(loaded)) {
            return loaded.toEntry();
        }
        return loaded.toEntry(
                TimeRange.spanning(loaded.tally().range(), applied == null ? null : applied.range()), true);
    }

    /** True only where it is certain that the scope takes in all rows of both the old version and the new. */
    private boolean isAppliedWhole(LoadedFile loaded) {
        if (spec.hasKey() || loaded.tally().outOfScope() > 0 || !run.position().trustsLedger()) {
            return false;
        }
        LedgerEntry old = loaded.file().applied();
        boolean byPathAlone = scope.where().stream()
                .allMatch(condition ->
                        spec.column(condition.column()).source().pathVariable().isPresent());
        return old == null || (byPathAlone && (old.range() == null || scope.covers(old.range())));
    }

    /**
     * With a key, a missing file may also have decided a remembered delete, which no difference shows. Nor does it show
     * the rows that have moved into a file of a snapshot.
     */
    private List<Integer> missingButTouched(Difference difference) {
        List<Integer> missing = Stream.concat(diff.missing().stream(), diff.held().stream())
                .map(LedgerEntry::id)
                .toList();
        boolean rowsMove = switch (run.input().missingFile()) {
            case SUPERSEDED, OUTDATED -> true;
            case EXPIRED, KEPT, DELETED -> false;
        };
        return spec.hasKey() || rowsMove || missing.isEmpty() ? missing : difference.touches(missing);
    }
}
