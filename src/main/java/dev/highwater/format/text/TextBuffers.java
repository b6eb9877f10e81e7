package dev.highwater.format.text;

import dev.highwater.format.ReadingMemory;
import java.util.Arrays;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;

/**
 * The buffers of one file. Those of the usual size are used again. Those for longer records are claimed from the
 * {@link ReadingMemory}. Thread-safe.
 */
public final class TextBuffers implements AutoCloseable {

    /** A record is held as text, unescaped, and on its way to PostgreSQL. */
    private static final long COPIES_OF_RECORD = 3;

    private final int usualBytes;
    private final Supplier<ReadingMemory.Claim> claims;
    /** Never more than there have been parts in progress at once. */
    private final Queue<byte[]> free = new ConcurrentLinkedQueue<>();

    @SuppressWarnings("ArrayAsKeyOfSetOrMap") // by identity
    private final Map<byte[], ReadingMemory.Claim> huge = new ConcurrentHashMap<>();

    /** A file may be closed while another thread waits for memory, which must not be lost. */
    private volatile boolean closed;

    public TextBuffers(int usualBytes, Supplier<ReadingMemory.Claim> claims) {
        this.usualBytes = usualBytes;
        this.claims = claims;
    }

    public int usualBytes() {
        return usualBytes;
    }

    public byte[] take() {
        byte[] buffer = free.poll();
        return buffer == null ? new byte[usualBytes] : buffer;
    }

    /** A longer copy, which replaces the buffer. May wait for memory. */
    public byte[] grow(byte[] buffer, int length) {
        if (length <= usualBytes) {
            return Arrays.copyOf(buffer, length);
        }
        ReadingMemory.Claim earlier = huge.remove(buffer);
        ReadingMemory.Claim claim = earlier == null ? claims.get() : earlier;
        byte[] grown = buffer;
        try {
            claim.take(COPIES_OF_RECORD * (length - (earlier == null ? 0 : buffer.length)));
            grown = Arrays.copyOf(buffer, length);
            return grown;
        } finally {
            huge.put(grown, claim);
            if (closed) {
                close();
            }
        }
    }

    public void giveBack(byte[] buffer) {
        ReadingMemory.Claim claim = huge.remove(buffer);
        if (claim != null) {
            claim.close();
        } else if (buffer.length == usualBytes) {
            free.add(buffer);
        }
    }

    @Override
    public void close() {
        closed = true;
        huge.keySet().forEach(this::giveBack);
        free.clear();
    }
}
