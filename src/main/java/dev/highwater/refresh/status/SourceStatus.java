package dev.highwater.refresh.status;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.model.Failure;
import dev.highwater.model.TargetName;
import dev.highwater.model.Warning;
import dev.highwater.refresh.RefreshStatus;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a front end polls. */
public record SourceStatus(RefreshStatus status, @Nullable Instant nextRefreshAt, List<TableStatus> tables) {

    /**
     * A table's state beside its refreshes.
     *
     * @param target where it lies in PostgreSQL, always with its schema
     * @param lastRefreshId of its last refresh that ended
     * @param editPending whether an edit waits for its full refresh
     * @param keysInDoubt how many keys cannot be derived again for want of files
     * @param filesWaiting how many files its last refresh that succeeded left for later, as not ready or in an open hour
     * @param commit the newest of its change feed; null without a feed, and until a refresh has started it
     * @param lastFileAt when a file last came that had not been seen before
     * @param warnings what is wrong with it, and what its last refresh that succeeded had to say
     * @param error that of its last refresh that ended, also while the next one runs
     */
    public record TableStatus(
            String name,
            TargetName target,
            RefreshStatus status,
            @Nullable UUID currentRefreshId,
            @Nullable UUID lastRefreshId,
            boolean paused,
            boolean editPending,
            long rowCount,
            long keysInDoubt,
            int filesWaiting,
            @Nullable Instant processedUntil,
            @Nullable Instant latestDataHour,
            @Nullable Instant processIncrementalFrom,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long deltaVersion,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String icebergSnapshot,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long commit,

            @Nullable Instant lastSucceededAt,
            @Nullable Instant lastFileAt,
            List<Warning> warnings,
            @Nullable Failure error) {

        public boolean stale() {
            return warns(Warning.Code.SOURCE_STALE);
        }

        public boolean warns(Warning.Code code) {
            return warnings.stream().anyMatch(warning -> warning.code() == code);
        }

        public TableStatus shownTo(Caller caller) {
            if (caller.may(Permission.DATA)) {
                return this;
            }
            return new TableStatus(
                    name,
                    target,
                    status,
                    currentRefreshId,
                    lastRefreshId,
                    paused,
                    editPending,
                    rowCount,
                    keysInDoubt,
                    filesWaiting,
                    processedUntil,
                    latestDataHour,
                    processIncrementalFrom,
                    deltaVersion,
                    icebergSnapshot,
                    commit,
                    lastSucceededAt,
                    lastFileAt,
                    warnings.stream().map(Warning::withoutValues).toList(),
                    error == null ? null : error.withoutValues());
        }
    }

    public SourceStatus shownTo(Caller caller) {
        return new SourceStatus(
                status,
                nextRefreshAt,
                tables.stream().map(table -> table.shownTo(caller)).toList());
    }

    static SourceStatus of(@Nullable Instant nextRefreshAt, List<TableStatus> tables) {
        RefreshStatus status = RefreshStatus.NOT_STARTED;
        if (tables.stream().anyMatch(table -> table.status().isActive())) {
            status = RefreshStatus.REFRESHING;
        } else if (tables.stream().anyMatch(table -> table.status() == RefreshStatus.FAILED)) {
            status = RefreshStatus.FAILED;
        } else if (tables.stream().anyMatch(table -> table.lastSucceededAt() != null)) {
            status = RefreshStatus.SUCCEEDED;
        }
        return new SourceStatus(status, nextRefreshAt, tables);
    }
}
