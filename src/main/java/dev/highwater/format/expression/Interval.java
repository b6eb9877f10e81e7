package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.INTERVAL;

import dev.highwater.format.value.BadValue;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A span in three parts, since months and days differ in length. */
record Interval(int months, int days, long micros) {

    private static final long SECOND = 1_000_000;
    private static final long DAY = 86_400 * SECOND;
    private static final Pattern PART = Pattern.compile("\\G\\s*+([+-]?\\d{1,9})\\s*+([a-z]+?)s?(?:\\s++|$)");

    static Interval of(String text) {
        Matcher part = PART.matcher(text.toLowerCase(Locale.ROOT));
        Interval sum = new Interval(0, 0, 0);
        do {
            if (!part.find()) {
                throw misspelled();
            }
            sum = sum.plus(unit(part.group(2)).times(Long.parseLong(part.group(1))));
        } while (part.end() < part.regionEnd());
        return sum;
    }

    static Interval between(Instant from, Instant to) {
        Duration span = Duration.between(Times.inRange(from), Times.inRange(to));
        long micros = Math.multiplyExact(span.getSeconds(), SECOND) + span.getNano() / 1000;
        return new Interval(0, Math.toIntExact(micros / DAY), micros % DAY);
    }

    Interval plus(Interval other) {
        return new Interval(
                Math.addExact(months, other.months),
                Math.addExact(days, other.days),
                Math.addExact(micros, other.micros));
    }

    Interval times(long factor) {
        return new Interval(
                Math.toIntExact(Math.multiplyExact(factor, months)),
                Math.toIntExact(Math.multiplyExact(factor, days)),
                Math.multiplyExact(factor, micros));
    }

    LocalDateTime after(LocalDateTime clock) {
        return Times.inRange(
                Times.inRange(clock).plusMonths(months).plusDays(days).plus(micros, ChronoUnit.MICROS));
    }

    /** Months and days move the zone's clock, one after the other. */
    Instant after(Instant instant, Zoned zoned) {
        Instant moved = Times.inRange(instant);
        if (months != 0) {
            moved = zoned.instantOf(Times.inRange(zoned.clockAt(moved).plusMonths(months)));
        }
        if (days != 0) {
            moved = zoned.instantOf(Times.inRange(zoned.clockAt(moved).plusDays(days)));
        }
        return Times.inRange(moved.plus(micros, ChronoUnit.MICROS));
    }

    /** What intervals are compared by: seconds, with 30 days to a month. */
    BigDecimal roughLength() {
        return BigDecimal.valueOf((30L * months + days) * 86_400).add(BigDecimal.valueOf(micros, 6));
    }

    /** The same with 365.25 days to a year. */
    BigDecimal seconds() {
        return roughLength().add(BigDecimal.valueOf(months / 12 * (21L * 86_400 / 4)));
    }

    private static Interval unit(String name) {
        return switch (name) {
            case "year" -> new Interval(12, 0, 0);
            case "month" -> new Interval(1, 0, 0);
            case "week" -> new Interval(0, 7, 0);
            case "day" -> new Interval(0, 1, 0);
            case "hour" -> new Interval(0, 0, 3600 * SECOND);
            case "minute" -> new Interval(0, 0, 60 * SECOND);
            case "second" -> new Interval(0, 0, SECOND);
            case "millisecond" -> new Interval(0, 0, 1000);
            default -> throw misspelled();
        };
    }

    private static BadValue misspelled() {
        return Failures.notSpelledAs(INTERVAL, "1 year 2 months 3 days 4 hours");
    }
}
