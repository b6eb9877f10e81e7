package dev.highwater.refresh;

import dev.highwater.definition.TableDefinition;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A job that this instance has taken from the queue.
 *
 * @param tableId null if the table has been deleted
 * @param needsNoRun whether an earlier attempt has committed, or the job has been canceled
 */
record Claimed(
        long id,
        int attempt,
        UUID refreshId,
        String sourceName,
        Trigger trigger,
        RefreshRequest request,
        @Nullable Long tableId,
        String tableName,
        @Nullable TableDefinition edit,
        boolean needsNoRun) {

    String tag() {
        return id + "_" + attempt;
    }
}
