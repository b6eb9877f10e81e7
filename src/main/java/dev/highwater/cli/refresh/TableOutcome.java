package dev.highwater.cli.refresh;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a refresh has done with one table. */
public record TableOutcome(
        String name,
        String status,
        long filesRead,
        long filesWaiting,
        @Nullable Long filesBeforeCutoff,
        long inserted,
        long updated,
        long deleted,
        long badRowCount,
        @Nullable List<CheckResult> checks,
        @Nullable Findings verification,
        List<Notice> warnings,
        @Nullable Notice error) {

    /** How many upserts did not meet a check. */
    public record CheckResult(String name, long failed) {}

    /**
     * What a verify has found.
     *
     * @param history the keys whose row is not their open version; null without a history
     */
    public record Findings(
            long missing,
            long extra,
            long different,
            long unjudged,
            @Nullable Long history,
            List<String> sampleKeys) {

        boolean hasFaults() {
            return missing + extra + different > 0 || (history != null && history > 0);
        }
    }

    public boolean succeeded() {
        return status.equals("SUCCEEDED") && (verification == null || !verification.hasFaults());
    }
}
