package dev.highwater.format.value;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A date and a time of day as they were written, perhaps with a zone. Filled again for each value. */
public final class Moment {

    public static final long SECONDS_PER_DAY = 86_400;

    private static final int NO_OFFSET = Integer.MIN_VALUE;
    private static final int MAX_YEAR = 9999;

    /** The first day of each month from year 1 on, in days since 1970. Working it out for each value takes 7% of a load's parsing. */
    private static final int[] MONTH_STARTS = IntStream.rangeClosed(0, 12 * MAX_YEAR)
            .map(months ->
                    (int) LocalDate.of(1 + months / 12, 1 + months % 12, 1).toEpochDay())
            .toArray();

    private long epochDay;
    private int secondOfDay;
    private int nano;
    private int offsetSeconds;
    private @Nullable ZoneId zone;

    static boolean isDate(int year, int month, int day) {
        return year >= 1
                && year <= MAX_YEAR
                && month >= 1
                && month <= 12
                && day >= 1
                && day <= startOf(year, month + 1) - startOf(year, month);
    }

    private static int startOf(int year, int month) {
        return MONTH_STARTS[12 * (year - 1) + month - 1];
    }

    /**
     * The instant of a wall-clock time, given as seconds since 1970 on that clock. A time that the zone skips or
     * repeats gets the later of its two readings, as in PostgreSQL.
     */
    public static long toEpochSecond(long localSecond, ZoneId zone) {
        if (zone instanceof ZoneOffset fixed) {
            return localSecond - fixed.getTotalSeconds();
        }
        ZoneRules rules = zone.getRules();
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(local);
        ZoneOffset offset = change != null && change.isOverlap() ? change.getOffsetAfter() : rules.getOffset(local);
        return localSecond - offset.getTotalSeconds();
    }

    /** Back to midnight, with no zone. */
    void clear() {
        secondOfDay = 0;
        nano = 0;
        offsetSeconds = NO_OFFSET;
        zone = null;
    }

    void setDate(int year, int month, int day) {
        if (!isDate(year, month, day)) {
            throw new BadValue("is not a day of the calendar from year 1 to 9999");
        }
        epochDay = startOf(year, month) + day - 1L;
    }

    void setTime(int secondOfDay, int nano) {
        this.secondOfDay = secondOfDay;
        this.nano = nano;
    }

    void setOffset(int seconds) {
        offsetSeconds = seconds;
    }

    /** Counts only where no offset is set. */
    void setZone(ZoneId zone) {
        this.zone = zone;
    }

    public long toEpochDay() {
        if (secondOfDay != 0 || nano != 0) {
            throw timeOfDayLost();
        }
        return epochDay;
    }

    static BadValue timeOfDayLost() {
        return new BadValue("has a time of day, which a date would lose; declare the column as datetime");
    }

    public long epochSecond(ZoneId otherwise) {
        long local = epochDay * SECONDS_PER_DAY + secondOfDay;
        return offsetSeconds != NO_OFFSET
                ? local - offsetSeconds
                : toEpochSecond(local, zone == null ? otherwise : zone);
    }

    /**
     * The time on its clock, whatever its zone.
     *
     * @param refusesOffsets where values are told apart or ranked, which the clocks of different zones would get wrong
     */
    long clockSecond(boolean refusesOffsets) {
        if (refusesOffsets && (offsetSeconds == NO_OFFSET ? zone != null : offsetSeconds != 0)) {
            throw new BadValue(
                    "has a zone other than UTC, and without it a key or lastUpdated would compare wrongly; leave out the column's storeAs");
        }
        return epochDay * SECONDS_PER_DAY + secondOfDay;
    }

    public int nano() {
        return nano;
    }
}
