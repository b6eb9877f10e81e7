package dev.highwater.input.delta;

import dev.highwater.format.DurationUnit;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the names of types in a Delta schema mean. */
final class DeltaTypes {

    private static final Pattern DECIMAL = Pattern.compile("decimal\\(\\s*(\\d{1,3})\\s*,\\s*(\\d{1,3})\\s*\\)");
    private static final Column.Digits PLAIN_DECIMAL = new Column.Digits(10, 0);
    private static final Pattern BOUNDED_STRING = Pattern.compile("(var)?char\\(\\s*\\d+\\s*\\)");
    private static final Pattern YEAR_MONTH = Pattern.compile("interval (year|month)( to month)?");
    private static final Pattern DAY_TIME =
            Pattern.compile("interval (day|hour|minute|second)( to (hour|minute|second))?");

    /** Such as {@code INTERVAL '-1 02:03:04.5' DAY TO SECOND}. */
    private static final Pattern INTERVAL_VALUE = Pattern.compile(
            "INTERVAL '(?<sign>-?)(?<numbers>[\\d :.-]{1,40})' (?<first>[A-Z]+)( TO [A-Z]+)?",
            Pattern.CASE_INSENSITIVE);

    /** The parts of an interval in the order in which they are written, with their lengths in its unit. */
    private enum Part {
        YEAR(12),
        MONTH(1),
        DAY(86_400_000_000L),
        HOUR(3_600_000_000L),
        MINUTE(60_000_000),
        SECOND(1_000_000);

        private final long length;

        Part(long length) {
            this.length = length;
        }
    }

    private DeltaTypes() {}

    /** The type that holds its values without loss; null if it cannot be read. */
    static @Nullable ColumnType columnType(String name) {
        return switch (name) {
            case "byte", "short", "integer", "long" -> ColumnType.INTEGER;
            case "float", "double" -> ColumnType.DOUBLE;
            case "boolean" -> ColumnType.BOOLEAN;
            case "date" -> ColumnType.DATE;
            case "timestamp", "timestamp_ntz" -> ColumnType.DATETIME;
            case "binary" -> ColumnType.BINARY;
            case "struct", "array", "map" -> ColumnType.JSON;
            // Spark before 3.2 calls void null.
            case "string", "void", "null" -> ColumnType.STRING;
            default -> {
                if (digits(name) != null) {
                    yield ColumnType.DECIMAL;
                }
                yield duration(name) != null || BOUNDED_STRING.matcher(name).matches() ? ColumnType.STRING : null;
            }
        };
    }

    static Column.@Nullable Digits digits(String name) {
        Matcher decimal = DECIMAL.matcher(name);
        if (decimal.matches()) {
            return new Column.Digits(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return name.equals("decimal") ? PLAIN_DECIMAL : null;
    }

    static @Nullable DurationUnit duration(String name) {
        if (YEAR_MONTH.matcher(name).matches()) {
            return DurationUnit.MONTHS;
        }
        return DAY_TIME.matcher(name).matches() ? DurationUnit.MICROSECONDS : null;
    }

    /** The months or microseconds of an interval, as the log spells it for a partition. */
    static long countOf(String interval) {
        Matcher value = INTERVAL_VALUE.matcher(interval);
        if (!value.matches()) {
            throw new IllegalArgumentException("a partition value is no interval");
        }
        String first = value.group("first").toUpperCase(Locale.ROOT);
        Iterator<Part> parts = EnumSet.range(Part.valueOf(first), Part.SECOND).iterator();
        BigDecimal count = BigDecimal.ZERO;
        for (String number : value.group("numbers").split("[ :-]", -1)) {
            count = count.add(new BigDecimal(number).multiply(BigDecimal.valueOf(parts.next().length)));
        }
        return (value.group("sign").isEmpty() ? count : count.negate()).longValueExact();
    }
}
