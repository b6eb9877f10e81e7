package dev.highwater.format.parquet;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;

import dev.highwater.format.DurationUnit;
import dev.highwater.format.connect.ConnectTimes;
import dev.highwater.format.typed.StoredValues;
import dev.highwater.format.typed.WriterCalendar;
import java.time.ZoneId;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/**
 * The decoders of dates and times.
 *
 * @param zone of timestamps that are not adjusted to UTC
 */
record ParquetTimes(ZoneId zone, WriterCalendar calendar) {

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_SECOND = 1_000_000;
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final long NANOS_PER_MICRO = 1_000;
    private static final long MICROS_PER_DAY = SECONDS_PER_DAY * MICROS_PER_SECOND;
    private static final long LOWEST_WRAPPED_DAY = Long.MIN_VALUE / MICROS_PER_DAY;

    ParquetDecoder date() {
        return (stored, buffer, row) -> calendar.setDate(row, stored);
    }

    ParquetDecoder timestamp(PrimitiveType type) {
        TimestampLogicalTypeAnnotation timestamp = (TimestampLogicalTypeAnnotation) type.getLogicalTypeAnnotation();
        long perSecond = perSecond(timestamp.getUnit());
        ZoneId clock = timestamp.isAdjustedToUTC() ? null : zone;
        return (stored, buffer, row) -> calendar.setTimestamp(row, stored, perSecond, clock);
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
                if (ConnectTimes.infinityOfTimestamp(micros) != 0) {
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
        long perSecond = perSecond(unit);
        return (stored, buffer, row) ->
                ParquetDamage.check(StoredValues.setTime(row, stored, perSecond), "a time lies outside the day");
    }

    static ParquetDecoder duration(DurationUnit unit) {
        return (stored, buffer, row) -> StoredValues.setText(row, unit.spell(stored));
    }

    private static long perSecond(TimeUnit unit) {
        return switch (unit) {
            case MILLIS -> 1_000;
            case MICROS -> MICROS_PER_SECOND;
            case NANOS -> NANOS_PER_SECOND;
        };
    }
}
