package dev.highwater.input.propose;

import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Recognises one kind of input in a lake, and proposes its tables. It does what its kind needs, and leaves the rest. */
public interface Proposer {

    /**
     * The entries of a folder that belong to a kind of input, and are offered to no other.
     *
     * @param isRoot whether they make the folder a table
     */
    record Claim(boolean isRoot, List<Entry> entries) {}

    /** Whether the folder is a table whose own metadata says which files count, so that nothing below it is another. */
    default boolean ownsFolder(String folder, Predicate<String> hasSubfolder) {
        return false;
    }

    /** The folder of the table of which this file or folder is a part that must not be read alone. */
    default Optional<String> rootAround(Entry part) {
        return Optional.empty();
    }

    /** Takes the visible entries of a folder that nobody owns. */
    default Claim claim(String folder, List<Entry> entries) {
        return new Claim(false, List.of());
    }

    /** For each folder that it owns, or has claimed as a root. */
    default void proposeAt(String root) {}

    /** For the files that nobody has claimed. It removes those that it takes, unless it is the last. */
    default void proposeAmong(String start, Explorer.Terrain terrain) {}

    /** For a file that the user has named, if it describes tables and holds no rows. Answers whether it does. */
    default boolean proposeDescribedBy(Entry.File file) {
        return false;
    }

    /** For any other file that the user has named. */
    default void proposeAlone(Entry.File file) {}
}
