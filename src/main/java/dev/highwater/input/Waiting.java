package dev.highwater.input;

import static java.util.stream.Collectors.toSet;

import dev.highwater.model.LedgerEntry;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a writer has not finished, going by {@code readyMarker} and {@code settle}.
 *
 * @param files those that lie in the lake and may not be read yet
 * @param awaited whether the file of a path, if it is absent, may just have been cleared away for its successor
 */
public record Waiting(List<LakeFile> files, Predicate<String> awaited) {

    public static final Waiting NONE = new Waiting(List.of(), path -> false);

    /** Picks the entries of applied files that can neither be read nor be called gone. */
    public Predicate<LedgerEntry> holds() {
        Set<String> paths = files.stream().map(LakeFile::path).collect(toSet());
        return entry -> paths.contains(entry.path()) || awaited.test(entry.path());
    }
}
