package dev.highwater.format.avro;

import dev.highwater.format.value.BadValue;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A place in an unpacked block. Values are read where they lie, and never beyond the block's end. A fault is a
 * {@link BadValue} that fails the file. For one thread.
 */
final class AvroBytes {

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    private final int maxDepth;
    private byte[] bytes = {};
    private int position;
    private int end;
    private int depth;

    AvroBytes(Limits limits) {
        maxDepth = limits.maxJsonDepth();
    }

    static BadValue damage(String finding) {
        return new BadValue(ErrorCode.BAD_FILE, "the Avro file is damaged: " + finding + "; write it again");
    }

    static BadValue tooDeep(String what, int limit) {
        return new BadValue(
                ErrorCode.LIMIT_EXCEEDED,
                "%s is nested over %d deep, the limit HIGHWATER_LIMITS_MAX_JSON_DEPTH".formatted(what, limit));
    }

    void wrap(byte[] block, int length) {
        bytes = block;
        end = length;
        moveTo(0);
    }

    byte[] bytes() {
        return bytes;
    }

    int position() {
        return position;
    }

    int remaining() {
        return end - position;
    }

    /** To the start of a value, from which depth is then counted. */
    void moveTo(int start) {
        position = start;
        depth = 0;
    }

    /** Into a record, an array or a map. The outermost is the row, which is no level of any value. */
    void enter() {
        if (depth++ > maxDepth) {
            throw tooDeep("a value", maxDepth);
        }
    }

    void leave() {
        depth--;
    }

    /** Seven bits in each byte, the lowest first, with the sign in the lowest bit. */
    long readLong() {
        long zigzag = 0;
        for (int shift = 0; shift < Long.SIZE && position < end; shift += 7) {
            byte next = bytes[position++];
            zigzag |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return (zigzag >>> 1) ^ -(zigzag & 1);
            }
        }
        throw position == end ? overrun() : damage("a number has too many bytes");
    }

    int readInt() {
        long value = readLong();
        if (value != (int) value) {
            throw damage("an int has over 32 bits");
        }
        return (int) value;
    }

    /** Of a union's branch, an enum's symbol or a boolean's value. */
    int readChoice(int choices) {
        long index = readLong();
        if (index < 0 || index >= choices) {
            throw damage("a value is none of those that its schema allows");
        }
        return (int) index;
    }

    int readBit() {
        int bit = bytes[take(1)];
        if (bit != 0 && bit != 1) {
            throw damage("a boolean is neither true nor false");
        }
        return bit;
    }

    float readFloat() {
        return Float.intBitsToFloat((int) INTS.get(bytes, take(Float.BYTES)));
    }

    double readDouble() {
        return Double.longBitsToDouble((long) LONGS.get(bytes, take(Double.BYTES)));
    }

    /** Of the string or the bytes that follow. */
    int readLength() {
        long length = readLong();
        if (length < 0 || length > end - position) {
            throw overrun();
        }
        return (int) length;
    }

    /** How many items of an array or a map follow before the next count; 0 at its end. */
    long readCount() {
        long count = readLong();
        if (count >= 0) {
            return count;
        }
        if (count == Long.MIN_VALUE) {
            throw overrun();
        }
        readLength(); // a negative count comes with the items' size
        return -count;
    }

    /** Moves past so many bytes, and answers where they start. */
    int take(int length) {
        if (length > end - position) {
            throw overrun();
        }
        position += length;
        return position - length;
    }

    private static BadValue overrun() {
        return damage("a record runs past the end of its block");
    }
}
