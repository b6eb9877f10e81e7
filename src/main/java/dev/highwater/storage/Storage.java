package dev.highwater.storage;

import java.nio.channels.SeekableByteChannel;
import java.util.List;
import java.util.Optional;

/**
 * A tree of files. Implementations are thread-safe. Paths are relative to the root, which is the empty path. Failures
 * are {@code HighwaterException}s: a listing is whole or it fails, and is never just shorter.
 */
public interface Storage {

    /** What lies directly in the folder, hidden entries too, ordered by name; empty if there is no such folder. */
    Optional<List<Entry>> list(String folder);

    /** The file as it is now; empty if it is gone. */
    Optional<Entry.File> stat(String path);

    /**
     * Opens the file for one thread, at position 0. The caller closes the channel, and asks {@link #stat} afterwards
     * whether it has read the version that was listed. Fails with {@code FILE_CHANGED} if the file is gone.
     */
    SeekableByteChannel open(Entry.File file);
}
