package dev.highwater.format.value;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** Reads a date or a date-time that is written as a {@link TimeNumber}. */
final class TimeNumberReader implements TypeReader {
    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int NANO_DIGITS = 9;
    private static final int MILLI_DIGITS = 3;
    private static final long FIRST_SECOND = LocalDate.of(1, 1, 1).toEpochDay() * SECONDS_PER_DAY;
    private static final long END_SECOND = LocalDate.of(10_000, 1, 1).toEpochDay() * SECONDS_PER_DAY;

    /** No time in the calendar has more digits, in any unit. It also spares arithmetic on a number like 1e99999. */
    private static final int MAX_WHOLE_DIGITS = 21;

    private static final int MAX_SCALE = 100;

    /** Excel counts a 29 February 1900, which did not exist. The days before it count from a day later. */
    private static final BigDecimal EXCEL_LEAP_DAY = BigDecimal.valueOf(60);

    private static final BigDecimal EXCEL_SERIAL_OF_1970 = BigDecimal.valueOf(25_569);

    private final TimeNumber unit;
    private final boolean hasTime;
    private final int slot;
    private final ZoneId zone;
    private final FileHabits habits;
    private final NumberText number;
    private NumberText.Hint lastNoted = NumberText.Hint.NONE;
    private long second;
    private int nano;

    TimeNumberReader(TimeNumber unit, Column column, int slot, Locality locality, FileHabits habits) {
        this.unit = unit;
        this.hasTime = column.type() == ColumnType.DATETIME;
        this.slot = slot;
        this.zone = locality.zone();
        this.habits = habits;
        this.number = new NumberText(locality.decimalSeparator());
    }

    @Override
    public void read(byte[] text, int from, int to, Row row) {
        if (!number.read(text, from, to)) {
            throw new BadValue(
                    "is not a number, which the column's datePattern %s asks for".formatted(unit.wireName()));
        }
        if (unit.isInstant() && number.isCompact() && number.scale() == 0) {
            long perSecond = NANOS_PER_SECOND / unit.nanos();
            second = Math.floorDiv(number.unscaled(), perSecond);
            nano = (int) (Math.floorMod(number.unscaled(), perSecond) * unit.nanos());
        } else {
            split(seconds(number.toBigDecimal()));
        }
        if (second < FIRST_SECOND || second >= END_SECOND) {
            throw outOfRange();
        }
        if (number.hint() != NumberText.Hint.NONE && number.hint() != lastNoted) {
            lastNoted = number.hint();
            habits.note(slot, lastNoted);
        }
        if (hasTime) {
            row.setInstant(slot, unit.isInstant() ? second : Moment.toEpochSecond(second, zone), nano);
        } else {
            row.setLong(slot, day());
        }
    }

    private BigDecimal seconds(BigDecimal count) {
        if ((long) count.precision() - count.scale() > MAX_WHOLE_DIGITS || count.scale() > MAX_SCALE) {
            throw outOfRange();
        }
        BigDecimal unitSeconds = BigDecimal.valueOf(unit.nanos(), NANO_DIGITS);
        if (unit == TimeNumber.EXCEL_SERIAL) {
            // A fraction of a day is never exact, and Excel keeps nothing below a millisecond.
            return daysSince1970(count).multiply(unitSeconds).setScale(MILLI_DIGITS, RoundingMode.HALF_UP);
        }
        if (unit == TimeNumber.EPOCH_DAYS && count.stripTrailingZeros().scale() > 0) {
            throw new BadValue("is not a whole number of days");
        }
        return count.multiply(unitSeconds);
    }

    private static BigDecimal daysSince1970(BigDecimal serial) {
        int order = serial.setScale(0, RoundingMode.FLOOR).compareTo(EXCEL_LEAP_DAY);
        if (order == 0 || serial.compareTo(BigDecimal.ONE) < 0) {
            throw new BadValue("is no day in Excel's count, which starts with 1 and has 60 for a day that never was");
        }
        return (order < 0 ? serial.add(BigDecimal.ONE) : serial).subtract(EXCEL_SERIAL_OF_1970);
    }

    private void split(BigDecimal seconds) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        if (whole.precision() > Decimals.COMPACT_DIGITS) {
            throw outOfRange();
        }
        second = whole.longValue();
        nano = seconds.subtract(whole).movePointRight(NANO_DIGITS).intValue();
    }

    /** Writers give a date as the instant of its midnight, some in UTC and some in their own zone. */
    private long day() {
        long local = unit.isInstant() && second % SECONDS_PER_DAY != 0
                ? second
                        + zone.getRules()
                                .getOffset(Instant.ofEpochSecond(second))
                                .getTotalSeconds()
                : second;
        if (nano != 0 || local % SECONDS_PER_DAY != 0) {
            throw Moment.timeOfDayLost();
        }
        return local / SECONDS_PER_DAY;
    }

    private BadValue outOfRange() {
        return new BadValue("is not within the years 1 to 9999 as %s; check the unit of the column's datePattern"
                .formatted(unit.wireName()));
    }
}
