package dev.highwater.console;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** How values read on every page. Templates know it as {@code show}. */
@Component
public class Formats {

    private static final DateTimeFormatter MINUTE = inUtc("uuuu-MM-dd HH:mm 'UTC'");
    private static final DateTimeFormatter SECOND = inUtc("uuuu-MM-dd HH:mm:ss 'UTC'");
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB");

    private final Clock clock;

    Formats(Clock clock) {
        this.clock = clock;
    }

    public String time(Instant instant) {
        return MINUTE.format(instant);
    }

    public String exactTime(Instant instant) {
        return SECOND.format(instant);
    }

    /** As in "5 min ago" and "in 2 h". */
    public String relative(Instant instant) {
        Duration since = Duration.between(instant, clock.instant());
        Duration span = since.abs();
        if (span.toMinutes() == 0) {
            return since.isNegative() ? "within a minute" : "just now";
        }
        String amount = span.toHours() == 0
                ? span.toMinutes() + " min"
                : span.toDays() < 2 ? span.toHours() + " h" : count(span.toDays(), "day");
        return since.isNegative() ? "in " + amount : amount + " ago";
    }

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** As in "1 row" and "1,200 rows". */
    public String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public String bytes(long bytes) {
        double size = (double) bytes;
        int unit = 0;
        while (size >= 999.5 && unit < UNITS.size() - 1) {
            size /= 1000;
            unit++;
        }
        return String.format(Locale.ROOT, unit > 0 && size < 99.95 ? "%.1f %s" : "%.0f %s", size, UNITS.get(unit));
    }

    public String seconds(double seconds) {
        Duration span = Duration.ofMillis(Math.round(seconds * 1000));
        if (span.toSeconds() == 0) {
            return span.toMillis() + " ms";
        } else if (span.toMinutes() == 0) {
            return String.format(Locale.ROOT, "%.1f s", seconds);
        }
        return span.toHours() == 0
                ? "%d min %d s".formatted(span.toMinutes(), span.toSecondsPart())
                : "%d h %d min".formatted(span.toHours(), span.toMinutesPart());
    }

    /** {@code NOT_STARTED} as "Not started". */
    public String words(Enum<?> constant) {
        return StringUtils.capitalize(constant.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    private static DateTimeFormatter inUtc(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
    }
}
