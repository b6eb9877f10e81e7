package dev.highwater.store.copy;

import java.math.BigDecimal;
import java.util.stream.LongStream;

/**
 * Writes PostgreSQL's {@code numeric}: digits in base 10,000 with no zeros at either end, the weight of the first, the sign and
 * the scale, which is at least the column's.
 */
final class NumericEncoder {

    /** The room that a decimal of 18 digits takes at most, with its length. */
    static final int MAX_COMPACT_BYTES = 32;

    private static final int BASE = 10_000;
    private static final int NEGATIVE = 0x4000;
    private static final long[] POWERS_OF_TEN =
            LongStream.iterate(1, power -> power * 10).limit(19).toArray();

    /** Lowest first. */
    private int[] digits = new int[10];

    void write(long unscaled, int scale, int columnScale, CopyBuffer out) {
        long rest = Math.abs(unscaled);
        int count = 0;
        int inLowest = scale % 4;
        if (inLowest > 0) {
            // Dividing by a constant takes a fraction of the time.
            long higher = inLowest == 1 ? rest / 10 : inLowest == 2 ? rest / 100 : rest / 1000;
            digits[count++] = (int) ((rest - higher * POWERS_OF_TEN[inLowest]) * POWERS_OF_TEN[4 - inLowest]);
            rest = higher;
        }
        for (; rest > 0; rest /= BASE) {
            digits[count++] = (int) (rest % BASE);
        }
        put(count, scale, columnScale, unscaled < 0, out);
    }

    void write(BigDecimal value, int columnScale, CopyBuffer out) {
        int scale = Math.max(0, value.scale());
        String decimals =
                value.abs().setScale((scale + 3) / 4 * 4).unscaledValue().toString();
        int count = (decimals.length() + 3) / 4;
        if (count > digits.length) {
            digits = new int[count];
        }
        for (int place = 0, end = decimals.length(); place < count; place++, end -= 4) {
            digits[place] = Integer.parseInt(decimals, Math.max(0, end - 4), end, 10);
        }
        out.makeRoom(MAX_COMPACT_BYTES + 2 * count);
        put(count, scale, columnScale, value.signum() < 0, out);
    }

    private void put(int count, int scale, int columnScale, boolean negative, CopyBuffer out) {
        int lowest = 0;
        while (lowest < count && digits[lowest] == 0) {
            lowest++;
        }
        out.putInt(8 + 2 * (count - lowest));
        out.putShort(count - lowest);
        out.putShort(lowest == count ? 0 : count - (scale + 3) / 4 - 1);
        out.putShort(negative ? NEGATIVE : 0);
        out.putShort(Math.max(scale, columnScale));
        for (int place = count - 1; place >= lowest; place--) {
            out.putShort(digits[place]);
        }
    }
}
