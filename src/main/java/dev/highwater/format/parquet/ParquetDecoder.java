package dev.highwater.format.parquet;

import static dev.highwater.format.parquet.ParquetStored.length;
import static dev.highwater.format.parquet.ParquetStored.offset;

import dev.highwater.format.DurationUnit;
import dev.highwater.format.typed.StoredValues;
import dev.highwater.format.value.Decimals;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.util.UUID;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** Gives a {@link ParquetStored} value its meaning. */
@FunctionalInterface
interface ParquetDecoder {

    /** Sets slot 0 of the row, which has the leaf's {@link StoredKind#naturalType}. Text is not checked yet. */
    void decode(long stored, byte[] buffer, Row row);

    static ParquetDecoder of(ParquetLeaf leaf, ParquetTimes times) {
        PrimitiveType type = leaf.descriptor().getPrimitiveType();
        return switch (leaf.kind()) {
            case BOOLEAN, INT32, INT64 -> (stored, buffer, row) -> row.setLong(0, stored);
            case UINT32 -> (stored, buffer, row) -> row.setLong(0, Integer.toUnsignedLong((int) stored));
            case UINT64 -> (stored, buffer, row) -> setUnsigned(row, stored);
            case FLOAT16 -> (stored, buffer, row) -> row.setDouble(0, half(buffer, offset(stored)));
            case FLOAT -> (stored, buffer, row) -> row.setDouble(0, Float.intBitsToFloat((int) stored));
            case DOUBLE -> (stored, buffer, row) -> row.setDouble(0, Double.longBitsToDouble(stored));
            case DECIMAL -> decimal(type);
            case DATE -> times.date();
            case TIME -> ParquetTimes.time(type);
            case TIMESTAMP -> times.timestamp(type);
            case INT96 -> times.int96();
            case INTERVAL ->
                (stored, buffer, row) -> StoredValues.setInterval(row, buffer, offset(stored), length(stored));
            case MONTHS -> ParquetTimes.duration(DurationUnit.MONTHS);
            case MICROSECONDS -> ParquetTimes.duration(DurationUnit.MICROSECONDS);
            case UUID -> (stored, buffer, row) -> StoredValues.setGuid(row, 0, buffer, offset(stored));
            case STRING, JSON, BINARY ->
                (stored, buffer, row) -> row.setBytes(0, buffer, offset(stored), length(stored));
            case UNKNOWN, NESTED ->
                (stored, buffer, row) -> {
                    throw new ParquetDamage("a column of nulls holds a value");
                };
        };
    }

    private static ParquetDecoder decimal(PrimitiveType type) {
        int scale = ((DecimalLogicalTypeAnnotation) type.getLogicalTypeAnnotation()).getScale();
        return switch (type.getPrimitiveTypeName()) {
            case INT32, INT64 -> (stored, buffer, row) -> Decimals.set(row, 0, null, stored, scale);
            default -> (stored, buffer, row) -> setDecimal(row, buffer, offset(stored), length(stored), scale);
        };
    }

    private static void setDecimal(Row row, byte[] bytes, int offset, int length, int scale) {
        ParquetDamage.check(length > 0, "a decimal has no digits");
        ParquetDamage.check(
                StoredValues.setDecimal(row, bytes, offset, length, scale), "a decimal has more digits than its type");
    }

    private static void setUnsigned(Row row, long value) {
        if (value >= 0) {
            Decimals.set(row, 0, null, value, 0);
        } else {
            row.setDecimal(0, new BigDecimal(Long.toUnsignedString(value)));
        }
    }

    /** IEEE 754 half precision: a sign, five bits of exponent and ten of fraction. */
    private static double half(byte[] bytes, int at) {
        int bits = (bytes[at + 1] << Byte.SIZE) | (bytes[at] & 0xFF);
        int exponent = (bits >> 10) & 0x1F;
        int fraction = bits & 0x3FF;
        double magnitude = switch (exponent) {
            case 0 -> Math.scalb((double) fraction, -24);
            case 0x1F -> fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN;
            default -> Math.scalb((double) (0x400 | fraction), exponent - 25);
        };
        return bits < 0 ? -magnitude : magnitude;
    }
}
