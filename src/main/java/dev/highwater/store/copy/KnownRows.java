package dev.highwater.store.copy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rows that a table has, by a hash of their bytes in binary COPY. A lane that has encoded the very same bytes <i>claims</i>
 * the row and need not stage it. Each row is claimed once at most, and one that is not claimed is compared by PostgreSQL. So it
 * does no harm where PostgreSQL spells a value otherwise than the encoder.
 *
 * <p>Of a hash with a random seed, 64 bits are compared, and others choose a place in the index. Rows can be added from
 * several threads, and afterwards claimed from several.
 */
public final class KnownRows implements AutoCloseable {

    /** What a record must share with a row, beside its values. */
    public enum Match {
        /** Its file and line, unless both come from FullData, whose rows keep their origin when they move. */
        IN_PLACE,
        /** Nothing. Equal rows are left open, so that the usual rule says which of them go. */
        ANYWHERE,
        /** Nothing, but a row that is claimed from another file or line is noted as moved there. */
        MOVING
    }

    /** Is told of each row that has to be written or compared. */
    interface OpenRowSink {

        void unclaimed(RowAddress address);

        /** A twin is another such row in the table or its files, which may be the one that belongs here. */
        void moved(RowAddress address, int file, long line, boolean hasTwin);
    }

    private static final VarHandle STATE = MethodHandles.arrayElementVarHandle(long[].class);
    private static final VarHandle PLACE = MethodHandles.arrayElementVarHandle(int[].class);

    // A row's state is its packed address, and these.
    private static final long CLAIMED = 1L << RowAddress.BITS;
    private static final long MOVED = CLAIMED << 1;
    private static final long HAS_TWIN = CLAIMED << 2;

    private static final int NONE = -1;
    private static final int PLACES_FOR_ROW = 2;
    private static final int SHARE_OF_HEAP = 6;
    private static final int KIB = 1024;
    private static final long MAX_KIB = 8 << 20;
    private static final Semaphore FREE_KIB =
            new Semaphore((int) Math.min(MAX_KIB, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / KIB));

    private final Match match;
    private final int seed = ThreadLocalRandom.current().nextInt();
    private final AtomicLong added = new AtomicLong();
    private int kib;

    // By the row's number, which follows the order of the table.
    private long[] hashes;
    private long[] states;
    private long[] origins;

    /** Open addressing, with one of any equal rows. */
    private int[] index;

    private KnownRows(Match match, int rows, int kib) {
        this.match = match;
        this.kib = kib;
        hashes = new long[rows];
        states = new long[rows];
        origins = new long[match == Match.MOVING ? rows : 0];
        index = new int[PLACES_FOR_ROW * rows + 1];
        Arrays.fill(index, NONE);
    }

