package dev.highwater.input.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.highwater.format.LogicalField;
import dev.highwater.input.TableSchema;
import dev.highwater.input.TableSchema.Unreadable;
import dev.highwater.model.ColumnType;
import dev.highwater.model.DeltaPosition;
import dev.highwater.model.PathValue;
import dev.highwater.model.StoreAs;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A snapshot's columns in Highwater's terms, with column mapping resolved. Kernel's own parser refuses several types. */
final class DeltaSchema {

    private final boolean mapsById;
    private final boolean hasPhysicalNames;
    private final List<LogicalField> columns = new ArrayList<>();
    private final List<Unreadable> unreadable = new ArrayList<>();
    private final List<LogicalField> partitionColumns;

    DeltaSchema(String json, List<String> partitionNames, Map<String, String> properties) {
        String mode = properties.getOrDefault("delta.columnMapping.mode", "none");
        mapsById = mode.equalsIgnoreCase("id");
        hasPhysicalNames = mapsById || mode.equalsIgnoreCase("name");
        for (JsonNode field :
                JsonMapper.shared().readTree(json).required("fields").asArray()) {
            List<String> unknownTypes = new ArrayList<>();
            LogicalField column = member(field, unknownTypes);
            if (unknownTypes.isEmpty()) {
                columns.add(column);
            } else {
                unreadable.add(new Unreadable(column.name(), unknownTypes.get(0)));
            }
        }
        partitionColumns = columns.stream()
                .filter(column -> partitionNames.stream().anyMatch(column.name()::equalsIgnoreCase))
                .toList();
    }

    TableSchema shown() {
        return new TableSchema(columns, unreadable);
    }

    /**
     * As in {@link DeltaPosition#columns}. Under column mapping, a column that appears may be a dropped one that has
     * been restored, with its values still in the files. So there the schema as a whole has a digest too.
     */
    List<String> digests() {
        List<String> spelled = columns.stream().map(DeltaSchema::spell).toList();
        return Stream.concat(
                        spelled.stream(),
                        hasPhysicalNames ? Stream.of("\0" + String.join("\0", spelled)) : Stream.empty())
                .map(text -> UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString())
                .toList();
    }

    /** The log gives them by stored name, and writes a null as such, as an empty text, or not at all. */
    List<PathValue> partitionValues(Map<String, String> logged) {
        Map<String, String> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        byName.putAll(logged);
        return partitionColumns.stream()
                .map(column -> new PathValue(column.name(), text(column, byName.get(column.storedName())), false))
                .toList();
    }

    private static @Nullable String text(LogicalField column, @Nullable String logged) {
        if (logged == null || logged.isEmpty()) {
            return null;
        }
        if (column.duration() != null) {
            return column.duration().spell(DeltaTypes.countOf(logged));
        }
        return column.type() == ColumnType.BINARY ? Base64.getEncoder().encodeToString(logged.getBytes(UTF_8)) : logged;
    }

    private LogicalField member(JsonNode field, List<String> unknownTypes) {
        String name = field.required("name").stringValue();
        return field(
                name,
                hasPhysicalNames ? mapping(field, "physicalName").stringValue() : name,
                mapsById ? mapping(field, "id").intValue() : null,
                field.required("type"),
                unknownTypes);
    }

    private LogicalField field(
            String name, String storedName, @Nullable Integer id, JsonNode type, List<String> unknownTypes) {
        String typeName = (type.isObject() ? type.required("type") : type).stringValue();
        if (typeName.equals("udt") && type.has("sqlType")) {
            return field(name, storedName, id, type.required("sqlType"), unknownTypes);
        }
        List<LogicalField> parts = switch (typeName) {
            case "struct" ->
                type.required("fields")
                        .asArray()
                        .valueStream()
                        .map(each -> member(each, unknownTypes))
                        .toList();
            case "array" -> List.of(unnamed(type.required("elementType"), unknownTypes));
            case "map" ->
                List.of(
                        unnamed(type.required("keyType"), unknownTypes),
                        unnamed(type.required("valueType"), unknownTypes));
            default -> List.of();
        };
        StoreAs array = typeName.equals("array")
                ? StoreAs.Scalar.usualFor(parts.get(0).type())
                        .map(StoreAs::arrayOf)
                        .orElse(null)
                : null;
        ColumnType known = DeltaTypes.columnType(typeName);
        if (known == null) {
            unknownTypes.add(typeName);
        }
        return new LogicalField(
                        name,
                        storedName,
                        id,
                        requireNonNullElse(known, ColumnType.STRING),
                        DeltaTypes.digits(typeName),
                        DeltaTypes.duration(typeName),
                        parts)
                .withStoreAs(array);
    }

    private LogicalField unnamed(JsonNode type, List<String> unknownTypes) {
        return field("", "", null, type, unknownTypes);
    }

    private static JsonNode mapping(JsonNode field, String property) {
        return requireNonNull(
                field.path("metadata").get("delta.columnMapping." + property),
                () -> "column mapping is on, but %s has no %s"
                        .formatted(field.required("name").stringValue(), property));
    }

    /** Stored format: another spelling would make every table read all of its files again. */
    private static String spell(LogicalField field) {
        return field.parts().stream()
                .map(DeltaSchema::spell)
                .collect(joining(
                        ",",
                        String.join(
                                "\0",
                                field.name(),
                                field.storedName(),
                                String.valueOf(field.id()),
                                field.type().name(),
                                "("),
                        ")"));
    }
}
