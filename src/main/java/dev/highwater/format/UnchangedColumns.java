package dev.highwater.format;

import dev.highwater.model.Check;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the values that an upsert leaves as they were, and marks them in its row. For one thread. */
final class UnchangedColumns {

    private record Computed(int column, List<Integer> inputs, boolean isOnlyWarnedOf) {}

    private final Placeholder placeholder;
    private final Row row;
    private final int storedColumns;
    private final int declaredColumns;
    private final int[] holdingBytes;

    /** Their values are needed before the key's other changes are known. */
    private final BitSet neededAtOnce = new BitSet();

    private final int[] key;
    private final List<Computed> computed;
    private final BitSet found = new BitSet();
    private final BitSet leftUnstored = new BitSet();
    private final BitSet hashed = new BitSet();

    UnchangedColumns(TableSpec table, Placeholder placeholder, Row row) {
        this.placeholder = placeholder;
        this.row = row;
        storedColumns = table.columns().size();
        declaredColumns = table.declaredColumns().size();
        List<Column> columns = table.readColumns();
        holdingBytes = IntStream.range(0, declaredColumns)
                .filter(column -> !columns.get(column).isComputed()
                        && Set.of(ColumnType.STRING, ColumnType.JSON, ColumnType.BINARY)
                                .contains(row.type(column)))
                .toArray();
        IntStream.range(0, columns.size())
                .filter(column -> columns.get(column).isHashed())
                .forEach(hashed::set);
        key = table.readForKey().stream()
                .mapToInt(column -> table.indexOf(column.name()))
                .toArray();
        List<Column> deciding = table.withChecks(Check::rejects).neededColumns();
        computed = table.neededColumns().stream()
                .filter(column -> !column.source().inputs().isEmpty())
                .map(column -> new Computed(
                        table.indexOf(column.name()),
                        column.source().inputs().stream().map(table::indexOf).toList(),
                        !deciding.contains(column)))
                .toList();

        Stream.of(
                        ChangeColumns.ofDelete(table).stream(),
                        table.filter().stream().map(Condition::column),
                        Stream.ofNullable(table.partitionColumn()))
                .flatMap(Function.identity())
                .forEach(name -> neededAtOnce.set(table.indexOf(name)));
    }

    /** A type such as json would refuse the text, and a hash would hide it in all its forms. */
    boolean takes(int column, byte[] text, int offset, int length) {
        boolean isPlaceholder = hashed.get(column)
                ? placeholder.isAsString(text, offset, length)
                : column < declaredColumns && placeholder.is(text, offset, length);
        if (!isPlaceholder) {
            return false;
        }
        found.set(column);
        row.setNull(column);
        return true;
    }

    boolean isLeftUnstored(int column) {
        return leftUnstored.get(column);
    }

    /** Ends the record, whose operation is known. Says so if it cannot do without a value. */
    RowRules.@Nullable Fault complete() {
        row.unchanged().clear();
        leftUnstored.clear();
        RowRules.Fault fault = null;
        if (row.operation() == Operation.UPSERT) {
            fault = markUpsert();
        } else if (row.operation() == Operation.DELETE) {
            for (int column : key) {
                fault = row.type(column) == ColumnType.STRING && holdsPlaceholder(column) ? needed(column) : fault;
            }
        }
        found.clear();
        return fault;
    }

    private RowRules.@Nullable Fault markUpsert() {
        for (int column : holdingBytes) {
            if (holdsPlaceholder(column)) {
                found.set(column);
                row.setNull(column);
            }
        }
        for (int i = 0; i < computed.size() && !found.isEmpty(); i++) {
            Computed each = computed.get(i);
            if (each.inputs().stream().noneMatch(found::get)) {
                continue;
            }
            if (each.isOnlyWarnedOf() || each.inputs().stream().allMatch(found::get)) {
                found.set(each.column());
                row.setNull(each.column());
            } else {
                return new RowRules.Fault(
                        each.column(),
                        "it is computed from a value that is marked as unchanged, together with one that is not. Have the producer write whole rows");
            }
        }
        for (int column = found.nextSetBit(0); column >= 0; column = found.nextSetBit(column + 1)) {
            if (neededAtOnce.get(column)) {
                return needed(column);
            }
            (column < storedColumns ? row.unchanged() : leftUnstored).set(column);
        }
        return null;
    }

    private boolean holdsPlaceholder(int column) {
        return !row.isNull(column) && placeholder.isIn(row, column);
    }

    private static RowRules.Fault needed(int column) {
        return new RowRules.Fault(
                column,
                "it is marked as unchanged, but the key, lastUpdated, the filter and partitionBy need a value in every change. Have the producer write whole rows");
    }
}
