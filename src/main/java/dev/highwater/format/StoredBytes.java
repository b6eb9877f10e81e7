package dev.highwater.format;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;

/**
 * A file's bytes as they are stored, counted. A failure of the storage is never an {@link IOException}, so that the
 * streams on top of this one cannot take it for damage, or for the end.
 */
public final class StoredBytes extends InputStream {

    /** A channel reads through a native buffer of the size asked for, which its thread then keeps. */
    private static final int MAX_READ_BYTES = 256 << 10;

    private final String path;
    private final SeekableByteChannel channel;
    private long count;

    public StoredBytes(ReadRequest request) {
        this(request.storage(), request.file());
    }

    public StoredBytes(Storage storage, Entry.File file) {
        path = file.path();
        channel = storage.open(file);
    }

    public long count() {
        return count;
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        try {
            int read = channel.read(ByteBuffer.wrap(target, offset, Math.min(length, MAX_READ_BYTES)));
            count += Math.max(0, read);
            return read;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private HighwaterException failure(IOException e) {
        return ErrorCode.STORAGE_ERROR.inFile(path, "it cannot be read: " + e, e);
    }
}
