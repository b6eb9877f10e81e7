package dev.highwater.load;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.ErasureFilter;
import dev.highwater.format.RowFilter;
import dev.highwater.format.RowSink;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.BadRow;
import dev.highwater.model.CheckFailures;
import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Grain;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.KeySieve;
import dev.highwater.model.Layout;
import dev.highwater.model.Operation;
import dev.highwater.model.Policies;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Truncate;
import dev.highwater.store.copy.RowWidth;
import dev.highwater.store.sql.Op;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the records of one part of a file into staged changes. */
final class PartSink implements RowSink {

    /** How often a lane looks up from a long part, to stop or to let others have its slot. */
    private static final int RECORDS_BETWEEN_PAUSES = 1 << 16;

    private final Lane lane;
    private final PlannedFile file;
    private final boolean keyed;
    private final boolean ranksChanges;
    private final boolean stagesTruncates;
    private final boolean wide;
    private final List<Column> storedColumns;
    private final boolean quarantines;
    private final int lastUpdated;
    private final Grain period;
    private final RowFilter filter;
    private final RowFilter scope;
    private final ErasureFilter erasures;
    private final KeySieve keys;
    private final @Nullable PeriodTracker periods;
    private final long[] checkFailures;
    private long rows;
    private long badRows;
    private long retracted;
    private long staged;
    private long outOfScope;
    private long latestSecond = Long.MIN_VALUE;
    private @Nullable Truncate truncate;

    PartSink(Lane lane, PlannedFile file, LoadOrder order, RowFilter filter, RowFilter scope, ErasureFilter erasures) {
        TableSpec spec = order.spec();
        Layout.PartitionBy partitionBy = spec.layout().partitionBy();
        this.lane = lane;
        this.file = file;
        this.keyed = spec.hasKey();
        this.ranksChanges = spec.ranksChanges();
        this.stagesTruncates = spec.datesChanges();
        this.wide = RowWidth.canBeExceeded(spec);
        this.storedColumns = spec.columns();
        this.quarantines = spec.policies().onBadRow() == Policies.OnBadRow.QUARANTINE;
        this.lastUpdated = spec.indexOf(spec.lastUpdated());
        this.period = spec.input().period();
        this.filter = filter;
        this.scope = scope;
        this.erasures = erasures;
        this.keys = order.keys();
        this.checkFailures = new long[spec.checks().size()];
        this.periods =
                partitionBy == null ? null : new PeriodTracker(spec, partitionBy, order.limits(), lane::needPartition);
    }

    @Override
    public void row(Row row, long line) {
        if (erasures.drops(row)) {
            passOver(row.operation());
        } else {
            take(row, line);
        }
    }

    @Override
    public void badRow(BadRow badRow, Operation operation) {
        erasures.screen(badRow).ifPresentOrElse(left -> take(left, operation), () -> passOver(operation));
    }

    @Override
    public void failedCheck(Row row, int check) {
        if (!erasures.drops(row)) {
            checkFailures[check]++;
        }
    }

    /** The record of an erased key is still one of its file's rows, so that no guard takes the file for emptier than it is. */
    private void passOver(Operation operation) {
        if (operation == Operation.RETRACT) {
            retracted++;
        }
        countRow();
    }

    private void take(Row row, long line) {
        if (wide && row.operation() == Operation.UPSERT && RowWidth.isExceeded(row, storedColumns)) {
            throw ErrorCode.LIMIT_EXCEEDED.atLine(
                    file.path(),
                    line,
                    null,
                    "the row has more values than fit into PostgreSQL's page of 8 KB. Declare fewer columns, or spread them over two tables");
        }
        if (lastUpdated >= 0 && !row.isNull(lastUpdated)) {
            latestSecond = Math.max(latestSecond, row.epochSecond(lastUpdated));
        }
        if (row.operation() == Operation.TRUNCATE) {
            truncate = Truncate.greater(truncate, Truncate.of(row.order(), line));
            if (stagesTruncates) {
                stage(row, Op.TRUNCATE, line);
            }
        } else if (row.operation() == Operation.DELETE) {
            delete(row, line);
        } else if (row.operation() == Operation.RETRACT) {
            retract(row, line);
        } else if (filter.matches(row)) {
            upsert(row, line);
        } else if (ranksChanges) {
            stage(row, Op.FILTERED, line); // it may still outrank another change to its key
        }
        countRow();
    }

    private void countRow() {
        if (++rows % RECORDS_BETWEEN_PAUSES == 0) {
            lane.pause();
        }
    }

    /** A bad delete or truncate is never quarantined: passing over it would keep a record that should be gone. */
    private void take(BadRow badRow, Operation operation) {
        if (!quarantines || operation != Operation.UPSERT) {
            throw new HighwaterException(badRow.toFailure(file.path()));
        }
        lane.writer().badRow(file.id(), badRow);
        if (badRows++ == 0) {
            lane.noteBadRow(badRow);
        }
        if (badRows % BadRowLimit.MIN_TO_GIVE_UP == 0) {
            lane.refuseIfHopeless(tally());
            lane.pause();
        }
    }

    Tally tally() {
        return new Tally(
                rows,
                badRows,
                retracted,
                staged,
                outOfScope,
                periods == null ? null : periods.range(),
                periods == null ? Set.of() : Set.copyOf(periods.periods()),
                latestSecond,
                truncate,
                CheckFailures.of(checkFailures));
    }

    private void upsert(Row row, long line) {
        boolean inScope = scope.matches(row);
        if (periods != null) {
            periods.see(row, inScope && !keyed);
        }
        if (inScope) {
            stage(row, Op.UPSERT, line);
        } else {
            outOfScope++;
        }
    }

    private void retract(Row row, long line) {
        retracted++;
        if (filter.matches(row)) {
            stage(row, Op.FORGET, line);
        }
    }

    private void delete(Row row, long line) {
        if (lastUpdated >= 0 && row.isNull(lastUpdated)) {
            long lastSecond = period.next(requireNonNull(file.listed().hour())).getEpochSecond() - 1;
            row.setInstant(lastUpdated, lastSecond, 999_999_999);
        }
        stage(row, Op.DELETE, line);
    }

    private void stage(Row row, Op op, long line) {
        if (keys.passes(row) && lane.writer().row(row, op, file.id(), file.rank(), line)) {
            staged++;
        }
    }
}
