package dev.highwater.console;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** One value of a row; its text is null for a null. */
record Cell(@Nullable String text, ColumnType type) {

    static Cell of(Column column, JsonNode row) {
        JsonNode value = row.path(column.name());
        return new Cell(value.isNull() || value.isMissingNode() ? null : textOf(value, column.type()), column.type());
    }

    static String textOf(JsonNode value, ColumnType type) {
        return type == ColumnType.JSON && !value.isString() ? value.toString() : value.asString();
    }

    static List<Cell> allOf(List<Column> columns, JsonNode row) {
        return columns.stream().map(column -> of(column, row)).toList();
    }
}