    /** Empty if so many rows do not fit into what is left of the heap's share, which all refreshes have between them. */
    public static Optional<KnownRows> withRoomFor(long rows, Match match) {
        long kib = kibFor(rows, match);
        if (kib > MAX_KIB || !FREE_KIB.tryAcquire((int) kib)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new KnownRows(match, (int) rows, (int) kib));
        } catch (OutOfMemoryError noRoomInOnePiece) {
            FREE_KIB.release((int) kib);
            return Optional.empty();
        }
    }

    public static boolean hasRoomFor(long rows, Match match) {
        return kibFor(rows, match) <= FREE_KIB.availablePermits();
    }

    /** Whether just as many rows have been added as were announced. Only then may they be claimed. */
    public boolean isComplete() {
        return added.get() == hashes.length;
    }

    public boolean isAnyClaimed() {
        return Arrays.stream(states).anyMatch(state -> (state & CLAIMED) != 0);
    }

    /** Whether every row has been claimed where it is. */
    public boolean areAllInPlace() {
        return Arrays.stream(states).allMatch(state -> (state & (CLAIMED | MOVED)) == CLAIMED);
    }

    void forEachOpen(OpenRowSink sink) {
        for (int row = 0; row < states.length; row++) {
            long state = states[row];
            if ((state & CLAIMED) == 0) {
                sink.unclaimed(RowAddress.unpack(state));
            } else if ((state & MOVED) != 0) {
                sink.moved(
                        RowAddress.unpack(state),
                        RowBytes.fileOf(origins[row]),
                        RowBytes.lineOf(origins[row]),
                        (state & HAS_TWIN) != 0);
            }
        }
    }

    @Override
    public void close() {
        hashes = new long[0];
        states = hashes;
        origins = hashes;
        index = new int[0];
        FREE_KIB.release(kib);
        kib = 0;
    }

    /** Gives the state as it was. */
    private long mark(int row, long bits) {
        return (long) STATE.getAndBitwiseOr(states, row, bits);
    }

    private int placeOf(long[] hash) {
        return (int) (((hash[1] >>> Integer.SIZE) * index.length) >>> Integer.SIZE);
    }

    private int after(int place) {
        return place + 1 == index.length ? 0 : place + 1;
    }

    private static long kibFor(long rows, Match match) {
        return rows * ((match == Match.MOVING ? 3 : 2) * Long.BYTES + PLACES_FOR_ROW * Integer.BYTES) / KIB + 1;
    }

    /** Adds rows for one thread. They have arrived once it is closed. */
    final class Adder implements AutoCloseable {

        private static final int BATCH = 512;

        private final long[] newHashes = new long[BATCH];
        private final long[] newStates = new long[BATCH];
        private final long[] newOrigins = new long[BATCH];
        private final int[] places = new int[BATCH];
        private int count;

        /** Takes the values and the origin of a row. */
        void add(byte[] row, int from, int to, RowAddress address) {
            long[] hash = RowBytes.hash(row, from, to, match, seed);
            newHashes[count] = hash[0];
            newStates[count] = address.packed();
            newOrigins[count] = RowBytes.origin(row, to);
            places[count] = placeOf(hash);
            if (++count == BATCH) {
                flush();
            }
        }

        @Override
        public void close() {
            flush();
        }

        private void flush() {
            long first = added.getAndAdd(count);
            if (first + count <= hashes.length) {
                store((int) first);
            }
            count = 0;
        }

        private void store(int first) {
            System.arraycopy(newHashes, 0, hashes, first, count);
            System.arraycopy(newStates, 0, states, first, count);
            if (match == Match.MOVING) {
                System.arraycopy(newOrigins, 0, origins, first, count);
            }
            // Plain reads wait for memory side by side, and the exchanges that follow would each wait alone.
            for (int at = 0; at < count; at++) {
                int unused = (int) PLACE.getOpaque(index, places[at]);
            }
            for (int at = 0; at < count; at++) {
                enter(first + at, places[at]);
            }
        }

        private void enter(int row, int firstPlace) {
            for (int place = firstPlace; ; place = after(place)) {
                int other = (int) PLACE.compareAndExchange(index, place, NONE, row);
                if (other == NONE) {
                    return;
                }
                if (hashes[other] == hashes[row]) {
                    mark(other, HAS_TWIN);
                    mark(row, HAS_TWIN);
                    return;
                }
            }
        }
    }

    /** Claims rows for one thread. Records mostly come in the order of the table, so it seldom has to ask the index. */
    final class Claimer {

        private int expected;

        /** Whether the table has this row, and no other record has claimed it. */
        boolean claim(byte[] record, int from, int to) {
            long[] hash = RowBytes.hash(record, from, to, match, seed);
            long origin = RowBytes.origin(record, to);
            int row = expected < hashes.length && hashes[expected] == hash[0] ? expected : find(hash);
            if (row == NONE
                    || origin == RowBytes.NO_ORIGIN
                    || (match == Match.ANYWHERE && (states[row] & HAS_TWIN) != 0)) {
                return false;
            }
            expected = row + 1;
            if ((mark(row, CLAIMED) & CLAIMED) != 0) {
                mark(row, HAS_TWIN);
                return false;
            }
            if (match == Match.MOVING && origin != origins[row]) {
                origins[row] = origin;
                mark(row, MOVED);
            }
            return true;
        }

        private int find(long[] hash) {
            int place = placeOf(hash);
            while (index[place] != NONE && hashes[index[place]] != hash[0]) {
                place = after(place);
            }
            return index[place];
        }
    }
}
