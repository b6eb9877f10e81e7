package dev.highwater.store.copy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.codec.digest.MurmurHash3;

/**
 * The rows that a table has, by a hash of their bytes in binary COPY. A lane that has encoded the very same bytes <i>claims</i>
 * the row and need not stage it. Each row is claimed once at most, and one that is not claimed is compared by PostgreSQL. So it
 * does no harm where PostgreSQL spells a value otherwise than the encoder.
 *
 * <p>Of a hash with a random seed, 64 bits are compared, and others choose the place. Rows can be added from several threads,
 * and afterwards claimed from several.
 */
public final class KnownRows implements AutoCloseable {

    /** What a record must share with a row, beside its values. */
    public enum Match {
        /** Its file and line, unless both come from FullData, whose rows keep their origin when they move. */
        IN_PLACE,
        ANYWHERE,
        /** Nothing, but a row that is claimed from another file or line is noted as moved there. */
        MOVING
    }

    /** Is told of each row that has to be written or compared. */
    interface OpenRowSink {

        void unclaimed(RowAddress address);

        /** @param hasTwin whether the table or its files have another such row, which may be the one that belongs here */
        void moved(RowAddress address, int file, long line, boolean hasTwin);
    }

    /** The line, the file and the nanoseconds that end the bytes of a row, each after its length. */
    static final int ORIGIN_BYTES = 26;

    private static final int LINE_FROM_END = ORIGIN_BYTES - Integer.BYTES;
    private static final int FILE_FROM_END = LINE_FROM_END - Long.BYTES - Integer.BYTES;

    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle CELL = MethodHandles.arrayElementVarHandle(long[].class);

    // The cells of a slot. Only MOVING has the third.
    private static final int HASH = 0;
    private static final int STATE = 1;
    private static final int ORIGIN = 2;

    // The state is a packed address, and these.
    private static final long CLAIMED = 1L << RowAddress.BITS;
    private static final long MOVED = CLAIMED << 1;
    private static final long HAS_TWIN = CLAIMED << 2;

    private static final int SHARE_OF_HEAP = 6;
    private static final int KIB = 1024;
 private static final long MAX_KIB = 8 << 20;
    private static final Semaphore FREE_KIB =
            new Semaphore((int) Math.min(MAX_KIB, Runtime.getRuntime().maxMemory() / SHARE_OF_HEAP / KIB));

    private final Match match;
    private final int width;
    private final int slots;
    private final int kib;
    private final int seed = ThreadLocalRandom.current().nextInt();
    private final AtomicBoolean closed = new AtomicBoolean();
    private long[] cells;

    private KnownRows(Match match, int slots, int kib) {
        this.match = match;
        this.width = widthFor(match);
        this.slots = slots;
        this.kib = kib;
        this.cells = new long[slots * width];
    }

    /** Empty if so many rows do not fit into what is left of the heap's share, which all refreshes have between them. */
    public static Optional<KnownRows> withRoomFor(long rows, Match match) {
        long kib = kibFor(rows, match);
        if (kib > MAX_KIB || !FREE_KIB.tryAcquire((int) kib)) {
            return Optional.empty();
        }
        try {
            return Optional.of(new KnownRows(match, (int) slotsFor(rows), (int) kib));
        } catch (OutOfMemoryError noRoomInOnePiece) {
            FREE_KIB.release((int) kib);
            return Optional.empty();
        }
    }

    public static boolean hasRoomFor(long rows, Match match) {
        return kibFor(rows, match) <= FREE_KIB.availablePermits();
    }

    /** Takes the values and the origin of a row, and gives false if there is no room left for it. */
    boolean add(byte[] row, int from, int to, RowAddress address) {
        long[] hash = hash(row, from, to);
        long wanted = hash[0] | 1;
        int at = placeOf(hash[1]);
        int tried = 0;
        while (tried < slots) {
            long found = (long) CELL.compareAndExchange(cells, at + HASH, 0L, wanted);
            if (found == 0) {
                set(at, address.packed());
                if (match == Match.MOVING) {
                    cells[at + ORIGIN] = origin(row, to);
                }
                return true;
            }
            if (found == wanted) {
                // Equal rows would pile up in one place. So all but one lie anywhere, under an even hash that no record
                // has.
                set(at, HAS_TWIN);
                wanted = ThreadLocalRandom.current().nextLong() << 2 | 2;
                at = placeOf(ThreadLocalRandom.current().nextLong());
                tried = 0;
            } else {
                at = after(at);
                tried++;
            }
        }
        return false;
    }

