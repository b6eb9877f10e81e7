package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.DATE;
import static dev.highwater.format.expression.SqlType.TIMESTAMPTZ;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.value.BadValue;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Dates and times as text, in PostgreSQL's style ISO. Other spellings are for a column's {@code datePattern}. */
final class IsoText {

    private static final Pattern SPELLING = Pattern.compile(
            "(\\d{4}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d(?::\\d\\d)?)(?:(?<=:\\d\\d:\\d\\d)(\\.\\d{1,9}))? ?(Z|[+-]\\d\\d(?::?\\d\\d)?)?)?");

    private static final DateTimeFormatter DAY = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4, 6, SignStyle.NORMAL)
            .appendPattern("-MM-dd")
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter CLOCK = new DateTimeFormatterBuilder()
            .append(DAY)
            .appendPattern(" HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 6, true)
            .toFormatter(Locale.ROOT);
    private static final DateTimeFormatter OFFSET =
            new DateTimeFormatterBuilder().appendOffset("+HH:mm:ss", "+00").toFormatter(Locale.ROOT);

    private record Written(LocalDateTime clock, @Nullable ZoneOffset offset) {}

    private IsoText() {}

    static String of(LocalDate date) {
        return Times.isInfinite(date) ? infinity(date) : DAY.format(Times.inRange(date));
    }

    static String of(LocalDateTime clock) {
        return Times.isInfinite(clock.toLocalDate())
                ? infinity(clock.toLocalDate())
                : CLOCK.format(Times.inRange(clock));
    }

    static String of(Instant instant, Zoned zoned) {
        LocalDateTime clock = zoned.clockAt(instant);
        return of(clock) + (Times.isInfinite(clock.toLocalDate()) ? "" : OFFSET.format(zoned.offsetAt(instant)));
    }

    /** As it is written, whatever offset follows. */
    static LocalDateTime clockOf(String text, SqlType<?> wanted) {
        return read(text, wanted).clock();
    }

    static Instant instantOf(String text, Zoned zoned) {
        Written written = read(text, TIMESTAMPTZ);
        return written.offset() == null
                ? zoned.instantOf(written.clock())
                : written.clock().toInstant(written.offset());
    }

    private static String infinity(LocalDate date) {
        return date.getYear() > 0 ? "infinity" : "-infinity";
    }

    private static Written read(String text, SqlType<?> wanted) {
        String trimmed = text.trim();
        if (trimmed.equals("infinity") || trimmed.equals("-infinity")) {
            return new Written(trimmed.startsWith("-") ? LocalDateTime.MIN : LocalDateTime.MAX, null);
        }
        Matcher parts = SPELLING.matcher(trimmed);
        if (!parts.matches()) {
            throw Failures.notSpelledAs(wanted, wanted.equals(DATE) ? "2024-05-31" : "2024-05-31 14:30:00");
        }
        try {
            LocalDateTime clock =
                    LocalDateTime.parse(parts.group(1) + "T" + requireNonNullElse(parts.group(2), "00:00"));
            long micros = parts.group(3) == null || wanted.equals(DATE)
                    ? 0
                    : (long) Math.rint(Double.parseDouble(parts.group(3)) * 1e6);
            return new Written(
                    Times.inRange(clock).plus(micros, ChronoUnit.MICROS),
                    parts.group(4) == null ? null : ZoneOffset.of(parts.group(4)));
        } catch (DateTimeException noSuchTime) {
            throw new BadValue("takes a text for a %s that the calendar or the clock does not have".formatted(wanted));
        }
    }
}
