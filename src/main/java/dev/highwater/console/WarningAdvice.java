package dev.highwater.console;

import dev.highwater.model.Warning;

/** What to do about a warning whose message does not say it all. */
final class WarningAdvice {

    private WarningAdvice() {}

    /** Empty for the others. */
    static String of(Warning.Code code) {
        return switch (code) {
            case VALUES_UNKNOWN ->
                "If an earlier file with these values is late, skipped or before the cutoff, bring it in. Otherwise have the producer send those rows again, as a new snapshot does. Look up a key to see which of its values are unknown.";
            case SNAPSHOT_MISSING -> "Put the files back, stop skipping them, or wait for the next snapshot.";
            case ICEBERG_HISTORY_GAP ->
                "The rows are right, and nothing needs mending. If snapshots expire before they are applied, keep them for longer or refresh more often.";
            default -> "";
        };
    }
}
