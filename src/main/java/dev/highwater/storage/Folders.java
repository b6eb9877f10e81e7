package dev.highwater.storage;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Says what lies in folders. */
public interface Folders {

    /** What lies directly in the folder, hidden entries too, ordered by name; empty if there is no such folder. */
    Optional<List<Entry>> list(String folder);

    /** The same, but free to leave out the entries of useless paths where that spares work. */
    default Optional<List<Entry>> list(String folder, Predicate<String> useless) {
        return list(folder);
    }

    /**
     * For a caller who is about to go through most of what lies below a folder: lists that folder and those below it,
     * and no others. An object store fetches them all now, in a request for each thousand files and not for each folder.
     */
    default Folders snapshot(String folder) {
        return this;
    }
}
