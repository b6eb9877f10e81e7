package dev.highwater.catalog;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Warning;
import dev.highwater.model.WireName;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Something that somebody has done to a source or a table.
 *
 * @param table null for the source itself
 * @param definition as it was taken, without secrets
 * @param warning the one that was dismissed
 * @param refreshId of the full refresh that an edit waited for; it came into force only if that succeeded
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Edit(
        @JsonIgnore long id,
        Instant editedAt,
        String editedBy,
        Action action,
        @Nullable String table,
        @Nullable JsonNode definition,
        @Nullable String relativePath,
        Warning.@Nullable Code warning,
        @Nullable UUID refreshId) {

    public enum Action implements WireName {
        CREATE,
        EDIT,
        DELETE,
        PAUSE,
        RESUME,
        SKIP_FILE,
        UNSKIP_FILE,
        DISMISS_WARNING,
        LIFT_ERASURE,
        LIFT_ALL_ERASURES
    }
}
