package dev.highwater.format.infer;

import dev.highwater.format.value.TimeNumber;
import dev.highwater.model.ColumnType;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells times that are written as numbers, by their column's name and their size. Neither would do alone. */
public final class TimeNumberInference {

    private static final Pattern NAME_OF_TIME = Pattern.compile(
            "(.*_)?(at|on|ts|[mc]?time|datetime|timestamp|date|epoch|unixtime|(last)?(modified|updated?)|changed|created|deleted)"
                    + "(_(utc|unix|epoch|s|secs?|seconds|ms|millis|us|micros|ns|nanos))*|(ts|timestamp|date)_.*");

    private static final Pattern NAME_OF_OTHER =
            Pattern.compile("(^|_)(elapsed|duration|response|cpu|total|wait|run|bytes|count|id|key|by|to_date)(_|$)");
    private static final Pattern NAME_OF_DAY = Pattern.compile("(^|_)date(_|$)");

    /** Excel's count of such a day is as large as a count of days since 1970. */
    private static final Pattern NAME_OF_OLD_DAY =
            Pattern.compile("birth|born|dob|death|hire|found|establish|built|marri");

    /** The start of 1990 and of 2100. Within them no two units overlap. */
    private static final long FIRST_SECOND = 631_152_000;

    private static final long END_SECOND = 4_102_444_800L;

    /** The digits of a day, and perhaps of its hour, minute and second. */
    private static final Pattern CALENDAR_DIGITS =
            Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])(([01]\\d|2[0-3])([0-5]\\d){0,2})?");

    private static final String CALENDAR_PATTERN = "yyyyMMddHHmmss";

    private record Unit(TimeNumber pattern, ColumnType type, BigDecimal from, BigDecimal to, String meaning) {

        static Unit ofSecond(TimeNumber pattern, int digits, String name) {
            return new Unit(
                    pattern,
                    ColumnType.DATETIME,
                    BigDecimal.valueOf(FIRST_SECOND).movePointRight(digits),
                    BigDecimal.valueOf(END_SECOND).movePointRight(digits),
                    name + " since 1970");
        }

        static Unit ofDay(TimeNumber pattern, int from, int to, String meaning) {
            return new Unit(pattern, ColumnType.DATE, BigDecimal.valueOf(from), BigDecimal.valueOf(to), meaning);
        }
    }

    /** Days count from 1990 to 2050, which keeps their two kinds apart. */
    private static final List<Unit> UNITS = List.of(
            Unit.ofSecond(TimeNumber.EPOCH_SECONDS, 0, "seconds"),
            Unit.ofSecond(TimeNumber.EPOCH_MILLIS, 3, "milliseconds"),
            Unit.ofSecond(TimeNumber.EPOCH_MICROS, 6, "microseconds"),
            Unit.ofSecond(TimeNumber.EPOCH_NANOS, 9, "nanoseconds"),
            Unit.ofDay(
                    TimeNumber.EPOCH_DAYS, 7305, 29_220, "days since 1970, and not as Excel's serial days before 1980"),
            Unit.ofDay(TimeNumber.EXCEL_SERIAL, 32_874, 54_789, "Excel's serial days"));

    private TimeNumberInference() {}

    /** For a column of numbers that count from some day on. */
    public static Optional<TypeGuess> counted(String name, NumberProfile numbers) {
        if (!isNamedLikeTime(name)
                || numbers.ends().isEmpty()
                || calendarPattern(numbers).isPresent()) {
            return Optional.empty();
        }
        return UNITS.stream()
                .filter(unit -> numbers.isWithin(unit.from(), unit.to()))
                .filter(unit -> unit.type() == ColumnType.DATETIME || isNamedLikeDay(name, unit, numbers))
                .findFirst()
                .map(unit -> new TypeGuess(
                        numbers.hasFraction() ? ColumnType.DATETIME : unit.type(),
                        unit.pattern().wireName(),
                        ("By its name and the size of its numbers, it is read as %s%s. If it is no time, make it %s"
                                        + " without a datePattern")
                                .formatted(
                                        unit.meaning(),
                                        unit.pattern() == TimeNumber.EPOCH_NANOS
                                                ? ", and stored to the microsecond"
                                                : "",
                                        numbers.hasFraction() ? "a decimal" : "an integer")));
    }

    /** For one like 20240501, which is as often meant to stay a number. */
    public static Optional<TypeGuess> spelledOut(String name, NumberProfile numbers) {
        return calendarPattern(numbers)
                .filter(pattern -> isNamedLikeTime(name))
                .map(pattern -> new TypeGuess(
                        pattern.endsWith("dd") ? ColumnType.DATE : ColumnType.DATETIME,
                        pattern,
                        "Its digits are read as %s in UTC. If they are local, set the table's timeZone"
                                .formatted(pattern)));
    }

    private static boolean isNamedLikeTime(String name) {
        return NAME_OF_TIME.matcher(name).matches()
                && !NAME_OF_OTHER.matcher(name).find();
    }

    /** Five digits are little to go by. */
    private static boolean isNamedLikeDay(String name, Unit unit, NumberProfile numbers) {
        return NAME_OF_DAY.matcher(name).find()
                && (unit.pattern() == TimeNumber.EXCEL_SERIAL
                        || !(numbers.hasFraction()
                                || NAME_OF_OLD_DAY.matcher(name).find()));
    }

    private static Optional<String> calendarPattern(NumberProfile numbers) {
        List<String> ends = numbers.ends().stream().map(BigDecimal::toString).toList();
        return !ends.isEmpty()
                        && ends.get(0).length() == ends.get(1).length()
                        && ends.stream().allMatch(CALENDAR_DIGITS.asMatchPredicate())
                ? Optional.of(CALENDAR_PATTERN.substring(0, ends.get(0).length()))
                : Optional.empty();
    }
}
