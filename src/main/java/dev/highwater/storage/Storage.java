package dev.highwater.storage;

import java.nio.channels.SeekableByteChannel;
import java.util.Optional;

/**
 * A tree of files. Implementations are thread-safe. Paths are relative to the root, which is the empty path. Failures
 * are {@code HighwaterException}s: a listing is whole or it fails, and is never just shorter.
 */
public interface Storage extends Folders {

    /** The file as it is now; empty if it is gone. */
    Optional<Entry.File> stat(String path);

    /**
     * Opens the file for one thread, at position 0. The caller closes the channel, and asks {@link #stat} afterwards
     * whether it has read the version that was listed. If the file is gone, opening or the first read fails with
     * {@code FILE_CHANGED}.
     */
    SeekableByteChannel open(Entry.File file);

    /** Whether a read gives the listed version's bytes or fails with {@code FILE_CHANGED}, so that none need ask afterwards. */
    default boolean readsListedVersion() {
        return false;
    }
}
