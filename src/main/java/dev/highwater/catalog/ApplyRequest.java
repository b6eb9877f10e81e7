package dev.highwater.catalog;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Violations;
import dev.highwater.model.WireName;
import dev.highwater.web.LargeBody;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A source and its tables as they are to be. */
@LargeBody
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ApplyRequest(
        @Schema(description = "Left out, the source stays as it is.") @Nullable
        SourceDefinition source,

        @Nullable List<TableDefinition> tables,

        @Schema(description = "What becomes of the tables that are not listed; by default they are kept.") @Nullable
        OtherTables otherTables,

        @Schema(description = "Allows a full refresh of each table that needs one.") @Nullable
        FullRefreshDefinition fullRefresh,

        @Schema(description = "Refuses to replace a definition that exists.") @Nullable
        Boolean onlyNew,

        @Schema(description = "Answers with the plan, and changes nothing.") @Nullable
        Boolean dryRun) {

    public enum OtherTables implements WireName {
        KEEP,
        /** They are to go, but the request may not remove them. */
        REFUSE,
        REMOVE,
        /** With their rows. */
        DROP
    }

    OtherTables fateOfOthers() {
        return requireNonNullElse(otherTables, OtherTables.KEEP);
    }

    boolean onlyPlans() {
        return requireNonNullElse(dryRun, false);
    }

    boolean onlyCreates() {
        return requireNonNullElse(onlyNew, false);
    }

    void validate(Violations violations) {
        if (tables == null && fateOfOthers() != OtherTables.KEEP) {
            violations.add("tables", "is required unless otherTables is keep; an empty list means none");
        }
        if (fullRefresh != null) {
            Fields.instant(fullRefresh.processIncrementalFrom(), "fullRefresh.processIncrementalFrom", violations);
            Fields.absent(fullRefresh.onlyIfRequired(), "fullRefresh.onlyIfRequired", "always holds here", violations);
            refuseDryRun(fullRefresh, violations);
        }
    }

    /** The table's own, or else the request's, whose cutoff is only for the tables that can have one. */
    @Nullable
    FullRefreshDefinition refreshOf(TableDefinition valid) {
        if (valid.fullRefresh() != null || fullRefresh == null) {
            return valid.fullRefresh();
        }
        String cutoff = valid.spec().input().hasHours() ? fullRefresh.processIncrementalFrom() : null;
        return new FullRefreshDefinition(cutoff, fullRefresh.allow(), true, null);
    }

    static void refuseDryRun(FullRefreshDefinition refresh, Violations violations) {
        if (refresh.onlyCounts()) {
            violations.add("fullRefresh.dryRun", "is for the PUT of one table; dryRun at the top gives the plan");
        }
    }
}
