package dev.highwater.format.compression;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Reads all members of a gzip file or fails, where the JDK's stream may end early without a word. */
final class Gunzip extends GZIPInputStream {

    private static final int BUFFER_BYTES = 32 << 10;
    private static final int TRAILER_BYTES = 8;

    private final LongSupplier bytesRead;
    private long filledUpTo;

    /** {@code bytesRead} tells how much has been taken from the compressed stream. */
    Gunzip(InputStream compressed, LongSupplier bytesRead) throws IOException {
        super(
                new FilterInputStream(compressed) {
                    /** The JDK looks for another member only where bytes are said to be available. */
                    @Override
                    public int available() {
                        return 1;
                    }
                },
                BUFFER_BYTES);
        this.bytesRead = bytesRead;
    }

    @Override
    protected void fill() throws IOException {
        super.fill();
        filledUpTo = bytesRead.getAsLong();
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int read = super.read(target, offset, length);
        if (read < 0 && bytesRead.getAsLong() > filledUpTo - inf.getRemaining() + TRAILER_BYTES) {
            throw new ZipException("other bytes follow the last whole member");
        }
        return read;
    }
}
