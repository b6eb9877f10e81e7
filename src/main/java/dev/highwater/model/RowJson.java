package dev.highwater.model;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** A row as the API gives it, stored or not. Integers and decimals are strings, because JavaScript would round them. */
public final class RowJson {

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private RowJson() {}

    /** A row that has been read and not stored, with its values as PostgreSQL would keep them. */
    public static JsonNode of(List<Column> columns, Row row) {
        return of(columns, slot -> row.isNull(slot) ? null : asStored(columns.get(slot), row, slot));
    }

    /** Takes each value by its column's index, in the spelling of {@link Row#text}. */
    public static JsonNode of(List<Column> columns, IntFunction<@Nullable String> texts) {
        ObjectNode values = JSON.objectNode();
        for (int slot = 0; slot < columns.size(); slot++) {
            String text = texts.apply(slot);
            values.set(
                    columns.get(slot).name(),
                    text == null ? JSON.nullNode() : value(columns.get(slot).type(), text));
        }
        return values;
    }

    /** Roughly what its values take as text. */
    public static long bytesOf(Row row) {
        return IntStream.range(0, row.size())
                .filter(slot -> !row.isNull(slot))
                .mapToLong(slot -> switch (row.type(slot)) {
                    case STRING, JSON, BINARY -> row.length(slot);
                    case DECIMAL ->
                        row.decimal(slot).precision()
                                + Math.abs(row.decimal(slot).scale());
                    default -> 2 * Long.BYTES;
                })
                .sum();
    }

    private static JsonNode value(ColumnType type, String text) {
        return switch (type) {
            case STRING, INTEGER, DECIMAL, DATE, DATETIME, GUID, BINARY -> JSON.stringNode(text);
            case DOUBLE -> JSON.numberNode(Double.parseDouble(text));
            case BOOLEAN -> JSON.booleanNode(Boolean.parseBoolean(text));
            case JSON -> JSON.rawValueNode(new RawValue(text));
        };
    }

    private static @Nullable String asStored(Column column, Row row, int slot) {
        Column.Digits digits = column.digits();
        return digits == null
                ? row.storedText(slot)
                : row.decimal(slot).setScale(digits.scale()).toPlainString();
    }
}
