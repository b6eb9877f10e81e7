package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.DECIMAL;
import static dev.highwater.format.expression.SqlType.DOUBLE;
import static dev.highwater.format.expression.SqlType.INTEGER;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Decimals;
import dev.highwater.model.Column;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.regex.Pattern;

/** The ranges of PostgreSQL's numbers, and the ways from one kind to another. No decimal here has a negative scale. */
final class Numbers {

    private static final Pattern WHOLE = Pattern.compile("[+-]?[0-9]++");
    private static final Pattern ANY =
            Pattern.compile("[+-]?(?:[0-9]++\\.?[0-9]*+|\\.[0-9]++)(?:[eE][+-]?[0-9]{1,9})?");
    private static final MathContext DIGITS_OF_A_DOUBLE = new MathContext(15, RoundingMode.HALF_EVEN);

    private Numbers() {}

    static Term<?> constant(String digits) {
        BigDecimal value = decimalOf(digits);
        return WHOLE.matcher(digits).matches() && value.toBigInteger().bitLength() < Long.SIZE
                ? Term.constant(INTEGER, value.longValue())
                : Term.constant(DECIMAL, value);
    }

    static long integerOf(String text) {
        if (!WHOLE.matcher(text.trim()).matches()) {
            throw Failures.notSpelledAs(INTEGER, "-12");
        }
        return toInteger(decimalOf(text));
    }

    static BigDecimal decimalOf(String text) {
        BigDecimal value = parsed(text, DECIMAL);
        if (value.scale() > Decimals.MAX_SCALE) {
            throw Failures.outOfRange(DECIMAL);
        }
        return inRange(value);
    }

    static double doubleOf(String text) {
        return switch (text.trim().toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.NaN;
            case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
            case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
            default -> {
                boolean isZero = parsed(text, DOUBLE).signum() == 0;
                yield inRange(Double.parseDouble(text), false, isZero);
            }
        };
    }

    static long toInteger(BigDecimal value) {
        try {
            return value.setScale(0, RoundingMode.HALF_UP).longValueExact();
        } catch (ArithmeticException tooLarge) {
            throw Failures.outOfRange(INTEGER);
        }
    }

    /** By way of its text, because {@link BigDecimal#doubleValue} rounds twice. */
    static double toDouble(BigDecimal value) {
        return inRange(Double.parseDouble(value.toString()), false, value.signum() == 0);
    }

    static BigDecimal toDecimal(double value) {
        return inRange(exactly(value).round(DIGITS_OF_A_DOUBLE).stripTrailingZeros());
    }

    static BigDecimal exactly(double value) {
        if (!Double.isFinite(value)) {
            throw new BadValue("takes NaN or an infinity for an exact number");
        }
        return new BigDecimal(value);
    }

    static BigDecimal fitted(BigDecimal value, Column.Digits digits) {
        BigDecimal rounded = value.setScale(digits.scale(), RoundingMode.HALF_UP);
        if (rounded.precision() > digits.precision()) {
            throw Failures.outOfRange("numeric(%d, %d)".formatted(digits.precision(), digits.scale()));
        }
        return rounded;
    }

    static BigDecimal inRange(BigDecimal value) {
        if (value.signum() == 0) {
            return BigDecimal.valueOf(0, Math.max(0, Math.min(value.scale(), Decimals.MAX_SCALE)));
        }
        if ((long) value.precision() - value.scale() > Decimals.MAX_WHOLE_DIGITS) {
            throw Failures.outOfRange(DECIMAL);
        }
        return value.setScale(Math.max(0, Math.min(value.scale(), Decimals.MAX_SCALE)), RoundingMode.HALF_UP);
    }

    /** Fails for a result that is an infinity or zero only because a double cannot hold it. */
    static double inRange(double value, boolean mayBeInfinite, boolean mayBeZero) {
        if ((Double.isInfinite(value) && !mayBeInfinite) || (value == 0 && !mayBeZero)) {
            throw Failures.outOfRange(DOUBLE);
        }
        return value;
    }

    private static BigDecimal parsed(String text, SqlType<?> type) {
        if (text.length() > Decimals.MAX_WHOLE_DIGITS + Decimals.MAX_SCALE
                || !ANY.matcher(text.trim()).matches()) {
            throw Failures.notSpelledAs(type, "-12.5");
        }
        return new BigDecimal(text.trim());
    }
}
