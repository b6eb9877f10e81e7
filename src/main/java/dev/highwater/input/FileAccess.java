package dev.highwater.input;

import dev.highwater.format.Formats;
import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.model.Limits;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.Optional;

/** The way to a listed file's rows. A table format has its own, a record with all that its metadata says of the file. */
public interface FileAccess {

    OpenFile open(ReadRequest request);

    /** The file as the storage has it, if it does. */
    Optional<Entry.File> stored(Storage storage, Entry.File listed);

    /** What the ledger knows the file by. It differs whenever the file's rows may. */
    default String version(Entry.File listed) {
        return listed.version();
    }

    /** Of the metadata that its bytes are read by, and 0 for none. It goes into the file's checksum. */
    default long digest(Storage storage, Entry.File listed, Limits limits) {
        return 0;
    }

    /** Whether the same bytes with the same {@link #digest} give the same rows, whatever the file's version. */
    boolean isBytesAlone();

    boolean hasChanged(Storage storage, Entry.File listed);

    /** For a file that the storage itself has listed. */
    record AsListed() implements FileAccess {
        @Override
        public OpenFile open(ReadRequest request) {
            return Formats.open(request);
        }

        @Override
        public Optional<Entry.File> stored(Storage storage, Entry.File listed) {
            return Optional.of(listed);
        }

        @Override
        public boolean isBytesAlone() {
            return true;
        }

        @Override
        public boolean hasChanged(Storage storage, Entry.File listed) {
            return !storage.readsListedVersion()
                    && !storage.stat(listed.path()).map(Entry.File::version).equals(Optional.of(listed.version()));
        }
    }
}
