package dev.highwater.format.parquet;

import dev.highwater.format.ReadingMemory;
import dev.highwater.model.ErrorCode;
import java.util.function.Supplier;

/**
 * Bounds the memory for one row group, or for reading a footer. A page is decompressed whole, and a row needs a page and
 * a dictionary of each of its columns at once, so large pages in many columns could otherwise exhaust the heap. Every
 * size that a file announces is taken from here before it is allocated.
 */
final class ParquetPageBudget implements AutoCloseable {

    private final ParquetBytes file;
    private final long limit;
    private final ReadingMemory.Claim claim;
    private long held;
    private boolean exhausted;
    private byte[] scratch = {};

    /** Takes the claim over, and closes it. */
    ParquetPageBudget(ParquetBytes file, long limit, ReadingMemory.Claim claim) {
        this.file = file;
        this.limit = limit;
        this.claim = claim;
    }

    /** Whether something has been refused. */
    boolean isExhausted() {
        return exhausted;
    }

    /** For work whose result holds on to nothing that it took. */
    <T> T briefly(Supplier<T> work) {
        long heldBefore = held;
        byte[] scratchBefore = scratch;
        T result = work.get();
        scratch = scratchBefore;
        release(held - heldBefore);
        return result;
    }

    /** Room for a page as it is stored, until any column reads its next one. */
    byte[] scratch(int size) {
        scratch = grow(scratch, size);
        return scratch;
    }

    /** The buffer, or an empty one in its place, with room for so many bytes and {@link ParquetRuns#PADDING}. */
    byte[] grow(byte[] buffer, int size) {
        long needed = (long) size + ParquetRuns.PADDING;
        if (needed <= buffer.length) {
            return buffer;
        }
        ParquetDamage.check(size >= 0, ParquetDamage.SHORT_PAGE);
        take(needed - buffer.length);
        ParquetDamage.check(needed < Integer.MAX_VALUE - Long.BYTES, "a page is larger than any can be");
        return new byte[(int) needed];
    }

    /** May wait for other readers. */
    void take(long bytes) {
        if (bytes > limit - held) {
            exhausted = true;
            throw file.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    ("reading it takes at least %d MB at once, and the limit is %d MB; unless it is damaged, write it"
                                    + " with smaller pages or row groups, or give the service a"
                                    + " larger heap")
                            .formatted((held >> 20) + (bytes >> 20), limit >> 20),
                    null);
        }
        held += bytes;
        claim.take(bytes);
    }

    void release(long bytes) {
        held -= bytes;
        claim.release(bytes);
    }

    @Override
    public void close() {
        claim.close();
    }
}
