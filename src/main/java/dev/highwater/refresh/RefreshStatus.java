package dev.highwater.refresh;

import java.util.Set;

public enum RefreshStatus {
    /** Of a table or a source only: it has never had a refresh. */
    NOT_STARTED,
    QUEUED,
    REFRESHING,
    SUCCEEDED,
    FAILED,
    CANCELED;

    public boolean isActive() {
        return this == QUEUED || this == REFRESHING;
    }

    /** The status of a refresh whose tables have these. */
    static RefreshStatus ofRefresh(Set<RefreshStatus> tables) {
        if (tables.stream().anyMatch(RefreshStatus::isActive)) {
            return tables.equals(Set.of(QUEUED)) ? QUEUED : REFRESHING;
        }
        return tables.contains(FAILED) ? FAILED : tables.contains(CANCELED) ? CANCELED : SUCCEEDED;
    }
}
