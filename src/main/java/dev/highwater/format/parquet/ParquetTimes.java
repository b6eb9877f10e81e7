package dev.highwater.format.parquet;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.DurationUnit;
import dev.highwater.format.value.Moment;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/**
 * The decoders of dates and times.
 *
 * @param zone of timestamps that are not adjusted to UTC
 */
record ParquetTimes(ZoneId zone, ParquetCalendar calendar) {

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NANOS_PER_MICRO = 1_000;
    private static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
    private static final long NANOS_PER_DAY = SECONDS_PER_DAY * NANOS_PER_SECOND;
    private static final long LOWEST_WRAPPED_DAY = Long.MIN_VALUE / MICROS_PER_DAY;

    /** PostgreSQL's JDBC driver gives the infinities as these, and Debezium passes them on in either unit. */
    private static final long JDBC_INFINITY = 9_223_372_036_825_200_000L;

    private static final long JDBC_MINUS_INFINITY = -9_223_372_036_832_400_000L;

    /** Infinity is the highest number. Minus infinity is its negative in DuckDB, and the lowest in PostgreSQL. */
    ParquetDecoder date() {
        return (stored, buffer, row) -> {
            if (Math.abs(stored) >= Integer.MAX_VALUE) {
                row.setInfinite(0, stored > 0);
            } else {
                row.setLong(0, calendar.day(stored));
            }
        };
    }

    ParquetDecoder timestamp(PrimitiveType type) {
        TimestampLogicalTypeAnnotation timestamp = (TimestampLogicalTypeAnnotation) type.getLogicalTypeAnnotation();
        long perSecond = perSecond(timestamp.getUnit());
        long nanosPerUnit = NANOS_PER_SECOND / perSecond;
        boolean utc = timestamp.isAdjustedToUTC();
        boolean inNanos = timestamp.getUnit() == TimeUnit.NANOS;
        return (stored, buffer, row) -> {
            if (inNanos ? calendar.infiniteNanos() && isEndOfRange(stored) : isInfinite(stored)) {
                row.setInfinite(0, stored > 0);
                return;
            }
            long second = Math.floorDiv(stored, perSecond);
            int nano = (int) ((stored - second * perSecond) * nanosPerUnit);
            row.setInstant(0, utc ? calendar.second(second) : Moment.toEpochSecond(second, zone), nano);
        };
    }

    ParquetDecoder int96() {
        return (stored, buffer, row) -> {
            long nanos = ParquetStored.longAt(buffer, ParquetStored.offset(stored));
            long julianDay = ParquetStored.intAt(buffer, ParquetStored.offset(stored) + Long.BYTES);
            long days = julianDay - JULIAN_DAY_OF_1970;
            if (julianDay >= LOWEST_WRAPPED_DAY && days <= LOWEST_WRAPPED_DAY) {
                // Spark's count of microseconds since Julian day 0 overflows in the last 6,700 years of its range.
                // The same overflow, backwards, gives the value that it was asked to write.
                long micros = days * MICROS_PER_DAY + nanos / NANOS_PER_MICRO;
                if (isInfinite(micros)) {
                    row.setInfinite(0, micros > 0);
                    return;
                }
                days = micros / MICROS_PER_DAY;
                nanos = micros % MICROS_PER_DAY * NANOS_PER_MICRO;
            }
            long second = days * SECONDS_PER_DAY + Math.floorDiv(nanos, NANOS_PER_SECOND);
            row.setInstant(0, calendar.int96Second(second), (int) Math.floorMod(nanos, NANOS_PER_SECOND));
        };
    }

    static ParquetDecoder time(PrimitiveType type) {
        TimeUnit unit = ((TimeLogicalTypeAnnotation) type.getLogicalTypeAnnotation()).getUnit();
        long nanosPerUnit = NANOS_PER_SECOND / perSecond(unit);
        return (stored, buffer, row) -> {
            long nanos = Math.multiplyExact(stored, nanosPerUnit);
            String text = nanos == NANOS_PER_DAY
                    ? "24:00:00"
                    : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.ofNanoOfDay(nanos));
            setText(row, text);
        };
    }

    /** In the ISO 8601 spelling, which PostgreSQL can cast to {@code interval}. */
    static ParquetDecoder interval() {
        return (stored, buffer, row) -> {
            ByteBuffer value = ByteBuffer.wrap(buffer, ParquetStored.offset(stored), ParquetStored.length(stored))
                    .order(ByteOrder.LITTLE_ENDIAN);
            long months = Integer.toUnsignedLong(value.getInt());
            long days = Integer.toUnsignedLong(value.getInt());
            BigDecimal seconds = BigDecimal.valueOf(Integer.toUnsignedLong(value.getInt()), 3);
            String text = "P" + months + "M" + days + "DT"
                    + seconds.stripTrailingZeros().toPlainString() + "S";
            setText(row, text);
        };
    }

    static ParquetDecoder duration(DurationUnit unit) {
        return (stored, buffer, row) -> setText(row, unit.spell(stored));
    }

    private static boolean isInfinite(long stored) {
        return isEndOfRange(stored) || stored == JDBC_INFINITY || stored == JDBC_MINUS_INFINITY;
    }

    private static boolean isEndOfRange(long stored) {
        return stored == Long.MAX_VALUE || stored <= -Long.MAX_VALUE;
    }

    private static void setText(Row row, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        row.setBytes(0, bytes, 0, bytes.length);
    }

    private static long perSecond(TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 1_000;
            case MICROS -> MICROS_PER_SECOND;
            case NANOS -> NANOS_PER_SECOND;
        };
    }
}
