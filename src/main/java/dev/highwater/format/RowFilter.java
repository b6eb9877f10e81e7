package dev.highwater.format;

import static java.util.Objects.requireNonNull;

import com.google.re2j.Pattern;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Literals;
import dev.highwater.model.BoundedPattern;
import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Conditions that must all hold, with the outcome that PostgreSQL gives on the stored values. Thread-safe. */
public final class RowFilter {

    private static final int NANOS_PER_MICRO = 1000;

    private final TableSpec table;
    private final Clause[] clauses;

    private RowFilter(TableSpec table, Clause[] clauses) {
        this.table = table;
        this.clauses = clauses;
    }

    /** The conditions name columns of the table, and their operands have passed {@link Literals#faultOfOperand}. */
    public static RowFilter of(TableSpec table, List<Condition> conditions) {
        return new RowFilter(
                table, conditions.stream().map(each -> Clause.of(table, each)).toArray(Clause[]::new));
    }

    public boolean matches(Row row) {
        for (Clause clause : clauses) {
            if (!clause.holds(row)) {
                return false;
            }
        }
        return true;
    }

    /**
     * The column whose null alone keeps the row out, or the first of several. Empty if the row matches, or also fails for
     * a value or by {@code notNull}, which means to drop it.
     */
    public Optional<String> nullThatDrops(Row row) {
        List<Clause> failed =
                Arrays.stream(clauses).filter(clause -> !clause.holds(row)).toList();
        return failed.stream().allMatch(clause -> row.isNull(clause.column()) && clause.op() != Condition.Op.NOT_NULL)
                ? failed.stream()
                        .findFirst()
                        .map(clause -> table.readColumns().get(clause.column()).name())
                : Optional.empty();
    }

    /** False only if no row of a file with these path values can match. */
    public boolean admits(List<PathValue> pathValues) {
        Row row = new Row(table.readColumns());
        return Arrays.stream(clauses)
                .noneMatch(clause -> setFromPath(clause.column(), pathValues, row) && !clause.holds(row));
    }

    private boolean setFromPath(int column, List<PathValue> pathValues, Row row) {
        Column declared = table.readColumns().get(column);
        Optional<PathValue> value = declared.isHashed() ? Optional.empty() : PathColumns.valueOf(declared, pathValues);
        try {
            value.ifPresent(known -> PathColumns.set(table, column, known, Limits.DEFAULT, HashingKey.THROWAWAY, row));
            return value.isPresent();
        } catch (BadValue reportedWhenTheFileIsRead) {
            return false;
        }
    }

    /** Each operand is the only value of its row. Only {@code matches} has a pattern, and it has no operands. */
    record Clause(
            int column,
            Condition.Op op,
            List<Row> operands,
            @Nullable Pattern pattern) {

        static Clause of(TableSpec table, Condition condition) {
            int slot = table.indexOf(condition.column());
            if (condition.op() == Condition.Op.MATCHES) {
                return new Clause(
                        slot,
                        condition.op(),
                        List.of(),
                        BoundedPattern.compile(condition.values().get(0)).orElseThrow());
            }
            Column column = table.readColumns().get(slot);
            List<Row> operands = condition.values().stream()
                    .map(text -> Literals.operand(column, text))
                    .sorted((one, other) -> compare(one, 0, other))
                    .toList();
            return new Clause(slot, condition.op(), operands, null);
        }

        boolean holds(Row row) {
            if (row.isNull(column)) {
                return op.holdsForNull();
            }
            return switch (op) {
                case IS_NULL -> false;
                case NOT_NULL -> true;
                case EQ, IN -> isOperand(row);
                case NE, NOT_IN, IS_DISTINCT_FROM -> !isOperand(row);
                case MATCHES -> requireNonNull(pattern).matches(requireNonNull(row.text(column)));
                case LT -> compare(row, column, operands.get(0)) < 0;
                case LE -> compare(row, column, operands.get(0)) <= 0;
                case GT -> compare(row, column, operands.get(0)) > 0;
                case GE -> compare(row, column, operands.get(0)) >= 0;
            };
        }

        /** For values that are not null. Each bound is the only value of its row, and null leaves a side open. */
        boolean mayHoldBetween(@Nullable Row lower, @Nullable Row upper) {
            ToIntFunction<Row> ofLower = operand -> lower == null ? -1 : compare(lower, 0, operand);
            ToIntFunction<Row> ofUpper = operand -> upper == null ? 1 : compare(upper, 0, operand);
            return switch (op) {
                case IS_NULL -> false;
                case NOT_NULL, MATCHES -> true;
                case EQ, IN ->
                    operands.stream().anyMatch(each -> ofLower.applyAsInt(each) <= 0 && ofUpper.applyAsInt(each) >= 0);
                case NE, NOT_IN, IS_DISTINCT_FROM ->
                    operands.stream().noneMatch(each -> ofLower.applyAsInt(each) == 0 && ofUpper.applyAsInt(each) == 0);
                case LT -> ofLower.applyAsInt(operands.get(0)) < 0;
                case LE -> ofLower.applyAsInt(operands.get(0)) <= 0;
                case GT -> ofUpper.applyAsInt(operands.get(0)) > 0;
                case GE -> ofUpper.applyAsInt(operands.get(0)) >= 0;
            };
        }

        /** For values whose spellings pass the test. */
        boolean mayHoldFor(Predicate<String> test) {
            return (op != Condition.Op.EQ && op != Condition.Op.IN)
                    || operands.stream().anyMatch(each -> test.test(requireNonNull(each.text(0))));
        }

        private boolean isOperand(Row row) {
            int low = 0;
            int high = operands.size();
            while (low < high) {
                int middle = (low + high) >>> 1;
                int order = compare(row, column, operands.get(middle));
                if (order == 0) {
                    return true;
                } else if (order < 0) {
                    high = middle;
                } else {
                    low = middle + 1;
                }
            }
            return false;
        }
    }

    private static int compare(Row row, int column, Row operand) {
        return switch (row.type(column)) {
            case INTEGER, BOOLEAN, DATE -> Long.compare(row.longValue(column), operand.longValue(0));
            case DECIMAL -> row.decimal(column).compareTo(operand.decimal(0));
            case DOUBLE -> Double.compare(withOneZero(row, column), withOneZero(operand, 0));
            case DATETIME -> {
                int order = Long.compare(row.epochSecond(column), operand.epochSecond(0));
                yield order != 0
                        ? order
                        : Integer.compare(row.nano(column) / NANOS_PER_MICRO, operand.nano(0) / NANOS_PER_MICRO);
            }
            case GUID -> {
                int order = Long.compareUnsigned(row.guidHigh(column), operand.guidHigh(0));
                yield order != 0 ? order : Long.compareUnsigned(row.guidLow(column), operand.guidLow(0));
            }
            case STRING, JSON, BINARY ->
                Arrays.compareUnsigned(
                        row.buffer(column),
                        row.offset(column),
                        row.offset(column) + row.length(column),
                        operand.buffer(0),
                        operand.offset(0),
                        operand.offset(0) + operand.length(0));
        };
    }

    /** {@link Double#compare} puts NaN last as PostgreSQL does, but tells -0 from 0; adding 0 makes them one. */
    private static double withOneZero(Row row, int column) {
        return Double.longBitsToDouble(row.longValue(column)) + 0.0;
    }
}
