package dev.highwater.format;

import dev.highwater.format.value.BadValue;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import dev.highwater.model.TableSpec;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells from what a table format says of a file whether any of its rows can meet all conditions. The facts are about the
 * lake's columns and the conditions about the declared ones, so a fact counts only where it is sure to survive the reading.
 */
public final class FileFilter {

    private static final Set<ColumnType> EXACT_NUMBERS = Set.of(ColumnType.INTEGER, ColumnType.DECIMAL);

    private final List<Test> tests;

    /** The conditions are as for {@link RowFilter#of}, and the fields are the columns of the lake's table. */
    public FileFilter(TableSpec table, List<Condition> conditions, List<LogicalField> fields) {
        tests = conditions.stream()
                .flatMap(condition -> sourceOf(table.column(condition.column()), table, fields)
                        .map(field -> new Test(table, RowFilter.Clause.of(table, condition), field))
                        .stream())
                .toList();
    }

    /** Those whose facts can rule a file out. */
    public List<LogicalField> fields() {
        return tests.stream().map(Test::field).distinct().toList();
    }

    /** False only if no row of a file with these facts can match. */
    public boolean admits(Function<LogicalField, List<ColumnFact>> facts) {
        return tests.stream().allMatch(test -> test.admits(facts.apply(test.field())));
    }

    /** The field that {@link ColumnMatching} gives the column, where no other field or column is a rival. */
    private static Optional<LogicalField> sourceOf(Column column, TableSpec table, List<LogicalField> fields) {
        String name = column.sourceName();
        if (!column.isInFiles() || column.isHashed()) {
            return Optional.empty();
        }
        String loose = ColumnMatching.loosely(name);
        List<LogicalField> alike = fields.stream()
                .filter(field -> ColumnMatching.loosely(field.name()).equals(loose))
                .toList();
        boolean hasRival = alike.size() > 1
                || table.readColumns().stream()
                        .map(Column::sourceName)
                        .anyMatch(other -> !other.equals(name)
                                && ColumnMatching.loosely(other).equals(loose));
        return alike.stream()
                .filter(field -> !hasRival || field.name().equals(name))
                .findFirst();
    }

    private record Test(TableSpec table, RowFilter.Clause clause, LogicalField field) {

        boolean admits(List<ColumnFact> facts) {
            for (ColumnFact fact : facts) {
                if (fact instanceof ColumnFact.Constant constant) {
                    return admitsText(constant.text());
                }
            }
            return !keepsValues()
                    || (!facts.contains(new ColumnFact.NoNulls()) && admitsText(null))
                    || (!facts.contains(new ColumnFact.NoNaNs()) && admitsNaN())
                    || (clause.op() != Condition.Op.IS_NULL && facts.stream().allMatch(this::admitsValues));
        }

        /** As the reader would take it, with the column's transforms, pattern and default. */
        private boolean admitsText(@Nullable String text) {
            Row row = new Row(table.readColumns());
            try {
                PathColumns.set(
                        table,
                        clause.column(),
                        new PathValue(field.name(), text, false),
                        Limits.DEFAULT,
                        HashingKey.THROWAWAY,
                        row);
                return clause.holds(row);
            } catch (BadValue reportedWhenTheFileIsRead) {
                return true;
            }
        }

        private boolean admitsNaN() {
            if (field.type() != ColumnType.DOUBLE) {
                return false;
            }
            Row row = new Row(table.readColumns());
            row.setDouble(clause.column(), Double.NaN);
            return clause.holds(row);
        }

        /** Whether reading keeps the order of the values, and makes none of them null. It refuses those that it would round. */
        private boolean keepsValues() {
            ColumnType from = field.type();
            ColumnType to = declared().type();
            return declared().transforms().isEmpty()
                    && !declared().isStoredAs(StoreAs.Scalar.TIME)
                    && (from == to
                            || (from == ColumnType.DATE && to == ColumnType.DATETIME)
                            || (EXACT_NUMBERS.contains(from)
                                    && (EXACT_NUMBERS.contains(to) || to == ColumnType.DOUBLE)));
        }

        private boolean admitsValues(ColumnFact fact) {
            if (fact instanceof ColumnFact.Bounds bounds) {
                DeclaredBounds declared =
                        new DeclaredBounds(declared(), declared().zone(table.timeZone()));
                return clause.mayHoldBetween(declared.lower(bounds), declared.upper(bounds));
            }
            // A date-time may be read in another zone, and with fewer digits, than it was tested in.
            boolean spelledAlike = field.type() == declared().type()
                    && !declared().isStoredAs(StoreAs.Scalar.REAL)
                    && field.type() != ColumnType.DATETIME;
            return !(fact instanceof ColumnFact.Tested tested) || !spelledAlike || clause.mayHoldFor(tested.test());
        }

        private Column declared() {
            return table.readColumns().get(clause.column());
        }
    }
}
