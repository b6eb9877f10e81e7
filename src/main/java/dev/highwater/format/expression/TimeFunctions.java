package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.DATE;
import static dev.highwater.format.expression.SqlType.DECIMAL;
import static dev.highwater.format.expression.SqlType.DOUBLE;
import static dev.highwater.format.expression.SqlType.INTEGER;
import static dev.highwater.format.expression.SqlType.INTERVAL;
import static dev.highwater.format.expression.SqlType.TEXT;
import static dev.highwater.format.expression.SqlType.TIMESTAMP;
import static dev.highwater.format.expression.SqlType.TIMESTAMPTZ;

import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Functions of dates and times. Where PostgreSQL would take the session's time zone, they take the table's. */
record TimeFunctions(Casts casts, Zoned zoned) {

    private static final SqlType<TimeField> FIELD = TimeField.setting(EnumSet.allOf(TimeField.class));
    private static final SqlType<TimeField> DATE_FIELD =
            TimeField.setting(EnumSet.complementOf(EnumSet.copyOf(TimeField.OF_CLOCK)));
    private static final SqlType<TimeField> EPOCH = TimeField.setting(Set.of(TimeField.EPOCH));
    private static final SqlType<TimeField> UNIT = TimeField.setting(TimeField.UNITS);
    private static final SqlType<Zoned> ZONE = SqlType.setting("zone", Zoned::named);
    private static final SqlType<DateTimeFormatter> FORMAT = SqlType.setting("format", TimeFormat::of);
    private static final long SECONDS_TO_2000 = 946_684_800;

    void addTo(Functions functions) {
        addArithmetic(functions);
        functions.add(
                "extract",
                DATE_FIELD,
                DATE,
                DECIMAL,
                (field, date) -> field.of(Times.inRange(date).atStartOfDay()).setScale(0, RoundingMode.UNNECESSARY));
        functions.add("extract", FIELD, TIMESTAMP, DECIMAL, (field, clock) -> field.of(Times.inRange(clock)));
        functions.add("extract", FIELD, TIMESTAMPTZ, DECIMAL, (field, instant) -> field.of(clockFor(field, instant)));
        functions.add("extract", EPOCH, INTERVAL, DECIMAL, (field, interval) -> interval.seconds());
        functions.add(
                "date_part",
                FIELD,
                DATE,
                DOUBLE,
                (field, date) -> field.doubleOf(Times.inRange(date).atStartOfDay()));
        functions.add("date_part", FIELD, TIMESTAMP, DOUBLE, (field, clock) -> field.doubleOf(Times.inRange(clock)));
        functions.add(
                "date_part", FIELD, TIMESTAMPTZ, DOUBLE, (field, instant) -> field.doubleOf(clockFor(field, instant)));
        functions.addForm("date", arguments -> {
            Functions.requireCount("date", arguments, 1, 1);
            return casts.explicit(arguments.get(0), DATE);
        });
        functions.add("date_trunc", UNIT, TIMESTAMP, TIMESTAMP, (unit, clock) -> unit.startOf(Times.inRange(clock)));
        functions.add("date_trunc", UNIT, TIMESTAMPTZ, TIMESTAMPTZ, this::truncated);
        functions.add("at time zone", TIMESTAMP, ZONE, TIMESTAMPTZ, (clock, zone) -> zone.instantOf(clock));
        functions.add("at time zone", TIMESTAMPTZ, ZONE, TIMESTAMP, (instant, zone) -> zone.clockAt(instant));
        functions.add("to_char", TIMESTAMP, FORMAT, TEXT, (clock, format) -> format.format(Times.inRange(clock)));
        functions.add(
                "to_char",
                TIMESTAMPTZ,
                FORMAT,
                TEXT,
                (instant, format) -> format.format(Times.inRange(zoned.clockAt(instant))));
        functions.add(
                "make_date",
                INTEGER,
                INTEGER,
                INTEGER,
                DATE,
                (year, month, day) -> Times.inRange(
                        LocalDate.of(Math.toIntExact(year), Math.toIntExact(month), Math.toIntExact(day))));
        functions.add("to_timestamp", DOUBLE, TIMESTAMPTZ, TimeFunctions::instantAt);
        functions.refuse("to_timestamp", List.of(TEXT, TEXT), Functions.READ_WITH_PATTERN);
    }

    private LocalDateTime clockFor(TimeField field, Instant instant) {
        return Times.inRange((field == TimeField.EPOCH ? Zoned.UTC : zoned).clockAt(instant));
    }

    private void addArithmetic(Functions functions) {
        addBothWays(
                functions,
                "+",
                DATE,
                INTEGER,
                DATE,
                (date, days) -> Times.inRange(Times.inRange(date).plusDays(days)));
        functions.add(
                "-",
                DATE,
                INTEGER,
                DATE,
                (date, days) -> Times.inRange(Times.inRange(date).minusDays(days)));
        functions.add(
                "-",
                DATE,
                DATE,
                INTEGER,
                (later, earlier) -> ChronoUnit.DAYS.between(Times.inRange(earlier), Times.inRange(later)));
        functions.add(
                "-",
                TIMESTAMP,
                TIMESTAMP,
                INTERVAL,
                (later, earlier) -> Interval.between(Zoned.UTC.instantOf(earlier), Zoned.UTC.instantOf(later)));
        functions.add("-", TIMESTAMPTZ, TIMESTAMPTZ, INTERVAL, (later, earlier) -> Interval.between(earlier, later));
        addShifts(functions, DATE, TIMESTAMP, (date, interval) -> interval.after(Times.startOf(date)));
        addShifts(functions, TIMESTAMP, TIMESTAMP, (clock, interval) -> interval.after(clock));
        addShifts(functions, TIMESTAMPTZ, TIMESTAMPTZ, (instant, interval) -> interval.after(instant, zoned));
        functions.add("+", INTERVAL, INTERVAL, INTERVAL, Interval::plus);
        functions.add("-", INTERVAL, INTERVAL, INTERVAL, (one, other) -> one.plus(other.times(-1)));
        addBothWays(functions, "*", INTERVAL, INTEGER, INTERVAL, Interval::times);
    }

    private static <T, R> void addShifts(
            Functions functions, SqlType<T> type, SqlType<R> result, Functions.Of2<T, Interval, R> shift) {
        addBothWays(functions, "+", type, INTERVAL, result, shift);
        functions.add("-", type, INTERVAL, result, (time, interval) -> shift.apply(time, interval.times(-1)));
    }

    private static <A, B, R> void addBothWays(
            Functions functions,
            String sign,
            SqlType<A> a,
            SqlType<B> b,
            SqlType<R> result,
            Functions.Of2<A, B, R> operation) {
        functions.add(sign, a, b, result, operation);
        functions.add(sign, b, a, result, (second, first) -> operation.apply(first, second));
    }

    /** An hour that the clocks repeat keeps its own offset. */
    private Instant truncated(TimeField unit, Instant instant) {
        LocalDateTime start = unit.startOf(Times.inRange(zoned.clockAt(instant)));
        return TimeField.OF_CLOCK.contains(unit) ? start.toInstant(zoned.offsetAt(instant)) : zoned.instantOf(start);
    }

    /** PostgreSQL counts from 2000, and rounds to microseconds from there. */
    private static Instant instantAt(double epochSecond) {
        long micros = Numbers.toInteger(Numbers.exactly(Math.rint((epochSecond - SECONDS_TO_2000) * 1e6)));
        return Times.inRange(Instant.ofEpochSecond(SECONDS_TO_2000).plus(micros, ChronoUnit.MICROS));
    }
}
