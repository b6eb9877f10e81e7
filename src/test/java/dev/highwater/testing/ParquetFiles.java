package dev.highwater.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.JulianFields;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/**
 * Writes Parquet files for tests.
 *
 * <pre>{@code
 * ParquetFiles.write(
 *         path,
 *         "required int64 id; optional binary name (STRING); optional int64 modified (TIMESTAMP(MICROS,true));",
 *         row(1, "Ada", Instant.parse("2024-05-01T10:00:00Z")),
 *         row(2, null, null));
 * }</pre>
 *
 * A value is null, a boolean, a number, a string, bytes, a {@link BigDecimal}, a {@link LocalDate}, an {@link Instant}
 * or a {@link UUID}. A group is a {@link #row} of its fields, and a repeated field is a {@link List}.
 */
public final class ParquetFiles {

    private ParquetFiles() {}

    public static List<Object> row(Object... values) {
        return Arrays.asList(values == null ? new Object[] {null} : values);
    }

    /** Replaces the file, and makes its folders. The schema is the fields alone, or a whole {@code message}. */
    public static Path write(Path file, String schema, List<?>... rows) {
        return write(file, schema, UnaryOperator.identity(), List.of(rows));
    }

    /** The options choose codec, encodings, and the sizes of pages and row groups. */
    public static Path write(
            Path file,
            String schema,
            UnaryOperator<ExampleParquetWriter.Builder> options,
            Iterable<? extends List<?>> rows) {
        MessageType type = MessageTypeParser.parseMessageType(
                schema.strip().startsWith("message") ? schema : "message test {" + schema + "}");
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withConf(new PlainParquetConfiguration())
                .withType(type)
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            try (ParquetWriter<Group> writer = options.apply(builder).build()) {
                for (List<?> row : rows) {
                    writer.write(fill(new SimpleGroup(type), row));
                }
            }
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Group fill(Group group, List<?> values) {
        if (values.size() != group.getType().getFieldCount()) {
            throw new IllegalArgumentException(values + " does not fit " + group.getType());
        }
        for (int field = 0; field < values.size(); field++) {
            Object value = values.get(field);
            if (value != null) {
                boolean repeated = group.getType().getType(field).isRepetition(Type.Repetition.REPEATED);
                for (Object each : repeated ? (List<?>) value : List.of(value)) {
                    add(group, field, each);
                }
            }
        }
        return group;
    }

    private static void add(Group group, int field, Object value) {
        Type type = group.getType().getType(field);
        if (!type.isPrimitive()) {
            fill(group.addGroup(field), (List<?>) value);
            return;
        }
        PrimitiveType leaf = type.asPrimitiveType();
        switch (leaf.getPrimitiveTypeName()) {
            case BOOLEAN -> group.add(field, (Boolean) value);
            case INT32 -> group.add(field, (int) whole(leaf, value));
            case INT64 -> group.add(field, whole(leaf, value));
            case FLOAT -> group.add(field, ((Number) value).floatValue());
            case DOUBLE -> group.add(field, ((Number) value).doubleValue());
            case INT96, BINARY, FIXED_LEN_BYTE_ARRAY ->
                group.add(field, Binary.fromConstantByteArray(bytes(leaf, value)));
        }
    }

    private static long whole(PrimitiveType type, Object value) {
        if (value instanceof BigDecimal decimal) {
            return unscaled(type, decimal).longValueExact();
        }
        if (value instanceof LocalDate date) {
            return date.toEpochDay();
        }
        if (value instanceof Instant instant) {
            long perSecond = switch (((TimestampLogicalTypeAnnotation) type.getLogicalTypeAnnotation()).getUnit()) {
                case MILLIS -> 1_000;
                case MICROS -> 1_000_000;
                case NANOS -> 1_000_000_000;
            };
            return instant.getEpochSecond() * perSecond + instant.getNano() / (1_000_000_000 / perSecond);
        }
        return ((Number) value).longValue();
    }

    private static byte[] bytes(PrimitiveType type, Object value) {
        if (value instanceof String text) {
            return text.getBytes(UTF_8);
        }
        if (value instanceof UUID uuid) {
            return ByteBuffer.allocate(16)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array();
        }
        if (value instanceof Instant instant) {
            OffsetDateTime time = instant.atOffset(ZoneOffset.UTC);
            return ByteBuffer.allocate(12)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putLong(time.toLocalTime().toNanoOfDay())
                    .putInt((int) time.getLong(JulianFields.JULIAN_DAY))
                    .array();
        }
        if (value instanceof BigDecimal decimal) {
            byte[] shortest = unscaled(type, decimal).toByteArray();
            byte[] padded = new byte[Math.max(shortest.length, type.getTypeLength())];
            Arrays.fill(padded, (byte) (decimal.signum() < 0 ? -1 : 0));
            System.arraycopy(shortest, 0, padded, padded.length - shortest.length, shortest.length);
            return padded;
        }
        return (byte[]) value;
    }

    private static BigInteger unscaled(PrimitiveType type, BigDecimal value) {
        return value.setScale(((DecimalLogicalTypeAnnotation) type.getLogicalTypeAnnotation()).getScale())
                .unscaledValue();
    }
}
