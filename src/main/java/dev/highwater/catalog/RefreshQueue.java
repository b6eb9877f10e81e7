package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What the catalog needs of the queue of refreshes. Each call joins the caller's transaction. */
public interface RefreshQueue {

    /** A definition that waits for its full refresh to commit. */
    record PendingEdit(UUID refreshId, TableDefinition definition) {

        /** Sending it again changes nothing. Any other edit has to wait, or this one would undo it. */
        UUID requireSameAs(TableDefinition next) {
            if (!StoredJson.write(definition).equals(StoredJson.write(next))) {
                throw new HighwaterException(
                        ErrorCode.EDIT_PENDING,
                        "Another edit waits for refresh %s. Let that end or cancel it, and send this one again"
                                .formatted(refreshId));
            }
            return refreshId;
        }
    }

    /**
     * The last time that a file failed a refresh.
     *
     * @param version the one that failed, if the error names it
     * @param appliedSince whether a later refresh has read the file, and succeeded
     */
    record FileFailure(@Nullable String version, boolean appliedSince) {}

    /** One refresh for new tables of one source. */
    UUID queueFirstLoad(List<LakeTable> tables, Caller caller);

    /** Queues a full refresh, whose commit brings the edit into force if there is one, unless it is a dry run. */
    UUID queueFull(LakeTable table, FullRefreshDefinition request, @Nullable TableDefinition edit, Caller caller);

    /** Takes what {@link SealedKeys} has made. */
    UUID queueErasure(LakeTable table, String sealedKeys, Caller caller);

    Optional<PendingEdit> pendingEdit(LakeTable table);

    /** The last of the refreshes that are queued or running to fill the table. */
    Optional<UUID> pendingLoad(LakeTable table);

    /** Of all sources, by the id of their table. */
    Map<Long, TableDefinition> pendingEdits();

    /** The latest refresh of the table in the history that failed on this file. */
    Optional<FileFailure> lastFailureOn(LakeTable table, String relativePath);
}
