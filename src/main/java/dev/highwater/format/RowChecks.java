package dev.highwater.format;

import dev.highwater.model.Check;
import dev.highwater.model.Condition;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import java.util.BitSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Holds the upserts of one part to their table's checks. For one thread. */
final class RowChecks {

    private final CompiledChecks checks;
    private final CompiledChecks.Compiled[] all;
    private final Row row;
    private final IntPredicate isUnchanged;
    private final RowSink sink;
    private final BitSet unreadable = new BitSet();
    private final BitSet unreadableInEveryRow = new BitSet();

    /** @param isUnchanged tells the columns that the present record of a change log leaves as they were */
    RowChecks(CompiledChecks checks, Row row, IntPredicate isUnchanged, RowSink sink) {
        this.checks = checks;
        this.all = checks.all().toArray(CompiledChecks.Compiled[]::new);
        this.row = row;
        this.isUnchanged = isUnchanged;
        this.sink = sink;
    }

    /** A check that warns costs no row. So a bad value that is read for such checks alone only fails them. */
    boolean excusesBadValue(int column) {
        if (!checks.isOnlyWarnedOf(column)) {
            return false;
        }
        unreadable.set(column);
        row.setNull(column);
        return true;
    }

    /** The columns whose bad values have been excused in this record. */
    BitSet unreadable() {
        return unreadable;
    }

    /** The values that have been excused so far are every record's. */
    void keepExcuses() {
        unreadableInEveryRow.or(unreadable);
    }

    /** Ends the record. One without an earlier fault is tested, and has that of the first check that rejects it. */
    RowRules.@Nullable Fault complete(RowRules.@Nullable Fault earlier) {
        if (all.length == 0) {
            return earlier;
        }
        RowRules.Fault fault = earlier == null && row.operation() == Operation.UPSERT ? test() : earlier;
        unreadable.and(unreadableInEveryRow);
        return fault;
    }

    private RowRules.@Nullable Fault test() {
        RowRules.Fault fault = null;
        for (int i = 0; i < all.length; i++) {
            if (passes(all[i])) {
                continue;
            }
            if (!checks.applyTo(row)) {
                return null;
            }
            sink.failedCheck(row, i);
            Check check = all[i].check();
            if (fault == null && check.rejects()) {
                fault = new RowRules.Fault(all[i].clause().column(), "it fails the check " + check.name());
            }
        }
        return fault;
    }

    private boolean passes(CompiledChecks.Compiled check) {
        RowFilter.Clause clause = check.clause();
        int column = clause.column();
        if (row.isNull(column)) {
            return !unreadable.get(column) && (clause.op() != Condition.Op.NOT_NULL || isUnchanged.test(column));
        }
        return clause.holds(check.isHashed() ? row.beforeHashing() : row);
    }
}
