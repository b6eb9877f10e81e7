package dev.highwater.input.propose;

import static java.util.stream.Collectors.toSet;

import dev.highwater.storage.Entry;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the files that lie beside a table's own and look like them, but whose rows must not be loaded. */
public final class SideFiles {
    private SideFiles() {}

    /** The archives that have been unpacked where they lie, and the manifests that Redshift names like its data. */
    public static Set<Entry.File> among(Collection<Entry.File> files) {
        Set<String> unpacked = files.stream()
                .filter(file -> FileEnding.of(file.name()).packing().isEmpty()
                        && FileEnding.of(file.name()).format().isPresent())
                .flatMap(file -> Stream.of(file.path(), FileEnding.strip(file.path())))
                .collect(toSet());
        return files.stream()
                .filter(file -> isPackedCopy(file, unpacked) || file.name().endsWith("manifest"))
                .collect(toSet());
    }

    private static boolean isPackedCopy(Entry.File file, Set<String> unpacked) {
        int packing = FileEnding.of(file.name()).packing().length();
        return packing > 0
                && unpacked.contains(file.path().substring(0, file.path().length() - packing));
    }
}
