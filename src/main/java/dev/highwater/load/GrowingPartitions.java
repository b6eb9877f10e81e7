package dev.highwater.load;

import java.time.Instant;
import java.util.Set;

/** The time partitions of a table that lanes copy straight into. Thread-safe. */
public interface GrowingPartitions {

    /** Makes the one that starts then, unless it exists, and gives the starts of all that exist. */
    Set<Instant> including(Instant start);
}
