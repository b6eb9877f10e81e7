package dev.highwater.run;

import static java.util.Objects.requireNonNull;

import dev.highwater.input.LedgerDiff;
import dev.highwater.input.PlannedFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.Warning;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What becomes of FullData, or of a change log's initial files, once the table has been loaded. */
record InitialFiles(Run run, LedgerDiff diff) {

    /** Those that an incremental refresh reads: a change log's new ones, and those that a recompute has begun. */
    List<PlannedFile> toApply() {
        return isChangeLog()
                ? files().filter(file -> !file.isUnchanged() && !isRewritten(file))
                        .toList()
                : List.of();
    }

    /** Names one that waits for a full refresh. Those of a change log may expire like its other files. */
    Optional<Warning> changed() {
        if (!isChangeLog()) {
            return diff.changedFullData();
        }
        return files().filter(InitialFiles::isRewritten)
                .findFirst()
                .map(file -> Warning.about(
                        Warning.Code.FULL_DATA_CHANGED,
                        file.path(),
                        "this initial file is not what was loaded. Only a full refresh reads it again"));
    }

    /** Whether the initial records have been exported anew, which may take fewer files than before. */
    boolean areRenewed() {
        return files().anyMatch(PlannedFile::isNews);
    }

    /** A recompute leaves a rewritten one in the ledger as it was, so that the rest of it goes on waiting. */
    LedgerEntry afterRecompute(PlannedFile file, LedgerEntry read) {
        boolean waits = isChangeLog() && file.role() == FileRole.FULL && isRewritten(file);
        return waits ? requireNonNull(file.applied()).asPartial() : read;
    }

    private static boolean isRewritten(PlannedFile file) {
        return file.applied() != null && file.isNews();
    }

    private Stream<PlannedFile> files() {
        return diff.files().stream().filter(file -> file.role() == FileRole.FULL);
    }

    private boolean isChangeLog() {
        return run.declared().isChangeLog();
    }
}
