package dev.highwater.run;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.model.CheckCount;
import dev.highwater.model.Warning;
import dev.highwater.store.diff.Effect;
import dev.highwater.store.diff.Verification;
import dev.highwater.store.erase.Erasure;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a table's refresh has committed, or as a dry run would have. It is stored as JSON in the history.
 *
 * @param processIncrementalFrom the cutoff that took effect; like {@code filesBeforeCutoff}, for a full refresh only
 * @param filesWaiting how many lay in hours that had not ended, or were not ready; null in what an earlier release has stored
 * @param deltaVersion the version of the Delta table that all rows now reflect
 * @param icebergSnapshot the same of an Iceberg table
 * @param commit the newest of the table's change feed; null without a feed, and for a dry run or a verify
 */
public record Outcome(
        @Nullable Instant processedUntil,
        int filesRead,
        long rowsRead,
        long badRowCount,
        List<CheckCount> checks,
        Effect effect,
        @Nullable Instant processIncrementalFrom,
        @Nullable Integer filesBeforeCutoff,
        @Nullable Integer filesWaiting,
        List<Warning> warnings,
        @Nullable Long deltaVersion,
        @Nullable String icebergSnapshot,
        @Nullable Long commit,
        @Nullable Verification verification,
        @Nullable Erasure erasure) {

    public static final Outcome NONE =
            new Outcome(null, 0, 0, 0, List.of(), Effect.NONE, null, null, 0, List.of(), null, null, null, null, null);

    /** What an earlier release has stored has no checks. */
    public Outcome {
        checks = requireNonNullElse(checks, List.of());
    }

    /** As it is kept after an erasure: without what may quote a row. */
    public Outcome redacted() {
        return new Outcome(
                processedUntil,
                filesRead,
                rowsRead,
                badRowCount,
                checks,
                effect,
                processIncrementalFrom,
                filesBeforeCutoff,
                filesWaiting,
                warnings.stream().map(Warning::redacted).toList(),
                deltaVersion,
                icebergSnapshot,
                commit,
                verification == null ? null : verification.withoutValues(),
                erasure);
    }
}
