package dev.highwater.input.iceberg;

import dev.highwater.format.typed.FixedValue;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.model.StoreAs;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Iceberg's types, and the library's values of them, in Highwater's terms. */
final class IcebergTypes {

    private IcebergTypes() {}

    /** Null if it cannot be read. */
    static @Nullable StoredKind kindOf(Type type) {
        return switch (type.typeId()) {
            case BOOLEAN -> StoredKind.BOOLEAN;
            case INTEGER, LONG -> StoredKind.INT64;
            case FLOAT -> StoredKind.FLOAT;
            case DOUBLE -> StoredKind.DOUBLE;
            case DECIMAL -> StoredKind.DECIMAL;
            case DATE -> StoredKind.DATE;
            case TIME -> StoredKind.TIME;
            case TIMESTAMP, TIMESTAMP_NANO -> StoredKind.TIMESTAMP;
            case STRING -> StoredKind.STRING;
            case UUID -> StoredKind.UUID;
            case FIXED, BINARY -> StoredKind.BINARY;
            case STRUCT, LIST, MAP -> StoredKind.NESTED;
            case UNKNOWN -> StoredKind.UNKNOWN;
            case VARIANT, GEOMETRY, GEOGRAPHY -> null;
        };
    }

    static @Nullable StoreAs storeAs(Type type) {
        StoredKind kind = kindOf(type.isListType() ? type.asListType().elementType() : type);
        if (kind == null) {
            return null;
        }
        return type.isListType() ? kind.storeListAs() : kind.storeAs();
    }

    /** Null for anything but a timestamp. */
    static @Nullable Boolean isInUtc(Type type) {
        if (type instanceof Types.TimestampNanoType nanos) {
            return nanos.shouldAdjustToUTC();
        }
        return type instanceof Types.TimestampType micros ? micros.shouldAdjustToUTC() : null;
    }

    /** A default or a partition value, which may be of a type from which this one was promoted. */
    static @Nullable FixedValue valueOf(Type type, @Nullable Object value) {
        StoredKind kind = kindOf(type);
        return value == null || kind == null ? null : new FixedValue(kind, spell(type, value));
    }

    private static String spell(Type type, Object value) {
        return switch (type.typeId()) {
            case FLOAT, DOUBLE -> Double.toString(((Number) value).doubleValue());
            case DECIMAL -> ((BigDecimal) value).toPlainString();
            case DATE -> LocalDate.ofEpochDay(countOf(value)).toString();
            case TIME ->
                DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.ofNanoOfDay(TimeUnit.MICROSECONDS.toNanos(countOf(value))));
            case TIMESTAMP -> timestamp(type, value, ChronoUnit.MICROS);
            case TIMESTAMP_NANO -> timestamp(type, value, ChronoUnit.NANOS);
            case UUID -> (value instanceof ByteBuffer bytes ? UUIDUtil.convert(bytes.duplicate()) : value).toString();
            case FIXED, BINARY -> Base64.getEncoder().encodeToString(ByteBuffers.toByteArray((ByteBuffer) value));
            default -> value.toString();
        };
    }

    private static String timestamp(Type type, Object value, ChronoUnit unit) {
        Instant instant = Instant.EPOCH.plus(countOf(value), unit);
        return Boolean.TRUE.equals(isInUtc(type))
                ? instant.toString()
                : LocalDateTime.ofInstant(instant, ZoneOffset.UTC).toString();
    }

    private static long countOf(Object value) {
        return ((Number) value).longValue();
    }
}
