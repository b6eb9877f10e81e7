package dev.highwater.format;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Keeps all readers together within the heap. Whatever a file can make large is claimed before it is allocated, from a
 * pool. Readers that each hold some of the pool could wait for each other for ever. So one of those that find it empty
 * gets the <i>reserve</i>: it goes on up to the limit of a single reader, and never waits again. Thread-safe.
 */
public final class ReadingMemory {

    /** The rest is for the reserves, for the copies of large values on their way to PostgreSQL, and for the service. */
    private static final int POOLS_IN_HEAP = 6;

    private static final int READERS_IN_HEAP = 4;

    /** A claim takes the lock once for each of these. */
    private static final long STEP_BYTES = 1 << 20;

    public static final ReadingMemory HEAP =
            new ReadingMemory(Runtime.getRuntime().maxMemory() / POOLS_IN_HEAP, Duration.ofMinutes(10));

    private final Duration patience;
    /** In both lines the first holds the reserve, or is about to. */
    private final Deque<Claim> readers = new ArrayDeque<>();

    private final Deque<Claim> surveys = new ArrayDeque<>();
    private long free;

    /** @param patience how long a claim waits while no other ends */
    ReadingMemory(long poolBytes, Duration patience) {
        this.free = poolBytes;
        this.patience = patience;
    }

    /** The most that one reader of pages or blocks may hold. */
    public static long limitOfReader(Limits limits) {
        return Math.max(2L * limits.maxRecordBytes(), Runtime.getRuntime().maxMemory() / READERS_IN_HEAP);
    }

    /** A thread holds one at a time. */
    public Claim claim() {
        return new Claim(readers);
    }

    /** For a second pass through a file, which has a reserve of its own since the holder of the other may wait for it. */
    public Claim claimForSurvey() {
        return new Claim(surveys);
    }

    /** Such a thread must not wait for anything that other readers hold. */
    public synchronized boolean isReservedByThisThread() {
        Claim first = readers.peekFirst();
        return first != null && Thread.currentThread().equals(first.reservedBy);
    }

    private synchronized void grant(Claim claim) {
        long wanted = Math.max(STEP_BYTES, claim.used - claim.granted);
        claim.line.addLast(claim);
        try {
            while (wanted > free && !claim.equals(claim.line.peekFirst())) {
                awaitChange();
            }
            if (wanted <= free) {
                free -= wanted;
                claim.granted += wanted;
            } else {
                claim.reservedBy = Thread.currentThread();
                returnToPool(claim);
            }
        } finally {
            if (claim.reservedBy == null) {
                boolean wasFirst = claim.equals(claim.line.peekFirst());
                claim.line.remove(claim);
                if (wasFirst) {
                    notifyAll();
                }
            }
        }
    }

    private synchronized void end(Claim claim) {
        claim.line.remove(claim);
        claim.reservedBy = null;
        returnToPool(claim);
    }

    private void returnToPool(Claim claim) {
        free += claim.granted;
        claim.granted = 0;
        notifyAll();
    }

    private void awaitChange() {
        long start = System.nanoTime();
        try {
            TimeUnit.NANOSECONDS.timedWait(this, patience.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        if (System.nanoTime() - start >= patience.toNanos()) {
            throw new HighwaterException(
                    ErrorCode.SERVICE_BUSY,
                    "The memory for reading files is held by other refreshes. Try again, or give the service a larger heap");
        }
    }

    /** The memory of one reader, which keeps to its own limit. For one thread at a time. */
    public final class Claim implements AutoCloseable {

        private final Deque<Claim> line;
        private long used;
        private long granted;
        private @Nullable Thread reservedBy;

        private Claim(Deque<Claim> line) {
            this.line = line;
        }

        /** May wait for other readers. */
        public void take(long bytes) {
            used += bytes;
            if (used > granted && reservedBy == null) {
                grant(this);
            }
        }

        /** The bytes stay with this claim, for what it takes next. */
        public void release(long bytes) {
            used -= bytes;
        }

        @Override
        public void close() {
            end(this);
        }
    }
}
