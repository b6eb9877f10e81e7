package dev.highwater.run;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LedgerDiff;
import dev.highwater.load.FileProgress;
import dev.highwater.load.LoadedFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.commit.TableChange;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.Deduplication;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.diff.Merge;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.schema.NewTable;
import dev.highwater.store.sql.LoadSession;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds a table that does not exist, unseen, and publishes it with all its rows. Of one that was dropped or renamed, the
 * ledger and the state still tell what it held, and the guards go by those.
 */
final class FirstLoad implements RefreshPlan {

    private final Run run;
    private final LoadSession session;
    private final LedgerDiff diff;
    private final Guards guards;
    private Completeness completeness = Completeness.UNDOUBTED;
    private boolean copies;
    private boolean holdsKeysOnce;

    FirstLoad(Run run, HourWindow window) {
        this.run = run;
        this.session = run.session();
        this.diff = run.diffOfAll(window, run.ledger().entries(null)).renumbered();
        this.guards = new Guards(run, diff);
    }

    @Override
    public StagedLoad load() {
        run.requireGone(diff);
        guards.checkHours();
        guards.checkKeptRows(LedgerEntry::withRows);
        StagedLoad load = new StagedLoad(run, diff.files());
        Staging staging = load.staging();
        run.writer().create(new NewTable(session, staging));
        copies = run.writer().copiesInto(load.target().spec());
        Map<Boolean, List<FileProgress>> byCopied = run.progress().expect(diff.files()).stream()
                .collect(Collectors.partitioningBy(
                        file -> copies && file.file().listed().isBase(run.declared())));
        load.copy(byCopied.getOrDefault(true, List.of()));
        load.stageExpected(byCopied.getOrDefault(false, List.of()));
        guards.checkNotEmpty(load);
        load.addPartitions(staging.unpublished());
        if (run.state().rowCount() > 0) {
            completeness = Completeness.of(run, diff, load);
        }
        return load;
    }

    @Override
    public void record(StagedLoad load, Stamp stamp) {
        run.ledger().clear();
        load.record(LoadedFile::toEntry, stamp);
        if (copies) {
            NewTable table = new NewTable(session, load.staging());
            table.stampCopied();
            holdsKeysOnce = Deduplication.indexIfUnique(session, table);
            load.noteCopied(new Intake.Copied(table.target(), holdsKeysOnce));
        }
    }

    @Override
    public TableChange compare(StagedLoad load) {
        NewTable table = new NewTable(session, load.staging());
        long rows = copies ? completeCopied(table, load) : fill(table, load);
        completeness.checkRisk(rowsAtRisk(load, rows));
        return new TableChange.Creation(table, rows);
    }

    @Override
    public void settle(TableChange change) {
        run.restartFrom(diff);
    }

    @Override
    public Conclusion conclude(StagedLoad load, long rowCount) {
        return new NextState(run, diff, load, rowCount).afterAllRows();
    }

    /** With no rows left to compare, any that came from a file which has changed or gone may be lost. */
    private long rowsAtRisk(StagedLoad load, long rowsNow) {
        Stream<LedgerEntry> rewritten = load.files().stream()
                .flatMap(read ->
                        Stream.ofNullable(read.file().applied()).filter(applied -> applied.partial() || read.isNews()));
        long unrepeatable = Stream.concat(rewritten, diff.missing().stream())
                .filter(entry -> entry.role() != FileRole.DELETES)
                .mapToLong(LedgerEntry::rowCount)
                .sum();
        long rowsBefore = run.state().rowCount();
        return Math.max(rowsBefore - rowsNow, Math.min(rowsBefore, unrepeatable));
    }

    private long fill(NewTable table, StagedLoad load) {
        new UnmatchedDeletes(run, load).warn(null);
        new ChangeLog(run, load).resolveAll();
        run.judge(Deduplication.removeFrom(session, table.staging()));
        return run.writer().fill(table);
    }

    private long completeCopied(NewTable table, StagedLoad load) {
        Staging staging = load.staging();
        Deduplication.Duplicates duplicates =
                holdsKeysOnce ? Deduplication.Duplicates.NONE : Deduplication.removeFromCopied(session, table);
        run.judge(duplicates);
        long rows = load.stagedIn(staging.toUnpublished()) - duplicates.removed();
        new ChangeLog(run, load).resolveAfterCopy(table.target());
        if (load.stagedIn(staging.toChanges()) == 0 && load.tally().truncate() == null) {
            return rows;
        }
        new UnmatchedDeletes(run, load).warn(table.target());
        Difference hours = new Merge(session, staging, table.target()).difference();
        hours.apply();
        return rows + hours.gain();
    }
}
