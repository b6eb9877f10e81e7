package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A column's {@code datePattern}: the letters of {@link DateTimeFormatter}, with English names. For one thread. */
public final class DatePattern {

    /** Quoted text, or a field of two letters that stands apart, so that its leading zero can be left out. */
    private static final Pattern PADDED = Pattern.compile("('[^']*')|(?<![A-Za-z\\]])([dMHh])\\2(?![A-Za-z\\[])");

    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Pattern SHORT_YEAR = Pattern.compile("(?<![yu])[yu]{2}(?![yu])");

    /** Years of two digits lie in the hundred years before this one, as in PostgreSQL. */
    private static final int END_OF_SHORT_YEARS = 2070;

    private static final ZonedDateTime SAMPLE = ZonedDateTime.of(2024, 1, 23, 16, 45, 56, 0, ZoneId.of("Europe/Paris"));

    private final String pattern;
    private final String letters;
    private final boolean hasShortYear;
    private final DateTimeFormatter formatter;
    private final Moment moment = new Moment();

    public DatePattern(String pattern) {
        this.pattern = pattern;
        letters = QUOTED.matcher(pattern).replaceAll(" ");
        hasShortYear = SHORT_YEAR.matcher(letters).find();
        DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder()
                .parseCaseInsensitive()
                .appendPattern(PADDED.matcher(pattern).replaceAll("$1$2"))
                .parseDefaulting(ChronoField.ERA, 1);
        if (!uses("dD")) {
            builder.parseDefaulting(ChronoField.DAY_OF_MONTH, 1);
        }
        formatter = builder.toFormatter(Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
    }

    /** Finds the patterns that are malformed, and those that are well-formed but would misread or drop a field. */
    static Optional<String> faultOf(String pattern) {
        try {
            return new DatePattern(pattern).fault();
        } catch (IllegalArgumentException | DateTimeException e) {
            return Optional.of("is not a date pattern such as dd/MM/yyyy HH:mm:ss, nor one of %s: %s"
                    .formatted(
                            Stream.of(TimeNumber.values())
                                    .map(TimeNumber::wireName)
                                    .collect(joining(", ")),
                            e.getMessage()));
        } catch (IndexOutOfBoundsException e) {
            // The JDK takes more than ten Y's, and fails only when it comes to write them.
            return Optional.of("repeats a letter too often");
        } catch (ClassCastException e) {
            // The JDK fails so on a padded number that another follows.
            return Optional.of("needs a separator after a field that is padded with p");
        }
    }

    private Optional<String> fault() {
        TemporalAccessor parsed = formatter.parse(formatter.format(SAMPLE));
        if (parsed.query(TemporalQueries.localDate()) == null || (uses("D") && uses("M"))) {
            return Optional.of("must give a date: yyyy is the year, MM the month and dd the day");
        }
        if (uses("HhKkmsSna") && (parsed.query(TemporalQueries.localTime()) == null || (uses("s") && !uses("m")))) {
            return Optional.of("must give a whole time of day: HH is the hour (or hh, with a for AM and PM),"
                    + " mm the minute and ss the second");
        }
        return Optional.empty();
    }

    public Moment read(byte[] text, int from, int to) {
        TemporalAccessor parsed;
        try {
            parsed = formatter.parse(new String(text, from, to - from, UTF_8));
        } catch (DateTimeException e) {
            throw mismatch();
        }
        LocalDate date = parsed.query(TemporalQueries.localDate());
        if (date == null) {
            throw mismatch();
        }
        int year = hasShortYear && date.getYear() >= END_OF_SHORT_YEARS ? date.getYear() - 100 : date.getYear();
        moment.clear();
        moment.setDate(year, date.getMonthValue(), date.getDayOfMonth());
        LocalTime time = requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
        moment.setTime(time.toSecondOfDay(), time.get(ChronoField.NANO_OF_SECOND));
        ZoneId zone = parsed.query(TemporalQueries.zoneId());
        if (parsed.isSupported(ChronoField.OFFSET_SECONDS)) {
            moment.setOffset(parsed.get(ChronoField.OFFSET_SECONDS));
        } else if (zone != null) {
            moment.setZone(zone);
        }
        return moment;
    }

    private boolean uses(String anyOf) {
        return anyOf.chars().anyMatch(letter -> letters.indexOf(letter) >= 0);
    }

    private BadValue mismatch() {
        return new BadValue("is not a date in the column's datePattern " + Excerpt.quoted(pattern));
    }
}
