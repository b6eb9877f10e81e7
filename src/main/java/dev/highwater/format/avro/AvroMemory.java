package dev.highwater.format.avro;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.ReadingMemory;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;

/** Bounds the memory for one part of a file. Every size that a file announces is taken from here before it is allocated. */
final class AvroMemory implements AutoCloseable {

    /** So much goes unclaimed, which is all that the parts of most files need. */
    private static final int USUAL_BYTES = 2 << 20;

    /** A writer ends a block only after the record that fills it. */
    private static final int BYTES_BEFORE_RECORD = 1 << 20;

    private final ReadRequest request;
    private final ReadingMemory.Claim claim;
    private final long limit;
    private long held;

    /** Takes the claim over, and closes it. */
    AvroMemory(ReadRequest request, ReadingMemory.Claim claim) {
        this.request = request;
        this.claim = claim;
        limit = ReadingMemory.limitOfReader(request.limits());
    }

    /** As it is stored, and unpacked. */
    int maxBlockBytes() {
        long record = Math.max(Limits.DEFAULT.maxRecordBytes(), request.limits().maxRecordBytes());
        return (int) Math.min(Integer.MAX_VALUE - Long.BYTES, record + BYTES_BEFORE_RECORD);
    }

    void requireBlockSize(long bytes) {
        if (bytes > maxBlockBytes()) {
            throw exceeded(("a block has over %d MB; unless it is damaged, write it with smaller blocks, or raise"
                            + " HIGHWATER_LIMITS_MAX_RECORD_BYTES")
                    .formatted(maxBlockBytes() >> 20));
        }
    }

    /** May wait for other readers. */
    void take(long bytes) {
        if (bytes > limit - held) {
            throw exceeded(
                    ("reading it takes at least %d MB at once, and the limit is %d MB; unless it is damaged, write it"
                                    + " with smaller blocks, or give the service a larger heap")
                            .formatted((held + bytes) >> 20, limit >> 20));
        }
        long claimed = Math.max(held, USUAL_BYTES);
        held += bytes;
        if (held > claimed) {
            claim.take(held - claimed);
        }
    }

    @Override
    public void close() {
        claim.close();
    }

    private HighwaterException exceeded(String reason) {
        return ErrorCode.LIMIT_EXCEEDED.inFile(request.file().path(), reason, null);
    }
}
