package dev.highwater.model;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** A row as the API gives it, stored or not. Integers and decimals are strings, because JavaScript would round them. */
public final class RowJson {

    private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private RowJson() {}

    /** A row that has been read and not stored, with its values as PostgreSQL would keep them. */
    public static JsonNode of(List<Column> columns, Row row) {
        return of(columns, slot -> asStored(columns.get(slot), row, slot));
    }

    /** Takes each value by its column's index, in the spelling of {@link Row#text}, or as an {@link #array}. */
    public static JsonNode of(List<Column> columns, IntFunction<@Nullable String> texts) {
        ObjectNode values = JSON.objectNode();
        for (int slot = 0; slot < columns.size(); slot++) {
            String text = texts.apply(slot);
            values.set(
                    columns.get(slot).name(),
                    text == null ? JSON.nullNode() : value(columns.get(slot).type(), spelled(columns.get(slot), text)));
        }
        return values;
    }

    /** Takes a value in the spelling of {@link Row#text}. A {@code timestamp} loses its zone, and a {@code real} its surplus digits. */
    public static String spelled(Column column, String text) {
        if (column.isStoredAs(StoreAs.Scalar.REAL)) {
            return NumberOutput.toString((float) Double.parseDouble(text), true);
        }
        return column.isStoredAs(StoreAs.Scalar.TIMESTAMP) && text.endsWith("Z")
                ? text.substring(0, text.length() - 1)
                : text;
    }

    /** Takes elements in the spelling of {@link Row#text}. Numbers stay numbers, as in any other json value. */
    public static String array(Column element, List<@Nullable String> texts) {
        ColumnType type = element.type();
        ArrayNode list = JSON.arrayNode();
        for (String text : texts) {
            boolean isExact = type == ColumnType.INTEGER || type == ColumnType.DECIMAL;
            list.add(text == null ? JSON.nullNode() : value(isExact ? ColumnType.JSON : type, spelled(element, text)));
        }
        return list.toString();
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
        if (row.isNull(slot)) {
            return null;
        }
        if (column.isArray()) {
            Column element = column.element();
            Row.Elements elements = row.elements(slot);
            List<@Nullable String> texts = new ArrayList<>();
            for (int i = 0; i < elements.count(); i++) {
                texts.add(asStored(element, elements.values(), i));
            }
            return array(element, texts);
        }
        Column.Digits digits = column.digits();
        return digits == null
                ? row.storedText(slot)
                : row.decimal(slot).setScale(digits.scale()).toPlainString();
    }
}
