package dev.highwater.cli.load;

import dev.highwater.model.Guard;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the command line has asked for.
 *
 * @param name as {@code --name} gives it
 * @param export where the definitions are to be written
 */
record LoadRequest(
        Place place,
        @Nullable String name,
        @Nullable GivenFiles files,
        boolean allowsFullRefresh,
        List<Guard> allow,
        boolean discovers,
        @Nullable Path export,
        boolean showsAllNotes) {

    @Nullable
    String askedName() {
        return files == null ? name : files.sourceName();
    }
}
