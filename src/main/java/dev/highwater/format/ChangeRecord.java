package dev.highwater.format;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.ChangeFields;
import dev.highwater.model.Derivation;
import dev.highwater.model.FileRole;
import dev.highwater.model.Operation;
import dev.highwater.model.OperationField;
import dev.highwater.model.OrderField;
import dev.highwater.model.OrderKey;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a change of what was read of a record in a change log: its operation, its order and, of a delete, its key. Only
 * then is it known which of the faults in its fields matter. For one thread.
 */
final class ChangeRecord {

    private final Row row;
    private final boolean initial;
    private final @Nullable OperationReader operations;
    private final List<OrderField> orderFields;
    private final int[] order;
    private final int time;

    /** The columns that a delete gives, and at the same index where it has each. */
    private final int[] ofDelete;

    private final int[] deleted;
    private final Map<Operation, BitSet> needed = new EnumMap<>(Operation.class);
    private final @Nullable UnchangedColumns unchanged;
    private final @Nullable ComputedColumns computed;
    private final IntPredicate isUnchanged = this::leavesUnchanged;

    /** The request's table has been through {@link ChangeColumns}. */
    ChangeRecord(ReadRequest request, ChangeFields fields, Row row, @Nullable ComputedColumns computed) {
        this.computed = computed;
        TableSpec table = request.table();
        this.row = row;
        initial = request.role() == FileRole.FULL;
        OperationField operation = fields.operation();
        operations = initial || operation == null
                ? null
                : new OperationReader(operation, table.indexOf(ChangeColumns.OPERATION), table.hasHashes());
        orderFields = table.orderFields();
        order = IntStream.range(0, orderFields.size())
                .map(field -> table.indexOf(requireNonNullElse(table.lastUpdated(), ChangeColumns.order(field))))
                .toArray();
        time = table.indexOf(ChangeColumns.TIME);
        List<String> given = ChangeColumns.ofDelete(table);
        ofDelete = given.stream().mapToInt(table::indexOf).toArray();
        deleted = given.stream()
                .mapToInt(name -> Math.max(table.indexOf(ChangeColumns.deleted(name)), table.indexOf(name)))
                .toArray();
        unchanged = fields.unchanged() == null
                ? null
                : new UnchangedColumns(table, new Placeholder(fields.unchanged()), row);

        Stream.of(Operation.values()).forEach(each -> needed.put(each, new BitSet()));
        neededBy(Operation.UPSERT).set(0, table.declaredColumns().size());
        IntStream.of(deleted).forEach(neededBy(Operation.DELETE)::set);
        for (int column : order) {
            neededBy(Operation.UPSERT).set(column);
            neededBy(Operation.DELETE).set(asInDelete(column));
            neededBy(Operation.TRUNCATE).set(column);
        }
        new Derivation(table)
                .readFor(Stream.ofNullable(table.lastUpdated()).toList())
                .forEach(column -> neededBy(Operation.TRUNCATE).set(table.indexOf(column.name())));
        if (time >= 0) {
            Stream.of(Operation.UPSERT, Operation.DELETE, Operation.TRUNCATE)
                    .forEach(each -> neededBy(each).set(time));
        }
    }

    /** Whether the text stands for an unchanged value, so that it is not to be parsed. */
    boolean takesAsUnchanged(int column, byte[] text, int offset, int length) {
        return unchanged != null && unchanged.takes(column, text, offset, length);
    }

    /** Of the record that was completed last, and also for a column that is not stored. */
    boolean leavesUnchanged(int column) {
        return row.unchanged().get(column) || (unchanged != null && unchanged.isLeftUnstored(column));
    }

    /**
     * Completes the row, or says why it is bad. One whose operation cannot be told is marked as a delete, which it may be.
     *
     * @param faults those in the record's fields, in the order in which they were found
     */
    RowRules.@Nullable Fault complete(List<RowRules.Fault> faults) {
        RowRules.Fault fault = readOperation(faults);
        for (int i = 0; fault == null && i < faults.size(); i++) {
            fault = neededBy(row.operation()).get(faults.get(i).column()) ? faults.get(i) : null;
        }
        if (row.operation() == Operation.DELETE && (fault == null || fault.column() != RowRules.NO_COLUMN)) {
            takeKeyOfDelete(faults);
        }
        RowRules.Fault ofUnchanged = unchanged == null ? null : unchanged.complete();
        if (fault != null || row.operation() == Operation.IGNORE) {
            return fault;
        }
        if (time >= 0 && !initial && row.isNull(time)) {
            return new RowRules.Fault(time, "a change needs a value here, which dates it in the history");
        }
        fault = ofUnchanged != null || computed == null ? ofUnchanged : computed.compute(isUnchanged);
        return fault != null ? fault : readOrder();
    }

    /** A field that could not be read still has the value of an earlier record, which must not pass for this one's. */
    private void takeKeyOfDelete(List<RowRules.Fault> faults) {
        for (int i = 0; i < ofDelete.length; i++) {
            row.copy(deleted[i], ofDelete[i]);
            for (int each = 0; each < faults.size(); each++) {
                if (faults.get(each).column() == deleted[i]) {
                    row.setNull(ofDelete[i]);
                }
            }
        }
    }

    private RowRules.@Nullable Fault readOperation(List<RowRules.Fault> faults) {
        row.setOperation(operations == null ? Operation.UPSERT : Operation.DELETE);
        for (RowRules.Fault fault : faults) {
            if (fault.column() == RowRules.NO_COLUMN || (operations != null && fault.column() == operations.column())) {
                return fault;
            }
        }
        return operations == null ? null : operations.read(row);
    }

    private RowRules.@Nullable Fault readOrder() {
        row.order().start(initial, order.length);
        for (int i = 0; i < order.length; i++) {
            boolean outranks =
                    row.operation() == Operation.DELETE && orderFields.get(i).deletesMayLack();
            if (!row.isNull(order[i])) {
                if (!row.order().add(row, order[i])) {
                    return new RowRules.Fault(
                            order[i],
                            "it is too long to rank changes by: over %d bytes".formatted(OrderKey.MAX_VALUE_BYTES));
                }
            } else if (initial || outranks) {
                row.order().addNull(outranks);
            } else {
                return new RowRules.Fault(order[i], "a change needs a value here, which ranks it");
            }
        }
        return null;
    }

    private int asInDelete(int column) {
        return IntStream.range(0, ofDelete.length)
                .filter(i -> ofDelete[i] == column)
                .map(i -> deleted[i])
                .findFirst()
                .orElse(column);
    }

    private BitSet neededBy(Operation operation) {
        return requireNonNull(needed.get(operation));
    }
}
