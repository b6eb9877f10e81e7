package dev.highwater.format.expression;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;

/** Spells a double as PostgreSQL does, with the fewest digits that lie nearer to it than to its neighbours. */
final class DoubleText {

    private static final int MIN_PLAIN_EXPONENT = -4;
    private static final int MAX_PLAIN_EXPONENT = 14;
    private static final BigDecimal HALF = new BigDecimal("0.5");

    private DoubleText() {}

    static String of(double value) {
        if (!Double.isFinite(value)) {
            return Double.toString(value);
        }
        String sign = Math.copySign(1, value) < 0 ? "-" : "";
        BigDecimal digits = shortest(Math.abs(value));
        int exponent = digits.precision() - digits.scale() - 1;
        return exponent >= MIN_PLAIN_EXPONENT && exponent <= MAX_PLAIN_EXPONENT
                ? sign + digits.toPlainString()
                : String.format(
                        Locale.ROOT,
                        "%s%se%+03d",
                        sign,
                        digits.movePointLeft(exponent).stripTrailingZeros().toPlainString(),
                        exponent);
    }

    private static BigDecimal shortest(double value) {
        BigDecimal exact = new BigDecimal(value);
        BigDecimal below = exact.add(new BigDecimal(Math.nextDown(value))).multiply(HALF);
        BigDecimal above = exact.add(new BigDecimal(Math.ulp(value)).multiply(HALF));
        for (int precision = 1; ; precision++) {
            // Above a power of two the neighbours are twice as far apart, so the digits may fit there alone.
            for (RoundingMode mode : List.of(RoundingMode.HALF_EVEN, RoundingMode.UP)) {
                BigDecimal digits = exact.round(new MathContext(precision, mode));
                if (digits.compareTo(below) > 0 && digits.compareTo(above) < 0) {
                    return digits.stripTrailingZeros();
                }
            }
        }
    }
}
