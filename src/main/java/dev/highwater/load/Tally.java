package dev.highwater.load;

import dev.highwater.model.CheckFailures;
import dev.highwater.model.TimeRange;
import dev.highwater.model.Truncate;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What came of reading some records.
 *
 * @param rows those that were not bad
 * @param retracted those among the rows that their file no longer gives
 * @param staged those that were written, and not passed over for a row that the table has
 * @param outOfScope those that the table takes, but the order's scope does not
 * @param range of the partition column, among the rows that the table takes
 * @param periods the starts of the time partitions that the staged rows need; empty with a key, where only winners count
 * @param latestSecond of the latest {@code lastUpdated} among the changes, in seconds since 1970
 * @param truncate the greatest among the records of one file
 */
public record Tally(
        long rows,
        long badRows,
        long retracted,
        long staged,
        long outOfScope,
        @Nullable TimeRange range,
        Set<Instant> periods,
        long latestSecond,
        @Nullable Truncate truncate,
        CheckFailures checkFailures) {

    public static final Tally NONE = new Tally(0, 0, 0, 0, 0, null, Set.of(), Long.MIN_VALUE, null, CheckFailures.NONE);

    public Tally plus(Tally other) {
        Set<Instant> both = periods;
        if (!periods.containsAll(other.periods)) {
            both = new HashSet<>(periods);
            both.addAll(other.periods);
        }
        return new Tally(
                rows + other.rows,
                badRows + other.badRows,
                retracted + other.retracted,
                staged + other.staged,
                outOfScope + other.outOfScope,
                TimeRange.spanning(range, other.range),
                both,
                Math.max(latestSecond, other.latestSecond),
                Truncate.greater(truncate, other.truncate),
                checkFailures.plus(other.checkFailures));
    }

    public long records() {
        return rows + badRows;
    }
}
