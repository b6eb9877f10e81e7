package dev.highwater.cli.load;

import dev.highwater.definition.SourceSpec;
import dev.highwater.storage.Location;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A source that the database has.
 *
 * @param folder its real path; null for one in an object store
 */
record KnownSource(String name, @Nullable Path folder) {

    static KnownSource of(SourceSpec source, Path workingFolder) {
        return new KnownSource(
                source.name(),
                source.location() instanceof Location.Folder local
                        ? Place.real(workingFolder.resolve(local.path()))
                        : null);
    }

    boolean liesAt(Path other) {
        return other.equals(folder);
    }

    /** Whether its folder lies within the other, or around it. */
    boolean overlaps(Path other) {
        return folder != null && !liesAt(other) && (folder.startsWith(other) || other.startsWith(folder));
    }
}
