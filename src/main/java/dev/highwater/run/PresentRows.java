package dev.highwater.run;

import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.KnownRows;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.copy.TableScan;
import dev.highwater.store.diff.Comparisons;
import dev.highwater.store.diff.Copies;
import dev.highwater.store.diff.OpenRows;
import dev.highwater.store.schema.Bookkeeping;
import dev.highwater.store.schema.Columns;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/** The rows that a table had before its files were read, so that only what differs from them is staged and compared. */
record PresentRows(TableScan scan, KnownRows known) {

    /** Empty where every record has to be staged. */
    static Optional<PresentRows> read(Run run, Target table, List<Condition> scope, KnownRows.Match match) {
        if (!canPassOver(run, table)
                || (scope.isEmpty() && !KnownRows.hasRoomFor(run.state().rowCount(), match))) {
            return Optional.empty();
        }
        TableScan scan = TableScan.of(run.session(), table, Comparisons.meetsAsText(table.spec(), "present", scope));
        if (!scan.canBeRead() || Copies.anyKeyRepeats(run.session(), table)) {
            return Optional.empty();
        }
        return KnownRows.withRoomFor(scan.rows(), match).map(known -> {
            run.leftovers().add(known);
            PresentRows rows = new PresentRows(scan, known);
            require(() -> rows.fill(run));
            return rows;
        });
    }

    /** Within a transaction, once the files have been read. Empty if every record has been staged after all. */
    Optional<OpenRows> open(LoadSession session, Staging staging, boolean anyStaged, List<OpenRows.Rank> ranks) {
        if (!known.isAnyClaimed()) {
            return Optional.empty();
        }
        // If nothing differs, nothing is written, and whatever others have written since counts as coming afterwards.
        boolean differs = anyStaged || !known.areAllInPlace();
        OpenRows open = new OpenRows(session, staging, scan);
        require(() -> open.collect(known, ranks) && (!differs || scan.isCurrent(session)));
        return Optional.of(open);
    }

    /** False unless it has found the rows of the scan. */
    private boolean fill(Run run) {
        run.job().readers().forEach(scan.ranges(), run.progress(), range -> {
            try (LoadSession session = LoadSession.open(run.engine().pool())) {
                scan.read(session, range, known);
            }
        });
        return known.isComplete();
    }

    /** A step that names the scanned partitions also fails if one of them has gone since. */
    private static void require(BooleanSupplier step) {
        try {
            if (step.getAsBoolean()) {
                return;
            }
        } catch (RuntimeException e) {
            if (!DatabaseErrors.hasState(e, DatabaseErrors.UNDEFINED_TABLE)) {
                throw e;
            }
        }
        throw new MustStageAll();
    }

    /**
     * A history and a change log need every change. PostgreSQL spells {@code jsonb} in its own way, so that no row would be
     * recognised. Spark's tasks are too far from this heap.
     */
    private static boolean canPassOver(Run run, Target table) {
        TableSpec spec = table.spec();
        return run.job().mayPassOverRows()
                && run.job().loading().isLocal()
                && run.job().takeover().isEmpty()
                && !spec.tracking().history()
                && !spec.isChangeLog()
                && !run.present().spec().isChangeLog()
                && spec.columns().stream()
                        .noneMatch(column -> column.type() == ColumnType.JSON && column.storeAs() == null)
                && new Columns(run.session(), table).asDeclared().equals(spec.columns())
                && new Bookkeeping(run.session(), table).hasSoundOrigins();
    }
}
