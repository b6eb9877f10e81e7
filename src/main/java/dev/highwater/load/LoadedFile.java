package dev.highwater.load;

import static java.util.Objects.requireNonNull;

import dev.highwater.input.PlannedFile;
import dev.highwater.model.Checksum;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TimeRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A file that was read to its end, in the version that was listed. */
public record LoadedFile(
        PlannedFile file,
        Tally tally,
        List<String> undeclaredColumns,
        List<String> ambiguousBinaries,
        @Nullable Checksum checksum) {

    /** Whether no refresh had read these bytes, not even in part. */
    public boolean isNews() {
        LedgerEntry applied = file.applied();
        return file.isNews() && (applied == null || checksum == null || !checksum.equals(applied.checksum()));
    }

    public LedgerEntry toEntry(@Nullable TimeRange range, boolean partial) {
        return toEntry(tally.rows(), range, partial);
    }

    /** Of a file that was read for no more than the rows by which it differs from its applied version. */
    public LedgerEntry toAmendedEntry() {
        LedgerEntry applied = requireNonNull(file.applied());
        long regained = tally.rows() - tally.retracted();
        return toEntry(
                applied.rowCount() + regained - tally.retracted(),
                TimeRange.spanning(tally.range(), applied.range()),
                false);
    }

    private LedgerEntry toEntry(long rows, @Nullable TimeRange range, boolean partial) {
        return new LedgerEntry(
                file.id(),
                file.path(),
                file.role(),
                file.listed().hour(),
                file.listed().version(),
                file.bytes(),
                checksum,
                rows,
                tally.badRows(),
                range,
                partial,
                false);
    }

    public LedgerEntry toEntry() {
        return toEntry(tally.range(), false);
    }
}
