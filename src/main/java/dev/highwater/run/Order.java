package dev.highwater.run;

import dev.highwater.table.Guard;
import dev.highwater.table.Scope;
import dev.highwater.table.TableSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a refresh is asked to do to a table. */
public sealed interface Order {

    /** The guards that the request has lifted. */
    default Set<Guard> allowed() {
        return Set.of();
    }

    /**
     * Applies what is new.
     *
     * @param lookback how far before {@code processedUntil} to look for late files; null to look at every hour
     */
    record Incremental(@Nullable Duration lookback) implements Order {}

    /**
     * Derives the whole table again.
     *
     * @param cutoff null keeps the stored one
     * @param edit a definition that is to come into force with it
     */
    record Full(
            @Nullable Instant cutoff,
            Set<Guard> allowed,
            @Nullable TableSpec edit) implements Order {}

    record Recompute(Scope scope, Set<Guard> allowed) implements Order {}

    /** Counts how the table differs from what its applied files give. */
    record Verify() implements Order {}
}
