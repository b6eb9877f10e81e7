package dev.highwater.model;

import java.util.Comparator;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * A record that deletes every key whose deciding change ranks before it.
 *
 * @param order its {@link OrderKey} in hexadecimal, which sorts the same
 */
public record Truncate(String order, long line) {

    private static final Comparator<Truncate> WITHIN_FILE =
            Comparator.comparing(Truncate::order).thenComparingLong(Truncate::line);

    public static Truncate of(OrderKey order, long line) {
        return new Truncate(HexFormat.of().formatHex(order.buffer(), 0, order.length()), line);
    }

    /** Of two in one file, the one that leaves the other nothing to do. */
    public static @Nullable Truncate greater(@Nullable Truncate one, @Nullable Truncate other) {
        return one == null || (other != null && WITHIN_FILE.compare(other, one) > 0) ? other : one;
    }
}
