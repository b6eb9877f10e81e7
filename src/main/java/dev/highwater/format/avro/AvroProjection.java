package dev.highwater.format.avro;

import dev.highwater.format.LogicalField;
import dev.highwater.format.typed.FixedValue;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Gives the types of a file the members that a table's schema has, under their names there, at every depth.
 *
 * @param asStored the type of a part of the file's schema on its own
 */
record AvroProjection(Function<Schema, AvroType> asStored) {

    /** @throws BadValue if nothing tells which field is which */
    AvroType rowOf(Schema schema, List<LogicalField> columns) {
        if (schema.getType() != Schema.Type.RECORD
                || !LogicalField.canBeFoundIn(columns, schema.getFields(), AvroProjection::idOf)) {
            throw new BadValue(ErrorCode.BAD_FILE, LogicalField.LACKS_IDS);
        }
        return struct(schema, columns);
    }

    private AvroType typeOf(Schema schema, LogicalField field) {
        List<LogicalField> parts = field.parts();
        Schema.Type type = schema.getType();
        if (type == Schema.Type.UNION) {
            return new AvroType.Union(schema.getTypes().stream()
                    .map(branch -> typeOf(branch, field))
                    .toList());
        }
        if (type == Schema.Type.RECORD && !parts.isEmpty()) {
            return struct(schema, parts);
        }
        if (type == Schema.Type.ARRAY && parts.size() == 1) {
            return new AvroType.Sequence(typeOf(schema.getElementType(), parts.get(0)));
        }
        if (type == Schema.Type.ARRAY && parts.size() == 2) {
            return pairs(schema, parts);
        }
        if (type == Schema.Type.MAP && parts.size() == 2) {
            return new AvroType.Mapping(null, typeOf(schema.getValueType(), parts.get(1)));
        }
        return asStored.apply(marked(schema, field));
    }

    /** As the table's schema marks the value, whatever its writer has. */
    private static Schema marked(Schema schema, LogicalField field) {
        if (schema.getType() == Schema.Type.STRING && field.type() == ColumnType.BINARY) {
            return Schema.create(Schema.Type.BYTES);
        }
        String logical = String.valueOf(schema.getProp("logicalType"));
        if (schema.getType() != Schema.Type.LONG || field.isInUtc() == null || !logical.contains("timestamp-")) {
            return schema;
        }
        Schema timestamp = Schema.create(Schema.Type.LONG);
        timestamp.addProp("logicalType", (field.isInUtc() ? "" : "local-") + logical.replace("local-", ""));
        return timestamp;
    }

    /** A map whose keys are not strings is an array of records, each a key and a value. */
    private AvroType pairs(Schema array, List<LogicalField> parts) {
        Schema pair = array.getElementType();
        if (pair.getType() != Schema.Type.RECORD || pair.getFields().size() != 2) {
            return asStored.apply(array);
        }
        AvroType key = typeOf(pair.getFields().get(0).schema(), parts.get(0));
        return key.isEmpty()
                ? asStored.apply(array)
                : new AvroType.Mapping(key, typeOf(pair.getFields().get(1).schema(), parts.get(1)));
    }

    private AvroType struct(Schema schema, List<LogicalField> members) {
        Map<Integer, LogicalField> byPosition = new HashMap<>();
        for (LogicalField member : members) {
            member.findIn(schema.getFields(), Schema.Field::name, AvroProjection::idOf)
                    .ifPresent(found -> byPosition.putIfAbsent(found.pos(), member));
        }
        Map<String, AvroType> fields = new LinkedHashMap<>();
        for (Schema.Field stored : schema.getFields()) {
            LogicalField member = byPosition.get(stored.pos());
            if (member == null) {
                fields.put("\0" + stored.pos(), new AvroType.Unused(asStored.apply(stored.schema())));
            } else {
                fields.put(member.name(), typeOf(stored.schema(), member));
            }
        }
        members.forEach(member -> fields.computeIfAbsent(member.name(), name -> absent(member.whenAbsent())));
        AvroType.Struct struct = new AvroType.Struct(null, null);
        struct.setFields(fields);
        return struct;
    }

    private static AvroType absent(@Nullable FixedValue fixed) {
        if (fixed == null) {
            return new AvroType.Null();
        }
        AvroMeaning meaning = new AvroMeaning(StoredType.of(fixed.kind()), zone -> {
            TypedValues values = fixed.inEveryRow(zone);
            return (input, value) -> value.copy(0, values.value(), 0);
        });
        return new AvroType.Scalar(0, meaning, meaning, null);
    }

    private static @Nullable Integer idOf(Schema.Field field) {
        return field.getObjectProp("field-id") instanceof Number id ? id.intValue() : null;
    }
}
