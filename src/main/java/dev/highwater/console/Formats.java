package dev.highwater.console;

import static java.util.Objects.requireNonNull;

import dev.highwater.definition.Fields;
import dev.highwater.model.Condition;
import dev.highwater.model.Failure;
import dev.highwater.model.Grain;
import dev.highwater.model.Guard;
import dev.highwater.model.InputType;
import dev.highwater.model.Violations;
import dev.highwater.model.Warning;
import dev.highwater.refresh.Refresh;
import java.text.NumberFormat;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;

/** How values read on every page. Templates know it as {@code show}. */
@Component
public class Formats {

    private static final DateTimeFormatter MINUTE = inUtc("uuuu-MM-dd HH:mm 'UTC'");
    private static final DateTimeFormatter SECOND = inUtc("uuuu-MM-dd HH:mm:ss 'UTC'");
    private static final DateTimeFormatter LOCAL = inUtc("uuuu-MM-dd'T'HH:mm:ss");
    private static final List<String> UNITS = List.of("B", "kB", "MB", "GB", "TB", "PB");
    private static final int MAX_VALUE_CHARS = 300;

    private final Clock clock;

    Formats(Clock clock) {
        this.clock = clock;
    }

    public String time(Instant instant) {
        return MINUTE.format(instant);
    }

    /** An hour, a day, a month or a year, by its start. */
    public String period(Instant start, Grain grain) {
        LocalDate day = LocalDate.ofInstant(start, ZoneOffset.UTC);
        return switch (grain) {
            case HOUR -> time(start);
            case DAY -> day.toString();
            case MONTH -> date(day, "MMMM uuuu");
            case YEAR -> date(day, "uuuu");
        };
    }

    public String exactTime(Instant instant) {
        return SECOND.format(instant);
    }

    /** A time as a request spelled it, which was found valid then. */
    public String typedTime(String text) {
        return exactTime(requireNonNull(Fields.instant(text, "", new Violations())));
    }

    /** The start or end of a version, as the API spells it. */
    public String bound(String text) {
        return switch (text) {
            case "-infinity" -> "From the start";
            case "infinity" -> "The end of time";
            default -> exactTime(Instant.parse(text));
        };
    }

    /** How long a version held, as in "for 2 h"; empty if that has no measure. */
    public String lasted(String from, @Nullable String until) {
        if (until == null) {
            return "until now";
        } else if (from.endsWith("infinity") || until.endsWith("infinity")) {
            return "";
        }
        Duration span = Duration.between(Instant.parse(from), Instant.parse(until));
        return "for " + (span.toMinutes() == 0 ? seconds(span.toNanos() / 1e9) : roughly(span));
    }

    /** A valid time as an input of the type {@code datetime-local} takes it. */
    public String localTime(String text) {
        Instant time = Fields.instant(text, "", new Violations());
        return time == null ? "" : LOCAL.format(time);
    }

    public String date(LocalDate date, String pattern) {
        return date.format(DateTimeFormatter.ofPattern(pattern, Locale.US));
    }

    /** As in "5 min ago" and "in 2 h". */
    public String relative(Instant instant) {
        Duration since = Duration.between(instant, clock.instant());
        Duration span = since.abs();
        if (span.toMinutes() == 0) {
            return since.isNegative() ? "within a minute" : "just now";
        }
        return since.isNegative() ? "in " + roughly(span) : roughly(span) + " ago";
    }

    private String roughly(Duration span) {
        return span.toHours() == 0
                ? span.toMinutes() + " min"
                : span.toDays() < 2 ? span.toHours() + " h" : count(span.toDays(), "day");
    }

    public String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** A share from 0 to 1. Only none reads as 0%, and only all as 100%. */
    public String percent(double fraction) {
        if (fraction > 0 && fraction < 0.001) {
            return "< 0.1%";
        } else if (fraction > 0.999 && fraction < 1) {
            return "> 99.9%";
        }
        return String.format(Locale.ROOT, "%.1f%%", 100 * fraction).replace(".0%", "%");
    }

    /** As in "1 row" and "1,200 rows". */
    public String count(long number, String noun) {
        return number(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** As in "1.2K", where there is little room. */
    public String brief(long number) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        format.setMaximumFractionDigits(Long.toString(number).length() % 3 == 1 ? 1 : 0);
        return format.format(number);
    }

    /** A value from a file, which can be megabytes long. */
    public String cut(String text) {
        int length = text.codePointCount(0, text.length());
        return length <= MAX_VALUE_CHARS
                ? text
                : "%s… (%s)"
                        .formatted(
                                text.substring(0, text.offsetByCodePoints(0, MAX_VALUE_CHARS)),
                                count(length, "character"));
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

    /** As in "30 days", or in hours if it is no whole number of days. */
    public String duration(Duration span) {
        return span.equals(Duration.ofDays(span.toDays())) ? count(span.toDays(), "day") : span(span);
    }

    /** As in "1 h 30 min". */
    static String span(Duration span) {
        return span.toString()
                .substring("PT".length())
                .replace("H", " h ")
                .replace("M", " min ")
                .replace("S", " s")
                .strip();
    }

    /** {@code NOT_STARTED} as "Not started". */
    public String words(Enum<?> constant) {
        return StringUtils.capitalize(constant.name().toLowerCase(Locale.ROOT).replace('_', ' '));
    }

    public String test(Condition.Op op) {
        return ChoiceLabels.ofTest(op);
    }

    /** As in "price is more than 0". */
    public String condition(Condition condition) {
        return cut("%s %s %s"
                .formatted(condition.column(), test(condition.op()), String.join(", ", condition.values()))
                .strip());
    }

    /** What a kind of input is for. */
    public String about(InputType kind) {
        return ChoiceLabels.about(kind);
    }

    public GuardWords guard(Guard guard) {
        return GuardWords.of(guard);
    }

    /** An error's message in the forms' words, and without a guard's advice to programs. */
    public String reason(Failure error) {
        return worded(
                error.message()
                        .replaceFirst(
                                "(\\. If (FullData includes|the initial files include) them.*)?\\. Nothing was changed\\. To go ahead.*",
                                ""),
                error.relativePath(),
                error.column());
    }

    public String warning(Warning warning) {
        return worded(warning.message(), warning.relativePath(), null);
    }

    public String advice(Warning warning) {
        return WarningAdvice.of(warning.code());
    }

    /** A message with the forms' words for the fields that it names. */
    public String worded(String message) {
        return worded(message, null, null);
    }

    /** For a message that is known to be about a file or a column. */
    public String worded(String message, @Nullable String path, @Nullable String column) {
        return FormWords.of(
                message,
                Stream.concat(Stream.ofNullable(path), Stream.ofNullable(column))
                        .toList());
    }

    public String label(String field) {
        return FieldLabels.of(field);
    }

    public Map<String, String> choices(String field) {
        return ChoiceLabels.of(field);
    }

    /** As a sentence that begins with its field. */
    public String fault(Violations.Violation fault) {
        return StringUtils.capitalize(FormWords.nameOf(fault.field())) + " " + worded(fault.message());
    }

    public String kind(Refresh refresh) {
        String mode = switch (refresh.mode()) {
            case INCREMENTAL, FULL -> words(refresh.mode()) + " refresh";
            case RECOMPUTE, VERIFY -> words(refresh.mode());
            case ERASE -> "Erasure";
        };
        return mode + (refresh.dryRun() ? ", dry run" : "");
    }

    private static DateTimeFormatter inUtc(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withZone(ZoneOffset.UTC);
    }
}
