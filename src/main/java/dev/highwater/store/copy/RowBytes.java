package dev.highwater.store.copy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.commons.codec.digest.MurmurHash3;

/** Reads a row in binary COPY whose last three fields are its line, its file and its nanoseconds. Each method is given where it ends. */
final class RowBytes {

    /** Those three, each after its length. */
    static final int ORIGIN_BYTES = 26;

    /** In place of an origin that does not fit into one number. No file has the id 0. */
    static final long NO_ORIGIN = 0;

    private static final int LINE_FROM_END = ORIGIN_BYTES - Integer.BYTES;
    private static final int FILE_FROM_END = LINE_FROM_END - Long.BYTES - Integer.BYTES;
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private RowBytes() {}

    /** 128 bits. The row is changed meanwhile. */
    static long[] hash(byte[] row, int from, int to, KnownRows.Match match, int seed) {
        long line = line(row, to);
        int file = file(row, to);
        if (match != KnownRows.Match.IN_PLACE || (file < 0 && line >= 0)) {
            setOrigin(row, to, -1, 0);
        }
        long[] hash = MurmurHash3.hash128x64(row, from, to - from, seed);
        setOrigin(row, to, file, line);
        return hash;
    }

    /** The file and the line in one number. */
    static long origin(byte[] row, int to) {
        long line = line(row, to);
        return line < 0 || line > Integer.MAX_VALUE ? NO_ORIGIN : (long) file(row, to) << Integer.SIZE | line;
    }

    static int fileOf(long origin) {
        return (int) (origin >> Integer.SIZE);
    }

    static long lineOf(long origin) {
        return origin & Integer.MAX_VALUE;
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
}
