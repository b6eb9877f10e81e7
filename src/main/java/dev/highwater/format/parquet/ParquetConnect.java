package dev.highwater.format.parquet;

import dev.highwater.format.avro.AvroSourceSchema;
import dev.highwater.format.connect.ConnectType;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.StoredValues;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import dev.highwater.model.StoreAs;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Honours the logical types of Kafka Connect and Debezium that Parquet has no annotation for. */
final class ParquetConnect {

    private ParquetConnect() {}

    /** Bits stay bytes, which every table can read. */
    static ColumnType naturalType(ParquetLayout layout, AvroSourceSchema source) {
        return typeOf(layout, source)
                .filter(type -> type.kind() != ConnectType.Kind.BITS)
                .map(ConnectType::naturalType)
                .orElse(layout.kind().naturalType());
    }

    /**
     * Outside a change log, a top-level field keeps its stored value in every column that can take that, since tables
     * that were defined before these types were known hold such values.
     */
    static @Nullable ConnectType typeFor(TypedField field, ParquetOffer.Stored offer) {
        boolean keepsStored = field.name().equals(offer.column().name())
                && field.request().table().input().changeFields().isEmpty();
        return typeOf(offer.layout(), offer.source())
                .filter(type -> !keepsStored || isNeededBy(field.declared(), type))
                .orElse(null);
    }

    /** The fields that hold a value of this type; none where the layout lacks them. */
    static List<ParquetLayout> partsOf(ConnectType type, ParquetLayout layout) {
        if (type.stored() != ConnectType.Stored.STRUCT) {
            return layout.type().meaning(type).connect() == null ? List.of() : List.of(layout);
        }
        Optional<ParquetLayout> scale = layout.step("scale").filter(part -> part.kind() == StoredKind.INT32);
        Optional<ParquetLayout> value = layout.step("value").filter(part -> part.kind() == StoredKind.BINARY);
        return scale.isPresent() && value.isPresent() ? List.of(scale.get(), value.get()) : List.of();
    }

    /** @param parts the values of the {@link #partsOf} the type */
    static TypedValues valuesOf(ConnectType type, List<TypedValues> parts) {
        TypedValues first = parts.get(0);
        if (type.stored() != ConnectType.Stored.STRUCT) {
            return new Retyped(first, first.type().meaning(type));
        }
        StoredType decimal = StoredType.of(StoredKind.DECIMAL);
        return new VariableDecimals(first, parts.get(1), decimal, decimal.newValue());
    }

    private static Optional<ConnectType> typeOf(ParquetLayout layout, AvroSourceSchema source) {
        return source.type().filter(type -> !partsOf(type, layout).isEmpty());
    }

    private static boolean isNeededBy(Column column, ConnectType type) {
        return switch (column.type()) {
            case DATE, DATETIME -> column.datePattern() == null && type.kind() != ConnectType.Kind.LOCAL_DATETIME_TEXT;
            case INTEGER, DECIMAL, DOUBLE -> type.naturalType() == ColumnType.DECIMAL;
            case STRING -> column.isStoredAs(StoreAs.Scalar.TIME);
            default -> false;
        };
    }

    private record Retyped(TypedValues stored, StoredType type) implements TypedValues {

        @Override
        public void next() {
            stored.next();
        }

        @Override
        public Row value() {
            return stored.value();
        }

        @Override
        public void requireEnd() {
            stored.requireEnd();
        }
    }

    private record VariableDecimals(TypedValues scales, TypedValues digits, StoredType type, Row value)
            implements TypedValues {

        @Override
        public void next() {
            scales.next();
            digits.next();
            value.setNull(0);
            Row scale = scales.value();
            Row bytes = digits.value();
            if (!scale.isNull(0) && !bytes.isNull(0)) {
                StoredValues.requireDecimal(
                        value, bytes.buffer(0), bytes.offset(0), bytes.length(0), (int) scale.longValue(0));
            }
        }

        @Override
        public void requireEnd() {
            scales.requireEnd();
            digits.requireEnd();
        }
    }
}
