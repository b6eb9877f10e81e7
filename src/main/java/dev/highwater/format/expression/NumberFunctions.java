package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.DECIMAL;
import static dev.highwater.format.expression.SqlType.DOUBLE;
import static dev.highwater.format.expression.SqlType.INTEGER;

import dev.highwater.format.value.Decimals;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongBinaryOperator;

/** Arithmetic. */
final class NumberFunctions {

    private static final int GROUP_DIGITS = 4;
    private static final int MIN_QUOTIENT_DIGITS = 16;
    private static final int MAX_QUOTIENT_SCALE = 1000;

    private NumberFunctions() {}

    static void addTo(Functions functions) {
        addIntegers(functions);
        addDecimals(functions);
        addDoubles(functions);
    }

    private static void addIntegers(Functions functions) {
        addExact(functions, "+", Math::addExact);
        addExact(functions, "-", Math::subtractExact);
        addExact(functions, "*", Math::multiplyExact);
        addExact(functions, "/", (one, other) -> other == -1 ? Math.negateExact(one) : one / divisor(other));
        addExact(functions, "%", (one, other) -> one % divisor(other));
        addExact(functions, "mod", (one, other) -> one % divisor(other));
        functions.add("+", INTEGER, INTEGER, value -> value);
        functions.add("-", INTEGER, INTEGER, NumberFunctions::negated);
        functions.add("abs", INTEGER, INTEGER, value -> value < 0 ? negated(value) : value);
    }

    private static void addDecimals(Functions functions) {
        functions.add("+", DECIMAL, DECIMAL, DECIMAL, (one, other) -> Numbers.inRange(one.add(other)));
        functions.add("-", DECIMAL, DECIMAL, DECIMAL, (one, other) -> Numbers.inRange(one.subtract(other)));
        functions.add("*", DECIMAL, DECIMAL, DECIMAL, (one, other) -> Numbers.inRange(one.multiply(other)));
        functions.add("/", DECIMAL, DECIMAL, DECIMAL, NumberFunctions::quotient);
        functions.add("%", DECIMAL, DECIMAL, DECIMAL, NumberFunctions::remainder);
        functions.add("mod", DECIMAL, DECIMAL, DECIMAL, NumberFunctions::remainder);
        functions.add("+", DECIMAL, DECIMAL, value -> value);
        functions.add("-", DECIMAL, DECIMAL, BigDecimal::negate);
        functions.add("abs", DECIMAL, DECIMAL, BigDecimal::abs);
        functions.add("sign", DECIMAL, DECIMAL, value -> BigDecimal.valueOf(value.signum()));
        functions.add(
                "round", DECIMAL, INTEGER, DECIMAL, (value, places) -> rounded(value, places, RoundingMode.HALF_UP));
        functions.add("trunc", DECIMAL, INTEGER, DECIMAL, (value, places) -> rounded(value, places, RoundingMode.DOWN));
        addRounding(functions, "round", RoundingMode.HALF_UP, Math::rint);
        addRounding(functions, "trunc", RoundingMode.DOWN, value -> value < 0 ? Math.ceil(value) : Math.floor(value));
        addRounding(functions, "floor", RoundingMode.FLOOR, Math::floor);
        addRounding(functions, "ceil", RoundingMode.CEILING, Math::ceil);
        addRounding(functions, "ceiling", RoundingMode.CEILING, Math::ceil);
    }

    /** {@link StrictMath} gives the same bits on every machine. */
    private static void addDoubles(Functions functions) {
        functions.add(
                "+",
                DOUBLE,
                DOUBLE,
                DOUBLE,
                (one, other) -> Numbers.inRange(one + other, anyInfinite(one, other), true));
        functions.add(
                "-",
                DOUBLE,
                DOUBLE,
                DOUBLE,
                (one, other) -> Numbers.inRange(one - other, anyInfinite(one, other), true));
        functions.add(
                "*",
                DOUBLE,
                DOUBLE,
                DOUBLE,
                (one, other) -> Numbers.inRange(one * other, anyInfinite(one, other), one == 0 || other == 0));
        functions.add("/", DOUBLE, DOUBLE, DOUBLE, NumberFunctions::ratio);
        functions.add("+", DOUBLE, DOUBLE, value -> value);
        functions.add("-", DOUBLE, DOUBLE, value -> -value);
        functions.add("abs", DOUBLE, DOUBLE, Math::abs);
        functions.add("sign", DOUBLE, DOUBLE, value -> value > 0 ? 1.0 : value < 0 ? -1.0 : 0.0);
        addInexact(functions, "sqrt", value -> value < 0, Math::sqrt);
        addInexact(functions, "ln", value -> value <= 0, StrictMath::log);
        addInexact(functions, "log", value -> value <= 0, StrictMath::log10);
        addInexact(
                functions,
                "exp",
                value -> false,
                value -> Numbers.inRange(StrictMath.exp(value), Double.isInfinite(value), Double.isInfinite(value)));
        for (String name : List.of("^", "power")) {
            functions.add(name, DOUBLE, DOUBLE, DOUBLE, NumberFunctions::power);
            functions.refuse(name, List.of(DECIMAL, DECIMAL), onlyForDoubles(name));
        }
    }

