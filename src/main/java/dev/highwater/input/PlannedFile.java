package dev.highwater.input;

import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import org.jspecify.annotations.Nullable;

/**
 * A listed file beside its ledger entry, if it has one.
 *
 * @param id as in {@link LedgerEntry#id}; the ids of new files rise with their rank
 * @param rank its place in the listing, by which ties are settled
 */
public record PlannedFile(
        LakeFile listed, int id, int rank, @Nullable LedgerEntry applied) {

    public String path() {
        return listed.path();
    }

    public FileRole role() {
        return listed.role();
    }

    public long bytes() {
        return listed.file().size();
    }

    /** Whether the table reflects this very version, whole. */
    public boolean isUnchanged() {
        return applied != null && !applied.partial() && applied.version().equals(listed.version());
    }

    /** Whether no refresh has read this version, not even in part. */
    public boolean isNews() {
        return applied == null || !applied.version().equals(listed.version());
    }

    /** Whether only its checksum can tell if it is what was applied. */
    public boolean mayBeTouched() {
        return applied != null && applied.checksum() != null && applied.bytes() == bytes() && isNews();
    }

    PlannedFile withApplied(@Nullable LedgerEntry other) {
        return new PlannedFile(listed, id, rank, other);
    }

    boolean isRewritten() {
        return applied != null && !isUnchanged();
    }
}
