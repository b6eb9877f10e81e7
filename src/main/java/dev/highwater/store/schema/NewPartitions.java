package dev.highwater.store.schema;

import dev.highwater.model.Limits;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** Gives a new table its time partitions one by one, while others copy into it. Thread-safe. */
public final class NewPartitions {

    private final LoadSession session;
    private final Target table;
    private final String tag;
    private final Limits limits;
    private final Set<Instant> starts = new HashSet<>();

    public NewPartitions(LoadSession session, Target table, String tag, Limits limits) {
        this.session = session;
        this.table = table;
        this.tag = tag;
        this.limits = limits;
    }

    /** Gives the starts of all that exist afterwards. */
    public synchronized Set<Instant> including(Instant start) {
        if (!starts.contains(start)) {
            Partitions.requireWithinLimit(starts.size() + 1, table.spec().layout(), limits);
            Partitions.add(session, table, tag, start);
            starts.add(start);
        }
        return Set.copyOf(starts);
    }
}
