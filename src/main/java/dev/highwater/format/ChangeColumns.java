package dev.highwater.format;

import static java.util.stream.Collectors.toSet;

import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import dev.highwater.model.OperationField;
import dev.highwater.model.OrderField;
import dev.highwater.model.Pointers;
import dev.highwater.model.TableSpec;
import dev.highwater.model.UnstoredColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Makes a change log readable by any format. The table that a format sees names each field from the record's root, and has
 * further columns that are not stored: the operation, the order, the key as a delete gives it, and last the time for a history.
 */
public final class ChangeColumns {

    static final String OPERATION = Column.OWN_PREFIX + "operation";

    static final String TIME = Column.OWN_PREFIX + "time";

    private ChangeColumns() {}

    /** The slots of the table's own columns stay as they are. Any other kind of table is left alone. */
    public static TableSpec addedTo(TableSpec table, FileRole role) {
        return table.input()
                .changeFields()
                .map(fields -> addedTo(table, fields, role == FileRole.FULL))
                .orElse(table);
    }

    static String order(int field) {
        return Column.OWN_PREFIX + "order_" + field;
    }

    static String deleted(String column) {
        return Column.OWN_PREFIX + "deleted_" + column;
    }

    /** The columns that a delete gives. */
    static List<String> ofDelete(TableSpec table) {
        return table.readForDelete().stream().map(Column::name).toList();
    }

    private static TableSpec addedTo(TableSpec table, ChangeFields fields, boolean initial) {
        List<Column> added = new ArrayList<>();
        OperationField operation = fields.operation();
        if (operation != null) {
            boolean mayLack = initial || operation.meaningOf(null).isPresent();
            added.add(own(OPERATION, OrderField.of(operation.field(), ColumnType.STRING), mayLack, table, fields));
        }
        for (int i = 0; i < fields.orderBy().size(); i++) {
            added.add(own(order(i), fields.orderBy().get(i), initial, table, fields));
        }
        if (!initial && !fields.deletedRow().equals(fields.row())) {
            for (Column column : table.readForDelete()) {
                added.add(column.elsewhere(deleted(column.name()), within(fields.deletedRow(), column))
                        .asOptional());
            }
        }
        OrderField time = table.tracking().timeField();
        if (time != null) {
            added.add(own(TIME, time, initial, table, fields));
        }
        Set<Column> mayBeLacking = initial ? onlyForChanges(table, fields) : Set.of();
        UnaryOperator<Column> placed = column -> {
            Column inRow = column.elsewhere(column.name(), within(fields.row(), column));
            return mayBeLacking.contains(column) ? inRow.asOptional() : inRow;
        };
        Stream<UnstoredColumn> unstored = Stream.concat(
                table.unstored().stream().map(each -> new UnstoredColumn(placed.apply(each.column()), each.position())),
                added.stream().map(column -> new UnstoredColumn(column, Integer.MAX_VALUE)));
        return table.withColumns(table.columns().stream().map(placed).toList(), unstored.toList());
    }

    /** Where a declared column has the field, that says where it lies and how its times are written. */
    private static Column own(String name, OrderField field, boolean optional, TableSpec table, ChangeFields fields) {
        Optional<Column> declared = table.columnForField(field.field());
        String datePattern = declared.filter(
                        column -> column.type() == field.type() && (column.datePattern() != null || !name.equals(TIME)))
                .map(Column::datePattern)
                .orElse(field.datePattern());
        ColumnSource source =
                declared.map(column -> within(fields.row(), column)).orElse(new ColumnSource.Field(field.field()));
        return new Column(name, field.type(), source, null, datePattern, null, optional, null, List.of(), null);
    }

    /** Initial files may lack the operation and the order even if the table stores them. Without a header, only the operation. */
    private static Set<Column> onlyForChanges(TableSpec table, ChangeFields fields) {
        if (table.readsByPosition()) {
            return Set.of();
        }
        List<Column> key = table.readForKey();
        Stream<Column> named = Stream.concat(
                        Stream.ofNullable(fields.operation()).map(OperationField::field),
                        fields.orderBy().stream().map(OrderField::field))
                .flatMap(field -> table.columnForField(field).stream());
        return Stream.concat(named, table.readForDeleteTime().stream())
                .filter(column -> !key.contains(column))
                .collect(toSet());
    }

    private static ColumnSource within(String row, Column column) {
        return column.isInFiles() ? new ColumnSource.Field(Pointers.within(row, column.sourceName())) : column.source();
    }
}
