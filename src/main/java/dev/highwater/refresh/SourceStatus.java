package dev.highwater.refresh;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.table.Failure;
import dev.highwater.table.Warning;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What a front end polls. */
record SourceStatus(RefreshStatus status, @Nullable Instant nextRefreshAt, List<TableStatus> tables) {

    /**
     * A table's state beside its refreshes.
     *
     * @param editPending whether an edit waits for its full refresh
     * @param warnings those of its last refresh that succeeded
     * @param error that of its last refresh that ended, also while the next one runs
     */
    record TableStatus(
            String name,
            RefreshStatus status,
            @Nullable UUID currentRefreshId,
            boolean editPending,
            long rowCount,
            @Nullable Instant processedUntil,
            @Nullable Instant latestDataHour,
            @Nullable Instant processIncrementalFrom,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long deltaVersion,

            @Nullable Instant lastSucceededAt,
            List<Warning> warnings,
            @Nullable Failure error) {}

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
