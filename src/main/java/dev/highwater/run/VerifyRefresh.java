package dev.highwater.run;

import static java.util.Objects.requireNonNull;

import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.Check;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Policies;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Transform;
import dev.highwater.model.Warning;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.KnownRows.Match;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Audit;
import dev.highwater.store.diff.OpenRows;
import dev.highwater.store.diff.Verification;
import dev.highwater.store.history.OpenVersions;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.ledger.StandingWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Derives a table again from the files that it has applied, and counts the differences. Files that no refresh has
 * applied yet are left out, so that a table which is merely behind is not called wrong.
 */
final class VerifyRefresh implements RefreshPlan {

    private final Run run;
    private final boolean dryRun;
    private final LedgerDiff diff;
    private List<LedgerEntry> lost = List.of();
    private @Nullable Verification found;

    VerifyRefresh(Run run, boolean dryRun) {
        this.run = run;
        this.dryRun = dryRun;
        this.diff = run.diffAsApplied();
    }

    @Override
    public StagedLoad load() {
        // No refresh will apply a snapshot that is older than the table's.
        run.input().setback(diff).ifPresentOrElse(run::warn, this::warnOfPending);
        StagedLoad load = new StagedLoad(run, asApplied(run.present().spec()));
        new TableColumns(run).addNew(run.present().spec());
        if (judgesAllRowsAlike()) {
            load.passOverPresentRows(List.of(), run.declared().ranksChanges() ? Match.IN_PLACE : Match.ANYWHERE);
        }
        load.stage(diff.unchanged(), List.of());
        return load;
    }

    @Override
    public boolean advances() {
        return false;
    }

    /** The ledger's bad rows are to stay as the refreshes found them. */
    @Override
    public void record(StagedLoad load, Stamp stamp) {}

    @Override
    public TableChange compare(StagedLoad load) {
        lost = lostFiles();
        new ChangeLog(run, load).resolveAsApplied();
        Staging compared = load.collectOpenRows()
                .map(OpenRows::narrowed)
                .orElseGet(() -> run.writer().comparable(load.staging()));
        found = new Audit(run.session(), compared, run.state().backfillColumns()).count(lost);
        if (run.declared().tracking().history()) {
            found = found.withHistory(OpenVersions.countAstray(run.session(), run.present()));
        }
        warnOfLost(found.unjudged());
        return new TableChange.None(run.present());
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        if (!dryRun) {
            tellStatus(requireNonNull(found));
        }
        return new Conclusion(run.state(), run.position().applied(), diff, List.of(), found, null);
    }

    private List<LedgerEntry> lostFiles() {
        return Stream.concat(diff.unrepeatable().stream(), run.ledger().outlived().stream())
                .distinct()
                .toList();
    }

    /** An audit leaves out columns that await a backfill and quarantined records, and without a key it counts the rows of lost files. */
    private boolean judgesAllRowsAlike() {
        return run.state().backfillColumns().isEmpty()
                && diff.unchanged().stream()
                        .allMatch(file -> requireNonNull(file.applied()).badRowCount() == 0)
                && (run.declared().hasKey() || lostFiles().isEmpty());
    }

    /**
     * Reads the files so that no edit which needed no full refresh makes a difference: no policy stops it, and the
     * columns that await a backfill are not parsed. Without a header those have to keep their places.
     */
    private TableSpec asApplied(TableSpec spec) {
        List<Column> columns = new ArrayList<>();
        for (Column column : spec.columns()) {
            if (!run.state().backfillColumns().contains(column.name())) {
                columns.add(column);
            } else if (column.isHashed()) {
                columns.add(hashedStandIn(column));
            } else if (spec.readsByPosition() && column.isInFiles()) {
                columns.add(Column.found(column.name(), ColumnType.STRING, column.sourceName()));
            }
        }
        return spec.withColumns(List.copyOf(columns)).withChecks(Check::rejects).withPolicies(Policies.LENIENT);
    }

    /** It takes byte 0 too, and has the clear text withheld as the column itself would. */
    private static Column hashedStandIn(Column column) {
        return new Column(
                column.name(),
                ColumnType.STRING,
                column.source(),
                null,
                null,
                null,
                true,
                null,
                List.of(Transform.STRIP_NUL, Transform.HASH),
                null);
    }

    private void tellStatus(Verification verification) {
        if (verification.wrongRows() > 0) {
            run.standingWarnings().put(new StandingWarning(faults(verification), 0, LedgerEntry.ids(lost), null));
        } else if (judgesAllThatWasFaulted()) {
            run.standingWarnings().remove(Warning.Code.VERIFY_FAILED);
        }
    }

    /** A wrong row is no longer found once its file has gone, and is wrong still. */
    private boolean judgesAllThatWasFaulted() {
        return run.standingWarnings().all().stream()
                .filter(each -> each.code() == Warning.Code.VERIFY_FAILED)
                .allMatch(each -> Set.copyOf(each.files()).containsAll(LedgerEntry.ids(lost)));
    }

    private Warning faults(Verification verification) {
        return Warning.of(
                Warning.Code.VERIFY_FAILED,
                "A verify found rows that differ from the files: %d missing, %d extra, %d different%s. A full refresh mends them%s"
                        .formatted(
                                verification.missing(),
                                verification.extra(),
                                verification.different(),
                                verification.history() == null
                                        ? ""
                                        : ", and %d that differ from the history".formatted(verification.history()),
                                lost.isEmpty()
                                        ? ""
                                        : ", but applied files are missing: first put them back, or export the data anew"));
    }

    private void warnOfPending() {
        List<PlannedFile> pending =
                diff.files().stream().filter(file -> !file.isUnchanged()).toList();
        if (!pending.isEmpty()) {
            run.warn(Warning.about(
                    Warning.Code.FILES_PENDING,
                    pending.get(0).path(),
                    "it has not been applied as it is now, so it was left out of the comparison (%d such files in all)"
                            .formatted(pending.size())));
        }
    }

    private void warnOfLost(long unjudged) {
        if (!lost.isEmpty()) {
            run.warn(Warning.about(
                    Warning.Code.HISTORY_MISSING,
                    lost.get(0).path(),
                    "it is no longer in the lake as it was applied (%d such files in all), so verify cannot judge %d %s"
                            .formatted(lost.size(), unjudged, run.declared().hasKey() ? "keys" : "rows")));
        }
    }
}
