package dev.highwater.format;

import java.math.BigDecimal;
import java.util.concurrent.TimeUnit;

/** What an integer counts that a table's schema calls an interval. */
public enum DurationUnit {
    MONTHS,
    MICROSECONDS;

    private static final long MICROS_PER_DAY = TimeUnit.DAYS.toMicros(1);
    private static final int MICRO_DIGITS = 6;

    /** In ISO 8601, with a sign on each part, which PostgreSQL can cast to {@code interval}. */
    public String spell(long count) {
        if (this == MONTHS) {
            return "P" + count + "M";
        }
        BigDecimal seconds = BigDecimal.valueOf(count % MICROS_PER_DAY, MICRO_DIGITS);
        return "P" + count / MICROS_PER_DAY + "DT"
                + seconds.stripTrailingZeros().toPlainString() + "S";
    }
}
