package dev.highwater.cli.refresh;

import java.util.List;

/** A refresh as the service has last shown it. Statuses and modes are text, since the service may be newer. */
public record RefreshResult(
        String id,
        String source,
        String mode,
        boolean dryRun,
        String status,
        Headway progress,
        List<TableOutcome> tables) {

    /** The sums over its tables, and the phase of the running one that is furthest behind. */
    public record Headway(String phase, long filesDone, long filesTotal, long bytesDone, long bytesTotal) {}

    /** A verify that has found faults has not succeeded, although its status says so. */
    public boolean succeeded() {
        return status.equals("SUCCEEDED") && tables.stream().allMatch(TableOutcome::succeeded);
    }

    boolean hasEnded() {
        return !isActive(status);
    }

    static boolean isActive(String status) {
        return status.equals("QUEUED") || status.equals("REFRESHING");
    }
}
