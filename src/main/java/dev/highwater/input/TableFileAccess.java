package dev.highwater.input;

import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.Optional;

/** For a data file that a table format's metadata has listed, under a version that also changes with its deletes. */
public interface TableFileAccess extends FileAccess {

    /** The listed version stays the same when a damaged or lost file is put back. */
    @Override
    default Optional<Entry.File> stored(Storage storage, Entry.File listed) {
        return storage.stat(listed.path());
    }

    @Override
    default boolean isBytesAlone() {
        return false;
    }

    /** A committed file is never written again. */
    @Override
    default boolean hasChanged(Storage storage, Entry.File listed) {
        return false;
    }
}
