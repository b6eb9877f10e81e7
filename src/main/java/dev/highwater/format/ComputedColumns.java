package dev.highwater.format;

import dev.highwater.format.expression.Expressions;
import dev.highwater.format.expression.Formula;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Fitter;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Column;
import dev.highwater.model.Derivation;
import dev.highwater.model.FileRole;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives the computed columns of one part's records their values. For one thread. */
final class ComputedColumns {

    private record Step(int slot, List<Integer> inputs, Formula formula, Fitter fitter) {}

    private final TableSpec table;
    private final Row row;
    private final ValueParser[] parsers;
    private final IntPredicate excusesFailure;
    private final Supplier<BitSet> excused;
    private final Expressions expressions;
    private final List<Step> ofUpsert;
    private final List<Step> ofKey;
    private final List<Step> ofTime;

    /** If a Deletes file gives none of these, the delete has no timestamp, whatever the expression makes of nulls. */
    private final List<Integer> timeOfDelete;

    private final BitSet failed = new BitSet();
    private @Nullable List<RowFilter.Clause> filter;

    private ComputedColumns(
            ReadRequest request,
            Row row,
            ValueParser[] parsers,
            IntPredicate excusesFailure,
            Supplier<BitSet> excused) {
        this.excused = excused;
        this.table = request.table();
        this.row = row;
        this.parsers = parsers;
        this.excusesFailure = excusesFailure;
        expressions = new Expressions(table, request.limits());
        List<String> time = Stream.ofNullable(table.lastUpdated()).toList();
        ofUpsert = stepsFor(table.neededColumns().stream().map(Column::name).toList(), request.limits());
        ofKey = stepsFor(table.primaryKey(), request.limits());
        ofTime = stepsFor(time, request.limits());
        timeOfDelete = request.role() == FileRole.DELETES
                ? slotsOf(table.readForDeleteTime().stream().map(Column::name))
                : List.of();
    }

    /**
     * Null for a table without such columns.
     *
     * @param excusesFailure is told each column that gets no value, and says whether the row can do without it
     * @param excused gives the fields of the present record that have no value, and that it can do without
     */
    static @Nullable ComputedColumns of(
            ReadRequest request,
            Row row,
            ValueParser[] parsers,
            IntPredicate excusesFailure,
            Supplier<BitSet> excused) {
        return request.columns().stream().anyMatch(Column::isComputed)
                ? new ComputedColumns(request, row, parsers, excusesFailure, excused)
                : null;
    }

    /** Computes what the record's operation needs, from fields that have no faults. */
    RowRules.@Nullable Fault compute(IntPredicate isUnchanged) {
        start();
        return switch (row.operation()) {
            case UPSERT, RETRACT -> {
                RowRules.Fault fault = run(ofUpsert, isUnchanged);
                yield fault == null || isFilteredOut() ? null : fault;
            }
            case DELETE -> {
                RowRules.Fault fault = run(ofKey, isUnchanged);
                yield fault == null ? computeTime() : fault;
            }
            case TRUNCATE -> computeTime();
            case IGNORE -> null;
        };
    }

    /** For a bad row. A part of the key that cannot be known becomes null. */
    void computeKey(List<Integer> readForKey) {
        start();
        readForKey.stream().filter(row::isNull).forEach(failed::set);
        run(ofKey, column -> false);
    }

    private void start() {
        expressions.startRow();
        failed.clear();
        failed.or(excused.get());
    }

    private RowRules.@Nullable Fault computeTime() {
        if (!timeOfDelete.isEmpty() && timeOfDelete.stream().allMatch(row::isNull) && !ofTime.isEmpty()) {
            row.setNull(ofTime.get(ofTime.size() - 1).slot());
            return null;
        }
        return run(ofTime, column -> false);
    }

    private RowRules.@Nullable Fault run(List<Step> steps, IntPredicate isUnchanged) {
        RowRules.Fault first = null;
        for (Step step : steps) {
            String reason = isUnchanged.test(step.slot()) ? null : take(step);
            if (reason != null) {
                failed.set(step.slot());
                row.setNull(step.slot());
                boolean isExcused = excusesFailure.test(step.slot());
                first = first != null || isExcused
                        ? first
                        : new RowRules.Fault(step.slot(), "its expression " + reason);
            }
        }
        return first;
    }

    /** Says why, if the column gets no value. */
    private @Nullable String take(Step step) {
        if (!failed.isEmpty() && step.inputs().stream().anyMatch(failed::get)) {
            return "needs a column that has no value";
        }
        try {
            step.formula().compute(row, parsers[step.slot()]);
        } catch (BadValue bad) {
            return bad.fault();
        }
        try {
            step.fitter().fitAny(row, step.slot());
            return null;
        } catch (BadValue misfit) {
            return "gives a value that " + misfit.fault();
        }
    }

    /** So {@code count ne 0} guards {@code total / count}. Such a row still needs its key and its time to outrank others, and its partition as any row does. */
    private boolean isFilteredOut() {
        int partition = table.indexOf(table.partitionColumn());
        if (Stream.concat(ofKey.stream(), ofTime.stream()).anyMatch(step -> failed.get(step.slot()))
                || (partition >= 0 && failed.get(partition))) {
            return false;
        }
        if (filter == null) {
            filter = table.filter().stream()
                    .map(condition -> RowFilter.Clause.of(table, condition))
                    .toList();
        }
        return filter.stream().anyMatch(clause -> !failed.get(clause.column()) && !clause.holds(row));
    }

    private List<Step> stepsFor(List<String> names, Limits limits) {
        return new Derivation(table)
                .withInputs(names).stream()
                        .filter(Column::isComputed)
                        .map(column -> {
                            int slot = table.indexOf(column.name());
                            return new Step(
                                    slot,
                                    slotsOf(column.source().inputs().stream()),
                                    expressions.compile(slot),
                                    Fitter.of(table, column, limits));
                        })
                        .toList();
    }

    private List<Integer> slotsOf(Stream<String> names) {
        return names.map(table::indexOf).toList();
    }
}
