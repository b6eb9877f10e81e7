package dev.highwater.format.expression;

import dev.highwater.format.value.BadValue;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** The range of dates and times. The greatest and least values of their classes stand for PostgreSQL's infinities. */
final class Times {

    private static final int LAST_YEAR = 294_275;

    private Times() {}

    static boolean isInfinite(LocalDate date) {
        return date.equals(LocalDate.MAX) || date.equals(LocalDate.MIN);
    }

    static LocalDateTime startOf(LocalDate date) {
        if (isInfinite(date)) {
            return date.getYear() > 0 ? LocalDateTime.MAX : LocalDateTime.MIN;
        }
        return inRange(date).atStartOfDay();
    }

    /** Any other can be compared and chosen, but not calculated with. */
    static LocalDate inRange(LocalDate date) {
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw new BadValue("calculates with an infinite date, or one outside the years 1 to " + LAST_YEAR);
        }
        return date;
    }

    static LocalDateTime inRange(LocalDateTime clock) {
        inRange(clock.toLocalDate());
        return clock;
    }

    static Instant inRange(Instant instant) {
        inRange(Zoned.UTC.clockAt(instant));
        return instant;
    }
}
