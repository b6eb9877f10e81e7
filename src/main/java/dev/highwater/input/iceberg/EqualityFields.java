package dev.highwater.input.iceberg;

import dev.highwater.format.LogicalField;
import dev.highwater.model.Column;
import java.util.ArrayList;
import java.util.List;

/**
 * The fields that an equality delete compares, which need not be declared, or be in the current schema any more.
 *
 * @param columns these fields and the structs around them, each named by its id. Strings are bytes here, since the
 *     row of one that PostgreSQL would refuse can be deleted too.
 */
record EqualityFields(List<LogicalField> columns) {

    /** A column for each field. */
    List<Column> values() {
        List<Column> values = new ArrayList<>();
        columns.forEach(column -> collect(column, "", values));
        return values;
    }

    private static void collect(LogicalField field, String around, List<Column> values) {
        String pointer = around + "/" + field.name();
        if (field.parts().isEmpty()) {
            values.add(Column.of(around.isEmpty() ? field.name() : pointer, field.type()));
        }
        field.parts().forEach(part -> collect(part, pointer, values));
    }
}
