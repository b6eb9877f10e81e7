package dev.highwater.refresh.queue;

import dev.highwater.definition.TableDefinition;
import dev.highwater.refresh.RefreshRequest;
import dev.highwater.refresh.Trigger;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A job that this instance has taken from the queue.
 *
 * @param tableId null if the table has been deleted
 * @param sealedKeys those that an erasure is to erase
 * @param needsNoRun whether an earlier attempt has committed, or the job has been canceled
 */
record Claimed(
        long id,
        int attempt,
        Attempts earlier,
        UUID refreshId,
        String sourceName,
        Trigger trigger,
        RefreshRequest request,
        @Nullable Long tableId,
        String tableName,
        @Nullable TableDefinition edit,
        @Nullable String sealedKeys,
        boolean needsNoRun) {

    static final String CONNECTION_PREFIX = "highwater ";

    String tag() {
        return id + "_" + attempt;
    }

    /** The {@code application_name} of this attempt's connections. */
    String connectionName() {
        return CONNECTION_PREFIX + tag();
    }

    /** Runs the work so that its log lines say whose they are. */
    void inLog(Runnable work) {
        LoadPool.logging(Map.of("refreshId", refreshId.toString(), "source", sourceName, "table", tableName), work);
    }

    @Override
    public String toString() {
        return "Refresh %s of %s.%s".formatted(refreshId, sourceName, tableName);
    }
}