    private static void addExact(Functions functions, String name, LongBinaryOperator operation) {
        functions.add(name, INTEGER, INTEGER, INTEGER, (one, other) -> {
            try {
                return operation.applyAsLong(one, other);
            } catch (ArithmeticException overflow) {
                throw Failures.outOfRange(INTEGER);
            }
        });
    }

    private static void addRounding(Functions functions, String name, RoundingMode mode, DoubleUnaryOperator ofDouble) {
        functions.add(name, DECIMAL, DECIMAL, value -> rounded(value, 0, mode));
        functions.add(name, DOUBLE, DOUBLE, ofDouble::applyAsDouble);
    }

    private static void addInexact(
            Functions functions, String name, DoublePredicate isRefused, DoubleUnaryOperator function) {
        functions.add(name, DOUBLE, DOUBLE, value -> {
            if (isRefused.test(value)) {
                throw Failures.wrongArgument(name, value == 0 ? "zero" : "a negative number");
            }
            return function.applyAsDouble(value);
        });
        functions.refuse(name, List.of(DECIMAL), onlyForDoubles(name));
    }

    private static String onlyForDoubles(String name) {
        return "gives %s a numeric value, but its result is not exact; cast that to double precision".formatted(name);
    }

    private static long negated(long value) {
        if (value == Long.MIN_VALUE) {
            throw Failures.outOfRange(INTEGER);
        }
        return -value;
    }

    private static long divisor(long value) {
        if (value == 0) {
            throw Failures.divisionByZero();
        }
        return value;
    }

    /** PostgreSQL guesses the size of the quotient from the first groups of four digits, and gives it 16 digits or more. */
    private static BigDecimal quotient(BigDecimal dividend, BigDecimal divisor) {
        divisor(divisor.signum());
        int weight = weightOf(dividend) - weightOf(divisor) - (firstGroupOf(dividend) <= firstGroupOf(divisor) ? 1 : 0);
        int scale = Math.max(MIN_QUOTIENT_DIGITS - weight * GROUP_DIGITS, Math.max(dividend.scale(), divisor.scale()));
        return Numbers.inRange(dividend.divide(divisor, Math.min(scale, MAX_QUOTIENT_SCALE), RoundingMode.HALF_UP));
    }

    private static int weightOf(BigDecimal value) {
        return value.signum() == 0 ? 0 : Math.floorDiv(value.precision() - value.scale() - 1, GROUP_DIGITS);
    }

    private static int firstGroupOf(BigDecimal value) {
        return value.abs().scaleByPowerOfTen(-weightOf(value) * GROUP_DIGITS).intValue();
    }

    private static BigDecimal remainder(BigDecimal dividend, BigDecimal divisor) {
        divisor(divisor.signum());
        return dividend.subtract(dividend.divide(divisor, 0, RoundingMode.DOWN).multiply(divisor));
    }

    private static BigDecimal rounded(BigDecimal value, long places, RoundingMode mode) {
        int scale = (int) Math.max(-Decimals.MAX_WHOLE_DIGITS - 1, Math.min(places, Decimals.MAX_SCALE));
        return Numbers.inRange(value.setScale(scale, mode));
    }

    private static boolean anyInfinite(double one, double other) {
        return Double.isInfinite(one) || Double.isInfinite(other);
    }

    private static double ratio(double dividend, double divisor) {
        if (divisor == 0 && !Double.isNaN(dividend)) {
            throw Failures.divisionByZero();
        }
        return Numbers.inRange(
                dividend / divisor, Double.isInfinite(dividend), dividend == 0 || Double.isInfinite(divisor));
    }

    private static double power(double base, double exponent) {
        if (base == 1 || (base == -1 && Double.isInfinite(exponent))) {
            return 1;
        }
        if (base == 0 && exponent < 0) {
            throw Failures.divisionByZero();
        }
        if (base < 0 && !Double.isNaN(exponent) && exponent != Math.floor(exponent)) {
            throw Failures.wrongArgument("power", "a negative number and an exponent that is not whole");
        }
        boolean isLimit = anyInfinite(base, exponent);
        return Numbers.inRange(StrictMath.pow(base, exponent), isLimit, isLimit || base == 0);
    }
}
