package dev.highwater.format.compression;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;

/**
 * Gives a stream's last byte in a read of its own. zstd-jni notices that a frame is cut off only if it has read since
 * the frame before that one ended; otherwise the text just ends early.
 */
final class LastByteApart extends PushbackInputStream {
    LastByteApart(InputStream bytes) {
        super(bytes);
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int read = super.read(target, offset, length);
        if (read > 1) {
            unread(target[offset + --read]);
        }
        return read;
    }
}
