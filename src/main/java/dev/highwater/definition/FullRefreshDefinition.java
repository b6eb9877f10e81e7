package dev.highwater.definition;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.model.Guard;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks for a one-time full refresh together with an edit. It is never stored with the table. */
public record FullRefreshDefinition(
        @Nullable String processIncrementalFrom,
        @Nullable List<Guard> allow,
        @Nullable Boolean onlyIfRequired,
        @Nullable Boolean dryRun) {

    public static final String NO_CUTOFF =
            "is for hourly input, Synapse Link, or a change log whose pattern binds a date";

    public void validate(TableSpec table, Violations violations) {
        String field = "fullRefresh.processIncrementalFrom";
        Fields.instant(processIncrementalFrom, field, violations);
        if (!table.input().hasHours() && !table.input().equals(InputDefinition.UNKNOWN)) {
            Fields.absent(processIncrementalFrom, field, NO_CUTOFF, violations);
        }
    }

    @JsonIgnore
    public boolean isConditional() {
        return requireNonNullElse(onlyIfRequired, false);
    }

    public boolean allows(Guard guard) {
        return Fields.elements(allow).contains(guard);
    }

    /** The same, whether or not an edit requires it. */
    public FullRefreshDefinition unconditional() {
        return new FullRefreshDefinition(processIncrementalFrom, allow, null, dryRun);
    }

    public boolean onlyCounts() {
        return requireNonNullElse(dryRun, false);
    }
}
