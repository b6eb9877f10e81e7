package dev.highwater.format.expression;

import static java.util.Objects.requireNonNullElse;

import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The formats of {@code to_char} that are made of numbers. */
final class TimeFormat {

    private static final String CODES = "YYYY|IYYY|YY|Q|MM|IW|DDD|DD|HH24|MI|SS|MS|US";

    /** SSSS is another code, the seconds of the day. */
    private static final Pattern PART = Pattern.compile("\\G(?:(?!SSSS)(" + CODES + ")|\"([^\"\\\\]*)\"|([-+/:.,_ ]))");

    private TimeFormat() {}

    static DateTimeFormatter of(String format) {
        DateTimeFormatterBuilder parts = new DateTimeFormatterBuilder();
        Matcher part = PART.matcher(format);
        do {
            if (!part.find()) {
                throw Failures.wrongArgument(
                        "to_char",
                        "a format that is not made of %s, punctuation, and text in double quotes"
                                .formatted(CODES.replace("|", ", ")));
            }
            if (part.group(1) == null) {
                parts.appendLiteral(requireNonNullElse(part.group(2), part.group()));
            } else {
                parts.append(numberOf(part.group(1)));
            }
        } while (part.end() < format.length());
        return parts.toFormatter(Locale.ROOT);
    }

    private static DateTimeFormatter numberOf(String code) {
        return switch (code) {
            case "YYYY" -> padded(ChronoField.YEAR, 4);
            case "IYYY" -> padded(IsoFields.WEEK_BASED_YEAR, 4);
            case "YY" -> DateTimeFormatter.ofPattern("uu", Locale.ROOT);
            case "Q" -> padded(IsoFields.QUARTER_OF_YEAR, 1);
            case "MM" -> padded(ChronoField.MONTH_OF_YEAR, 2);
            case "IW" -> padded(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2);
            case "DDD" -> padded(ChronoField.DAY_OF_YEAR, 3);
            case "DD" -> padded(ChronoField.DAY_OF_MONTH, 2);
            case "HH24" -> padded(ChronoField.HOUR_OF_DAY, 2);
            case "MI" -> padded(ChronoField.MINUTE_OF_HOUR, 2);
            case "SS" -> padded(ChronoField.SECOND_OF_MINUTE, 2);
            case "MS" -> padded(ChronoField.MILLI_OF_SECOND, 3);
            default -> padded(ChronoField.MICRO_OF_SECOND, 6);
        };
    }

    private static DateTimeFormatter padded(TemporalField field, int digits) {
        return new DateTimeFormatterBuilder()
                .appendValue(field, digits, 6, SignStyle.NORMAL)
                .toFormatter(Locale.ROOT);
    }
}
