package dev.highwater.testing;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Gives the time of the versions that a refresh of a Delta or Iceberg table writes, from the time of that refresh. */
public final class CommitDating implements UnaryOperator<Instant> {

    private final Supplier<Instant> newestCommit;
    private Instant lastUsed = Instant.MIN;

    /** The newest commit is at {@link Instant#MIN} while there is none. */
    public CommitDating(Supplier<Instant> newestCommit) {
        this.newestCommit = newestCommit;
    }

    @Override
    public Instant apply(Instant refresh) {
        Instant commit = newestCommit.get();
        lastUsed = commit.isAfter(lastUsed)
                ? commit
                : Collections.max(List.of(refresh, lastUsed.plus(1, ChronoUnit.MICROS)));
        return lastUsed;
    }
}
