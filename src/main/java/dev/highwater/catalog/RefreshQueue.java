package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.TableDefinition;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the catalog needs of the queue of refreshes. Each call joins the caller's transaction. */
public interface RefreshQueue {

    /** A definition that waits for its full refresh to commit. */
    record PendingEdit(UUID refreshId, TableDefinition definition) {}

    void queueFirstLoad(LakeTable table, Caller caller);

    /** Queues a full refresh, whose commit brings the edit into force if there is one, unless it is a dry run. */
    UUID queueFull(LakeTable table, FullRefreshDefinition request, @Nullable TableDefinition edit, Caller caller);

    Optional<PendingEdit> pendingEdit(LakeTable table);

    /** Whether the history has a refresh of the table that failed on this file. */
    boolean hasFailedOn(LakeTable table, String relativePath);
}
