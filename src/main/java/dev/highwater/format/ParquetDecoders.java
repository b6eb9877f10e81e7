package dev.highwater.format;

import dev.highwater.table.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/** The decoder for each kind of leaf. */
final class ParquetDecoders {

    /** PostgreSQL's own bound on a declared precision; writers stop at 76. */
    static final int MAX_DECIMAL_DIGITS = 1000;

    private static final int MAX_DECIMAL_BITS =
            BigInteger.TEN.pow(MAX_DECIMAL_DIGITS).bitLength();

    private ParquetDecoders() {}

    static ParquetDecoder of(PrimitiveType type, ParquetTimes times) {
        return switch (ParquetKind.of(type)) {
            case BOOLEAN -> (reader, row) -> row.setLong(0, reader.getBoolean() ? 1 : 0);
            case INT32 -> (reader, row) -> row.setLong(0, reader.getInteger());
            case UINT32 -> (reader, row) -> row.setLong(0, Integer.toUnsignedLong(reader.getInteger()));
            case INT64 -> (reader, row) -> row.setLong(0, reader.getLong());
            case UINT64 -> (reader, row) -> setUnsigned(row, reader.getLong());
            case FLOAT16 ->
                (reader, row) -> row.setDouble(0, half(reader.getBinary().get2BytesLittleEndian()));
            case FLOAT -> (reader, row) -> row.setDouble(0, reader.getFloat());
            case DOUBLE -> (reader, row) -> row.setDouble(0, reader.getDouble());
            case DECIMAL -> decimal(type);
            case DATE -> times.date();
            case TIME -> ParquetTimes.time(type);
            case TIMESTAMP -> times.timestamp(type);
            case INT96 -> times.int96();
            case INTERVAL -> ParquetTimes.interval();
            case UUID -> (reader, row) -> setGuid(row, 0, reader.getBinary().getBytesUnsafe());
            case STRING, JSON, BINARY ->
                (reader, row) -> setBytes(row, reader.getBinary().getBytesUnsafe());
            case UNKNOWN, NESTED ->
                (reader, row) -> {
                    throw new IllegalStateException("a column of nulls holds a value");
                };
        };
    }

    static void setBytes(Row row, byte[] bytes) {
        row.setBytes(0, bytes, 0, bytes.length);
    }

    static void setGuid(Row row, int slot, byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        row.setGuid(slot, halves.getLong(), halves.getLong());
    }

    private static void setDecimal(Row row, long unscaled, int scale) {
        Decimals.set(row, 0, null, unscaled, scale);
    }

    private static ParquetDecoder decimal(PrimitiveType type) {
        int scale = ((DecimalLogicalTypeAnnotation) type.getLogicalTypeAnnotation()).getScale();
        return switch (type.getPrimitiveTypeName()) {
            case INT32 -> (reader, row) -> setDecimal(row, reader.getInteger(), scale);
            case INT64 -> (reader, row) -> setDecimal(row, reader.getLong(), scale);
            default -> (reader, row) -> setDecimal(row, reader.getBinary().getBytesUnsafe(), scale);
        };
    }

    /** Most values of a wide column would fit a long, and take that way. */
    private static void setDecimal(Row row, byte[] twosComplement, int scale) {
        long unscaled = twosComplement[0];
        for (int i = 1; i < twosComplement.length; i++) {
            if (unscaled << Byte.SIZE >> Byte.SIZE != unscaled) {
                BigInteger wide = new BigInteger(twosComplement);
                if (wide.bitLength() > MAX_DECIMAL_BITS) {
                    throw new IllegalStateException("a decimal has more digits than its column allows");
                }
                row.setDecimal(0, new BigDecimal(wide, scale));
                return;
            }
            unscaled = (unscaled << Byte.SIZE) | (twosComplement[i] & 0xFF);
        }
        setDecimal(row, unscaled, scale);
    }

    private static void setUnsigned(Row row, long value) {
        if (value >= 0) {
            setDecimal(row, value, 0);
        } else {
            row.setDecimal(0, new BigDecimal(Long.toUnsignedString(value)));
        }
    }

    /** IEEE 754 half precision: a sign, five bits of exponent and ten of fraction. */
    private static double half(short bits) {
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
