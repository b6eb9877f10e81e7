package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.BINARY;
import static dev.highwater.format.expression.SqlType.BOOLEAN;
import static dev.highwater.format.expression.SqlType.DATE;
import static dev.highwater.format.expression.SqlType.DECIMAL;
import static dev.highwater.format.expression.SqlType.DOUBLE;
import static dev.highwater.format.expression.SqlType.GUID;
import static dev.highwater.format.expression.SqlType.INTEGER;
import static dev.highwater.format.expression.SqlType.INTERVAL;
import static dev.highwater.format.expression.SqlType.JSON;
import static dev.highwater.format.expression.SqlType.TEXT;
import static dev.highwater.format.expression.SqlType.TIMESTAMP;
import static dev.highwater.format.expression.SqlType.TIMESTAMPTZ;
import static dev.highwater.format.expression.SqlType.UNKNOWN;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.JsonSyntax;
import dev.highwater.model.Limits;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** Turns values of one type into those of another. */
final class Casts {

    private record Way(SqlType<?> from, SqlType<?> to) {}

    private static final Pattern GUID_DIGITS = Pattern.compile("\\p{XDigit}{4}(?:-?\\p{XDigit}{4}){7}");

    private final Map<Way, UnaryOperator<Term<?>>> ways = new HashMap<>();

    Casts(ZoneId zone, Limits limits, TextBudget budget) {
        addNumbers();
        addTimes(new Zoned(zone));
        addJson(limits, budget);
        add(BOOLEAN, TEXT, Object::toString);
        add(TEXT, BOOLEAN, Casts::truthOf);
        add(GUID, TEXT, UUID::toString);
        add(TEXT, GUID, Casts::guidOf);
        add(BINARY, TEXT, bytes -> "\\x" + HexFormat.of().formatHex(bytes));
    }

    <T> Term<T> explicit(Term<?> term, SqlType<T> to) {
        if (term.is(to)) {
            return term.as(to);
        }
        if (term.is(UNKNOWN)) {
            return constant(term.as(UNKNOWN), to);
        }
        UnaryOperator<Term<?>> way = ways.get(new Way(term.type(), to));
        if (way == null) {
            throw new BadValue("needs a cast from %s to %s, and there is none".formatted(term.type(), to));
        }
        return way.apply(term).as(to);
    }

    /** As PostgreSQL stores a value in a column: among numbers, among dates and times, and of anything as text. */
    <T> Term<T> assigned(Term<?> term, SqlType<T> to) {
        SqlType<?> from = term.type();
        if (term.is(to) || term.is(UNKNOWN) || to.equals(TEXT) || from.widensTo(to) || to.widensTo(from)) {
            return explicit(term, to);
        }
        throw new BadValue(
                "gives a %s value, but the column holds %s. Cast it, or change the column's type".formatted(from, to));
    }

    private <T> Term<T> constant(Term<String> text, SqlType<T> to) {
        return to.settingReader()
                .map(reader -> text.mapEarly(to, reader::apply))
                .orElseGet(() -> explicit(text.mapEarly(TEXT, same -> same), to));
    }

    private void addNumbers() {
        add(INTEGER, DECIMAL, BigDecimal::valueOf);
        add(INTEGER, DOUBLE, Long::doubleValue);
        add(INTEGER, TEXT, Object::toString);
        add(INTEGER, BOOLEAN, value -> value != 0);
        add(BOOLEAN, INTEGER, value -> value ? 1L : 0L);
        add(DECIMAL, INTEGER, Numbers::toInteger);
        add(DECIMAL, DOUBLE, Numbers::toDouble);
        add(DECIMAL, TEXT, BigDecimal::toPlainString);
        add(DOUBLE, INTEGER, value -> Numbers.toInteger(Numbers.exactly(Math.rint(value))));
        add(DOUBLE, DECIMAL, Numbers::toDecimal);
        add(DOUBLE, TEXT, DoubleText::of);
        add(TEXT, INTEGER, Numbers::integerOf);
        add(TEXT, DECIMAL, Numbers::decimalOf);
        add(TEXT, DOUBLE, Numbers::doubleOf);
    }

    private void addTimes(Zoned zoned) {
        add(DATE, TIMESTAMP, Times::startOf);
        add(DATE, TIMESTAMPTZ, date -> zoned.instantOf(Times.startOf(date)));
        add(TIMESTAMP, DATE, LocalDateTime::toLocalDate);
        add(TIMESTAMP, TIMESTAMPTZ, zoned::instantOf);
        add(TIMESTAMPTZ, TIMESTAMP, zoned::clockAt);
        add(TIMESTAMPTZ, DATE, instant -> zoned.clockAt(instant).toLocalDate());
        add(DATE, TEXT, IsoText::of);
        add(TIMESTAMP, TEXT, IsoText::of);
        add(TIMESTAMPTZ, TEXT, instant -> IsoText.of(instant, zoned));
        add(TEXT, DATE, text -> IsoText.clockOf(text, DATE).toLocalDate());
        add(TEXT, TIMESTAMP, text -> IsoText.clockOf(text, TIMESTAMP));
        add(TEXT, TIMESTAMPTZ, text -> IsoText.instantOf(text, zoned));
        add(TEXT, INTERVAL, Interval::of);
    }

    private void addJson(Limits limits, TextBudget budget) {
        JsonSyntax syntax = new JsonSyntax(limits.maxJsonDepth());
        add(TEXT, JSON, text -> Json.checked(text, syntax));
        add(JSON, TEXT, json -> json.normalText(budget));
        add(JSON, DECIMAL, Json::number);
        add(JSON, INTEGER, json -> Numbers.toInteger(json.number()));
        add(JSON, DOUBLE, json -> Numbers.toDouble(json.number()));
        add(JSON, BOOLEAN, Json::truth);
    }

    private <A, R> void add(SqlType<A> from, SqlType<R> to, Term.Mapping<A, R> cast) {
        ways.put(new Way(from, to), term -> term.as(from).mapEarly(to, cast));
    }

    private static boolean truthOf(String text) {
        return switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "on", "1" -> true;
            case "false", "f", "no", "n", "off", "0" -> false;
            default -> throw Failures.notSpelledAs(BOOLEAN, "true or false");
        };
    }

    private static UUID guidOf(String text) {
        boolean hasBraces = text.startsWith("{") && text.endsWith("}");
        String digits = hasBraces ? text.substring(1, text.length() - 1) : text;
        if (!GUID_DIGITS.matcher(digits).matches()) {
            throw Failures.notSpelledAs(GUID, "123e4567-e89b-12d3-a456-426614174000");
        }
        String hex = digits.replace("-", "");
        return new UUID(HexFormat.fromHexDigitsToLong(hex, 0, 16), HexFormat.fromHexDigitsToLong(hex, 16, 32));
    }
}
