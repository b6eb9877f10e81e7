package dev.highwater.input.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.highwater.format.LogicalField;
import dev.highwater.format.typed.FixedValue;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.input.TableSchema;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** A table's current schema in Highwater's terms, with its name mapping and its defaults, and the fields that it once had. */
final class IcebergSchema {

    private final TableMetadata metadata;
    private final @Nullable NameMapping mapping;
    private final TableSchema current;

    /** Each as the latest schema that has it does. */
    private final Map<Integer, Types.NestedField> everyField;

    private final Map<Integer, Integer> parents = new HashMap<>();

    IcebergSchema(TableMetadata metadata) {
        this.metadata = metadata;
        String json = metadata.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
        mapping = json == null ? null : NameMappingParser.fromJson(json);
        everyField = new HashMap<>(Schema.indexFields(metadata.schemas()));
        everyField.putAll(TypeUtil.indexById(metadata.schema().asStruct()));
        metadata.schemas().forEach(schema -> parents.putAll(TypeUtil.indexParents(schema.asStruct())));
        List<LogicalField> columns = new ArrayList<>();
        List<TableSchema.Unreadable> unreadable = new ArrayList<>();
        for (Types.NestedField column : metadata.schema().columns()) {
            unreadableIn(column.type())
                    .ifPresentOrElse(
                            type -> unreadable.add(new TableSchema.Unreadable(column.name(), type.toString())),
                            () -> columns.add(shown(column)));
        }
        current = new TableSchema(columns, unreadable);
    }

    /** Empty where a table of format 1 has none. */
    String tableUuid() {
        return Objects.requireNonNullElse(metadata.uuid(), "");
    }

    TableSchema current() {
        return current;
    }

    /** The fields that identify a row, by their full names. */
    List<String> identifiers() {
        Schema schema = metadata.schema();
        return schema.identifierFieldIds().stream()
                .sorted()
                .map(schema::findColumnName)
                .toList();
    }

    /** Null if no schema has had such a field. */
    @Nullable
    Type typeOf(int fieldId) {
        Types.NestedField field = everyField.get(fieldId);
        return field == null ? null : field.type();
    }

    /** Empty unless each is a field of one value, and lies within nothing but structs. */
    Optional<EqualityFields> equalityFields(Collection<Integer> ids) {
        boolean comparable = !ids.isEmpty()
                && ids.stream()
                        .map(this::typeOf)
                        .allMatch(type -> type != null && type.isPrimitiveType() && IcebergTypes.kindOf(type) != null)
                && ids.stream()
                        .flatMap(id -> withParents(id).skip(1))
                        .allMatch(id -> typeOf(id) instanceof Types.StructType);
        return comparable
                ? Optional.of(new EqualityFields(compared(
                        null,
                        ids.stream()
                                .flatMap(this::withParents)
                                .distinct()
                                .sorted()
                                .toList())))
                : Optional.empty();
    }

    /**
     * As in {@link dev.highwater.model.IcebergPosition#columns}: one for each column, and one for whatever lets a column that
     * appears have values in older files: a default, a name mapping, or that it was dropped and is back.
     */
    List<String> digests() {
        Map<Integer, Types.NestedField> live =
                TypeUtil.indexById(metadata.schema().asStruct());
        Stream<String> reachingBack = Stream.concat(
                current.columns().stream()
                        .filter(column ->
                                column.whenAbsent() != null || !column.aliases().isEmpty())
                        .map(IcebergSchema::spell),
                everyField.keySet().stream().filter(id -> !live.containsKey(id)).map(String::valueOf));
        return Stream.concat(
                        current.columns().stream().map(IcebergSchema::spell),
                        Stream.of(reachingBack.sorted().collect(joining("\0", "\0", ""))))
                .map(text -> UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString())
                .toList();
    }

    private LogicalField shown(Types.NestedField field) {
        Type type = field.type();
        return new LogicalField(
                field.name(),
                field.name(),
                field.fieldId(),
                columnType(type),
                type instanceof Types.DecimalType decimal
                        ? new Column.Digits(decimal.precision(), decimal.scale())
                        : null,
                null,
                partsOf(type).stream().map(this::shown).toList(),
                aliasesOf(field),
                IcebergTypes.isInUtc(type),
                IcebergTypes.valueOf(type, field.initialDefault()),
                IcebergTypes.storeAs(type));
    }

    private List<LogicalField> compared(@Nullable Integer parent, List<Integer> wanted) {
        List<LogicalField> members = new ArrayList<>();
        for (int id : wanted) {
            if (Objects.equals(parents.get(id), parent)) {
                Types.NestedField field = Objects.requireNonNull(everyField.get(id));
                FixedValue initial = IcebergTypes.valueOf(field.type(), field.initialDefault());
                members.add(new LogicalField(
                        Integer.toString(id),
                        field.name(),
                        id,
                        field.type() instanceof Types.StringType ? ColumnType.BINARY : columnType(field.type()),
                        null,
                        null,
                        compared(id, wanted),
                        aliasesOf(field),
                        IcebergTypes.isInUtc(field.type()),
                        initial == null ? null : initial.asBytes(),
                        null));
            }
        }
        return members;
    }

    private Stream<Integer> withParents(int id) {
        return Stream.iterate(id, Objects::nonNull, parents::get).limit(parents.size() + 1L);
    }

    private List<String> aliasesOf(Types.NestedField field) {
        MappedField mapped = mapping == null ? null : mapping.find(field.fieldId());
        return mapped == null ? List.of() : mapped.names().stream().sorted().toList();
    }

    /** Stored format: another spelling would make every table read all of its files again. */
    private static String spell(LogicalField field) {
        FixedValue initial = field.whenAbsent();
        return String.join(
                "\0",
                field.name(),
                String.valueOf(field.id()),
                field.type().name(),
                String.join("\1", field.aliases()),
                initial == null ? "" : "=" + initial.text(),
                field.parts().stream().map(IcebergSchema::spell).collect(joining(",", "(", ")")));
    }

    private static ColumnType columnType(Type type) {
        return Objects.requireNonNullElse(IcebergTypes.kindOf(type), StoredKind.UNKNOWN)
                .naturalType();
    }

    private static Optional<Type> unreadableIn(Type type) {
        return IcebergTypes.kindOf(type) == null
                ? Optional.of(type)
                : partsOf(type).stream()
                        .flatMap(part -> unreadableIn(part.type()).stream())
                        .findFirst();
    }

    private static List<Types.NestedField> partsOf(Type type) {
        return type.isNestedType() ? type.asNestedType().fields() : List.of();
    }
}
