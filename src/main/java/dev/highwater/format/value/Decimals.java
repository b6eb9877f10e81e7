package dev.highwater.format.value;

import dev.highwater.model.Column;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Puts exact numbers into their columns, refusing those that PostgreSQL would round or reject. */
public final class Decimals {

    /** So many digits always fit a long. */
    public static final int COMPACT_DIGITS = 18;

    /** The bounds of PostgreSQL's numeric. */
    public static final int MAX_WHOLE_DIGITS = 131_072;

    public static final int MAX_SCALE = 16_383;

    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(COMPACT_DIGITS + 1).toArray();

    private Decimals() {}

    public static long powerOfTen(int exponent) {
        return POWERS_OF_TEN[exponent];
    }

    /** Sets a value of any size and scale; with {@code digits} it gets their scale. */
    public static void set(Row row, int column, Column.@Nullable Digits digits, long unscaled, int scale) {
        int precision = digits == null ? COMPACT_DIGITS : Math.min(digits.precision(), COMPACT_DIGITS);
        int wanted = digits == null ? scale : digits.scale();
        if (scale >= 0 && scale <= wanted && wanted <= precision) {
            long bound = powerOfTen(precision - (wanted - scale));
            if (unscaled > -bound && unscaled < bound) {
                row.setDecimal(column, unscaled * powerOfTen(wanted - scale), wanted);
                return;
            }
        }
        set(row, column, digits, BigDecimal.valueOf(unscaled, scale));
    }

    public static void set(Row row, int column, Column.@Nullable Digits digits, BigDecimal value) {
        if (wholeDigits(value) > MAX_WHOLE_DIGITS || value.scale() > MAX_SCALE) {
            throw new BadValue("is out of the range of a decimal");
        }
        BigDecimal fitted = digits == null ? value.setScale(Math.max(0, value.scale())) : fit(value, digits);
        if (fitted.precision() <= COMPACT_DIGITS && fitted.scale() >= 0 && fitted.scale() <= COMPACT_DIGITS) {
            row.setDecimal(column, fitted.unscaledValue().longValue(), fitted.scale());
        } else {
            row.setDecimal(column, fitted);
        }
    }

    public static long toLong(BigDecimal value) {
        try {
            return value.longValueExact();
        } catch (ArithmeticException e) {
            throw new BadValue(
                    wholeDigits(value) > COMPACT_DIGITS
                            ? "is out of the range of an integer; declare the column as decimal"
                            : "is not an integer");
        }
    }

    private static BigDecimal fit(BigDecimal value, Column.Digits digits) {
        int room = digits.precision() - digits.scale();
        if (value.signum() != 0 && wholeDigits(value) > room) {
            throw new BadValue(
                    "has more than %d digits before the decimal point; raise the column's precision".formatted(room));
        }
        BigDecimal fitted = value.setScale(digits.scale(), RoundingMode.DOWN);
        if (fitted.compareTo(value) != 0) {
            throw new BadValue("has more than %d decimal places and would be rounded; raise the column's scale"
                    .formatted(digits.scale()));
        }
        return fitted;
    }

    private static long wholeDigits(BigDecimal value) {
        return (long) value.precision() - value.scale();
    }
}
