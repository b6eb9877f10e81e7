package dev.highwater.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Searches ranges of bytes eight at a time. A search that finds nothing answers the end of its range. */
final class Bytes {

    private static final VarHandle WORDS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGH_BITS = 0x8080808080808080L;
    private static final long LINE_FEEDS = ONES * '\n';
    private static final long RETURNS = ONES * '\r';

    private Bytes() {}

    static int indexOf(byte[] bytes, int from, int to, byte wanted) {
        return indexOfEither(bytes, from, to, wanted, wanted);
    }

    static int indexOfEither(byte[] bytes, int from, int to, byte one, byte other) {
        long ones = ONES * (one & 0xFF);
        long others = ONES * (other & 0xFF);
        int at = from;
        for (; at < to && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long found = firstZero(word ^ ones) | firstZero(word ^ others);
            if (found != 0) {
                return Math.min(to, at + position(found));
            }
        }
        while (at < to && bytes[at] != one && bytes[at] != other) {
            at++;
        }
        return Math.min(to, at);
    }

    /** The first CR, LF or {@code wanted}. */
    static int indexOfLineEndOr(byte[] bytes, int from, int to, byte wanted) {
        long pattern = ONES * (wanted & 0xFF);
        int at = from;
        for (; at < to && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long found = firstZero(word ^ pattern) | firstZero(word ^ LINE_FEEDS) | firstZero(word ^ RETURNS);
            if (found != 0) {
                return Math.min(to, at + position(found));
            }
        }
        while (at < to && bytes[at] != wanted && !isLineEnd(bytes[at])) {
            at++;
        }
        return Math.min(to, at);
    }

    static int indexOfLineEnd(byte[] bytes, int from, int to) {
        return indexOfLineEndOr(bytes, from, to, (byte) '\n');
    }

    /** The first byte that is 0 or not ASCII. */
    static int indexOfUnusual(byte[] bytes, int from, int to) {
        int at = from;
        for (; at < to && at <= bytes.length - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long found = ((word - ONES) | word) & HIGH_BITS;
            if (found != 0) {
                return Math.min(to, at + position(found));
            }
        }
        while (at < to && bytes[at] > 0) {
            at++;
        }
        return Math.min(to, at);
    }

    /** Counts LF, CRLF and CR as one each. */
    static int countLineEnds(byte[] bytes, int from, int to) {
        int count = 0;
        int at = from;
        for (; at < to - Long.BYTES; at += Long.BYTES) {
            long word = word(bytes, at);
            long loneReturns = allZeros(word ^ RETURNS) & ~allZeros(word(bytes, at + 1) ^ LINE_FEEDS);
            count += Long.bitCount(allZeros(word ^ LINE_FEEDS) | loneReturns);
        }
        for (; at < to; at++) {
            if (isLineEnd(bytes[at]) && afterLineEnd(bytes, at, to) == at + 1) {
                count++;
            }
        }
        return count;
    }

    /** Where the next line starts, given where a line end does. */
    static int afterLineEnd(byte[] bytes, int at, int to) {
        return bytes[at] == '\r' && at + 1 < to && bytes[at + 1] == '\n' ? at + 2 : at + 1;
    }

    static boolean isLineEnd(byte value) {
        return value == '\n' || value == '\r';
    }

    static boolean isDigit(int value) {
        return value >= '0' && value <= '9';
    }

    /** Whether the range spells a word of lower-case ASCII letters, in any letter case. */
    static boolean spells(byte[] bytes, int from, int to, String word) {
        if (to - from != word.length()) {
            return false;
        }
        for (int at = from; at < to; at++) {
            if ((bytes[at] | 0x20) != word.charAt(at - from)) {
                return false;
            }
        }
        return true;
    }

    private static long word(byte[] bytes, int at) {
        return (long) WORDS.get(bytes, at);
    }

    /** Marks the first zero byte of the word; marks after it may be wrong. */
    private static long firstZero(long word) {
        return (word - ONES) & ~word & HIGH_BITS;
    }

    private static long allZeros(long word) {
        return ~(((word & ~HIGH_BITS) + ~HIGH_BITS) | word) & HIGH_BITS;
    }

    private static int position(long marks) {
        return Long.numberOfTrailingZeros(marks) >>> 3;
    }
}
