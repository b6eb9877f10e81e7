package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Violations;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Whether the net effect of each commit is kept in a table of its own, and for how long. */
@JsonInclude(JsonInclude.Include.NON_NULL)
@Schema(requiredProperties = "enabled")
public record ChangeFeedDefinition(
        @Nullable Boolean enabled, @Nullable String retention) {
    public static final String DEFAULT_RETENTION = "P30D";
    private static final Duration MAX_RETENTION = Duration.ofDays(36_500);

    /** The retention, or null if the feed is off. */
    @Nullable
    Duration resolve(Violations violations) {
        Duration kept = Fields.duration(
                retention == null ? DEFAULT_RETENTION : retention, MAX_RETENTION, "changeFeed.retention", violations);
        return Fields.required(enabled, false, "changeFeed.enabled", violations) ? kept : null;
    }
}
