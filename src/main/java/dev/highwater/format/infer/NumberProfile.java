package dev.highwater.format.infer;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the numbers of a column have shown of their size and their digits. For one thread. */
public final class NumberProfile {

    /** Up to here a double holds every whole number. */
    private static final BigDecimal EXACT_IN_DOUBLE = BigDecimal.valueOf(1L << 53);

    private static final BigDecimal LEAST_LONG = BigDecimal.valueOf(Long.MIN_VALUE);
    private static final BigDecimal GREATEST_LONG = BigDecimal.valueOf(Long.MAX_VALUE);
    private static final int DIGITS_OF_ANY_DOUBLE = 15;

    private @Nullable BigDecimal least;
    private @Nullable BigDecimal greatest;
    private boolean hasFraction;
    private boolean exceedsDouble;
    private boolean mayBeRounded;

    static boolean isWhole(BigDecimal number) {
        return number.scale() <= 0 || number.stripTrailingZeros().scale() <= 0;
    }

    /** Whether a double would change one of them. */
    public boolean exceedsDouble() {
        return exceedsDouble;
    }

    /** Whether one is written like a float, and is so large that a float would have lost its last digits. */
    public boolean mayBeRounded() {
        return mayBeRounded;
    }

    public boolean hasFraction() {
        return hasFraction;
    }

    public boolean fitsLong() {
        return isWithin(LEAST_LONG, GREATEST_LONG);
    }

    /** @param plain whether it is written as nothing but digits */
    void add(BigDecimal number, boolean plain) {
        boolean isLarge = number.abs().compareTo(EXACT_IN_DOUBLE) > 0;
        hasFraction |= !isWhole(number);
        exceedsDouble |= plain ? isLarge : !survivesDouble(number);
        mayBeRounded |= !plain && isLarge;
        if (number.signum() != 0) {
            extendTo(number);
        }
    }

    void addAll(NumberProfile other) {
        hasFraction |= other.hasFraction;
        exceedsDouble |= other.exceedsDouble;
        mayBeRounded |= other.mayBeRounded;
        other.ends().forEach(this::extendTo);
    }

    /** The least and the greatest, if there are any. Zero does not count, since it often stands for no value. */
    List<BigDecimal> ends() {
        return least == null || greatest == null ? List.of() : List.of(least, greatest);
    }

    boolean isWithin(BigDecimal from, BigDecimal to) {
        return ends().stream().allMatch(end -> end.compareTo(from) >= 0 && end.compareTo(to) <= 0);
    }

    private void extendTo(BigDecimal number) {
        least = least == null ? number : least.min(number);
        greatest = greatest == null ? number : greatest.max(number);
    }

    /** Writers print a double with the fewest digits that tell it apart, or with a fixed number of them. */
    private static boolean survivesDouble(BigDecimal number) {
        if (number.precision() <= DIGITS_OF_ANY_DOUBLE) {
            return true;
        }
        double nearest = number.doubleValue();
        if (!Double.isFinite(nearest)) {
            return false;
        }
        MathContext digits = new MathContext(number.stripTrailingZeros().precision());
        return BigDecimal.valueOf(nearest).compareTo(number) == 0
                || new BigDecimal(nearest).round(digits).compareTo(number) == 0;
    }
}
