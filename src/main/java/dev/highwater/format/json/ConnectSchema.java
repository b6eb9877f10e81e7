package dev.highwater.format.json;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.connect.ConnectType;
import dev.highwater.model.ColumnType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/**
 * What the schema in Kafka Connect's wrapper says of one value.
 *
 * @param type holds the value without loss; null if the schema names no type of Kafka Connect's
 * @param items the schema of an array's elements, or of a map's values
 */
record ConnectSchema(
        @Nullable ColumnType type,
        @Nullable ConnectType logical,
        Map<String, ConnectSchema> fields,
        @Nullable ConnectSchema items) {

    private record Named(String field, ConnectSchema schema) {}

    /** Takes a parser at the start of the schema's object, and leaves it at the end. */
    static ConnectSchema read(JsonParser parser) {
        return readNamed(parser).schema();
    }

    @Nullable
    ConnectSchema member(String name) {
        return items == null ? fields.get(name) : items;
    }

    private static Named readNamed(JsonParser parser) {
        Map<String, String> texts = new HashMap<>();
        Map<String, String> parameters = new HashMap<>();
        Map<String, ConnectSchema> fields = new LinkedHashMap<>();
        ConnectSchema items = null;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            JsonToken token = parser.nextToken();
            if (token == JsonToken.VALUE_STRING) {
                texts.put(name, parser.getString());
            } else if (token == JsonToken.START_ARRAY && name.equals("fields")) {
                readFields(parser, fields);
            } else if (token == JsonToken.START_OBJECT && name.equals("parameters")) {
                readParameters(parser, parameters);
            } else if (token == JsonToken.START_OBJECT && (name.equals("items") || name.equals("values"))) {
                items = read(parser);
            } else {
                parser.skipChildren();
            }
        }
        ConnectType logical = ConnectType.of(texts.get("name"), parameters::get).orElse(null);
        ColumnType type = logical == null ? typeOf(requireNonNullElse(texts.get("type"), "")) : logical.naturalType();
        return new Named(
                requireNonNullElse(texts.get("field"), ""),
                new ConnectSchema(type, logical, fields.isEmpty() ? Map.of() : fields, items));
    }

    private static void readFields(JsonParser parser, Map<String, ConnectSchema> fields) {
        for (JsonToken token = parser.nextToken(); token != JsonToken.END_ARRAY; token = parser.nextToken()) {
            if (token == JsonToken.START_OBJECT) {
                Named field = readNamed(parser);
                fields.put(field.field(), field.schema());
            } else {
                parser.skipChildren();
            }
        }
    }

    private static void readParameters(JsonParser parser, Map<String, String> parameters) {
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            if (parser.nextToken().isScalarValue()) {
                parameters.put(name, parser.getString());
            }
            parser.skipChildren();
        }
    }

    private static @Nullable ColumnType typeOf(String name) {
        return switch (name) {
            case "int8", "int16", "int32", "int64" -> ColumnType.INTEGER;
            case "float", "double", "float32", "float64" -> ColumnType.DOUBLE;
            case "boolean" -> ColumnType.BOOLEAN;
            case "string" -> ColumnType.STRING;
            case "bytes" -> ColumnType.BINARY;
            case "struct", "array", "map" -> ColumnType.JSON;
            default -> null;
        };
    }
}
