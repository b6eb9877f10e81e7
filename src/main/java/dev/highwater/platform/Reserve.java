package dev.highwater.platform;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that does nothing but take up room. PostgreSQL stops when its write-ahead log finds none, and needs some to
 * recover, before it can drop what has filled the disk.
 */
record Reserve(Path file) {

    private static final Logger log = LoggerFactory.getLogger(Reserve.class);

    private static final int BLOCK_BYTES = 1 << 20;

    /** Three segments of the write-ahead log. */
    private static final long BYTES = 48L * BLOCK_BYTES;

    /** Random bytes, which no file system can compress. */
    void layInIfThereIsRoom() throws IOException {
        if (file.toFile().length() < BYTES && usableBytes() >= 2 * BYTES) {
            byte[] block = new byte[BLOCK_BYTES];
            try (OutputStream out = Files.newOutputStream(file)) {
                for (long written = 0; written < BYTES; written += BLOCK_BYTES) {
                    ThreadLocalRandom.current().nextBytes(block);
                    out.write(block);
                }
            }
        }
    }

    void giveUpIfTheDiskIsFull() throws IOException {
        if (usableBytes() < BYTES && Files.deleteIfExists(file)) {
            log.warn("The disk is full, so {} has been deleted to let the embedded database start", file);
        }
    }

    private long usableBytes() {
        return file.resolveSibling(".").toFile().getUsableSpace();
    }
}
