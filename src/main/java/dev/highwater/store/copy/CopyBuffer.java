package dev.highwater.store.copy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** A growing array of bytes in network order. A writer makes room first, so that each put is a bare store. */
final class CopyBuffer {

    private static final VarHandle SHORT = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

    private final int usualCapacity;
    private byte[] bytes;
    private int size;

    CopyBuffer(int usualCapacity) {
        this.usualCapacity = usualCapacity;
        this.bytes = new byte[usualCapacity];
    }

    void makeRoom(int more) {
        if (more > bytes.length - size) {
            bytes = Arrays.copyOf(bytes, size + more + usualCapacity);
        }
    }

    void putByte(int value) {
        bytes[size++] = (byte) value;
    }

    void putShort(int value) {
        SHORT.set(bytes, size, (short) value);
        size += Short.BYTES;
    }

    void putInt(int value) {
        INT.set(bytes, size, value);
        size += Integer.BYTES;
    }

    /** Over four bytes that have been put. */
    void setInt(int at, int value) {
        INT.set(bytes, at, value);
    }

    void putLong(long value) {
        LONG.set(bytes, size, value);
        size += Long.BYTES;
    }

    void putBytes(byte[] source, int offset, int length) {
        System.arraycopy(source, offset, bytes, size, length);
        size += length;
    }

    byte[] array() {
        return bytes;
    }

    int size() {
        return size;
    }

    /** Takes back what has been put after so many bytes. */
    void cutTo(int length) {
        size = length;
    }

    void clear() {
        size = 0;
        if (bytes.length > usualCapacity) {
            bytes = new byte[usualCapacity];
        }
    }
}