    /** Whether the table has this row, and no other record has claimed it. */
    boolean claim(byte[] row, int from, int to) {
        long[] hash = hash(row, from, to);
        int at = placeOf(hash[1]);
        for (int tried = 0; tried < slots && cells[at + HASH] != 0; tried++, at = after(at)) {
            if (cells[at + HASH] == (hash[0] | 1)) {
                return match == Match.MOVING ? claimOrMove(at, row, to) : claim(at);
            }
        }
        return false;
    }

    /** Once all claims have been made. */
    public boolean isAnyClaimed() {
        return anyState(CLAIMED, CLAIMED);
    }

    /** Whether every row has been claimed where it is. */
    public boolean areAllInPlace() {
        return !anyState(CLAIMED, 0) && !anyState(MOVED, MOVED);
    }

    void forEachOpen(OpenRowSink sink) {
        for (int at = 0; at < cells.length; at += width) {
            long state = cells[at + STATE];
            if ((state & MOVED) != 0) {
                long origin = cells[at + ORIGIN];
 int file = (int) (origin >> Integer.SIZE);
 sink.moved(
                        RowAddress.unpack(state),
                        file, origin & Integer.MAX_VALUE,
                        (state & HAS_TWIN) != 0);
            } else if (cells[at + HASH] != 0 && (state & CLAIMED) == 0) {
                sink.unclaimed(RowAddress.unpack(state));
            }
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            cells = new long[0];
            FREE_KIB.release(kib);
        }
    }

    private boolean claimOrMove(int at, byte[] row, int to) {
        long origin = origin(row, to);
        if (origin == 0) {
            return false;
        }
        if (!claim(at)) {
            set(at, HAS_TWIN);
            return false;
        }
        if (origin != cells[at + ORIGIN]) {
            cells[at + ORIGIN] = origin;
            set(at, MOVED);
        }
        return true;
    }

    private boolean claim(int at) {
        return (set(at, CLAIMED) & CLAIMED) == 0;
    }

    /** Gives the state as it was. */
    private long set(int at, long bits) {
        return (long) CELL.getAndBitwiseOr(cells, at + STATE, bits);
    }

    private boolean anyState(long mask, long bits) {
        for (int at = 0; at < cells.length; at += width) {
            if (cells[at + HASH] != 0 && (cells[at + STATE] & mask) == bits) {
                return true;
            }
        }
        return false;
    }

    private long[] hash(byte[] row, int from, int to) {
        long line = line(row, to);
        int file = file(row, to);
        boolean anywhere = match != Match.IN_PLACE || (file < 0 && line >= 0);
        if (anywhere) {
            setOrigin(row, to, -1, 0);
        }
        long[] hash = MurmurHash3.hash128x64(row, from, to - from, seed);
        setOrigin(row, to, file, line);
        return hash;
    }

    private int placeOf(long hash) {
        return (int) (((hash >>> Integer.SIZE) * slots) >>> Integer.SIZE) * width;
    }

    private int after(int at) {
        return at + width == cells.length ? 0 : at + width;
    }

    /** File and line in one number, or 0 if the line is too great for that. No file has the id 0. */
    private static long origin(byte[] row, int to) {
        long line = line(row, to);
        return line < 0 || line > Integer.MAX_VALUE ? 0 : (long) file(row, to) << Integer.SIZE | line;
    }

    private static long line(byte[] row, int to) {
        return (long) LONG.get(row, to - LINE_FROM_END);
    }

    private static int file(byte[] row, int to) {
        return (int) INT.get(row, to - FILE_FROM_END);
    }

    private static void setOrigin(byte[] row, int to, int file, long line) {
        LONG.set(row, to - LINE_FROM_END, line);
        INT.set(row, to - FILE_FROM_END, file);
    }

    private static int widthFor(Match match) {
        return match == Match.MOVING ? 3 : 2;
    }

    private static long slotsFor(long rows) {
        return rows + rows / 3 + 1;
    }

    private static long kibFor(long rows, Match match) {
        return (slotsFor(rows) * widthFor(match) * Long.BYTES / KIB) + 1;
    }
}
