package dev.highwater.run;

import dev.highwater.input.PlannedFile;
import dev.highwater.load.LoadedFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.Warning;
import dev.highwater.store.diff.DeleteMatches;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Warns of Deletes files that name no known key, as they do when their fields are read as the wrong columns. */
record UnmatchedDeletes(Run run, StagedLoad load) {
    /** The table is null where all of its rows are among the staged changes. */
    void warn(@Nullable Target table) {
        List<PlannedFile> deletes = load.files().stream()
                .filter(read ->
                        read.file().role() == FileRole.DELETES && read.tally().rows() > 0)
                .filter(read -> !namesErasedKey(read))
                .map(LoadedFile::file)
                .toList();
        Set<Integer> unmatched = new DeleteMatches(run.session(), load.staging())
                .filesWithNone(deletes.stream().map(PlannedFile::id).toList(), table);
        deletes.stream()
                .filter(file -> unmatched.contains(file.id()))
                .findFirst()
                .ifPresent(first -> run.warn(Warning.about(
                        Warning.Code.DELETES_UNMATCHED,
                        first.path(),
                        "none of its deletes matches a key that the table has had (%d of %d Deletes files). Check that primaryKey has the file's key, and without a header, its order"
                                .formatted(unmatched.size(), deletes.size()))));
    }

    /** No other delete is left out of staging, except those of an applied file that is read again for some keys. */
    private static boolean namesErasedKey(LoadedFile deletes) {
        return deletes.tally().staged() < deletes.tally().rows();
    }
}
