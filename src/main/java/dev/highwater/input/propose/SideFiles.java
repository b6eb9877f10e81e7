package dev.highwater.input.propose;

import static java.util.stream.Collectors.toSet;

import dev.highwater.storage.Entry;
import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the files that lie beside a table's own and look like them, but whose rows must not be loaded. */
public final class SideFiles {
    /** What writers and data models say about other files, in JSON. */
    private static final Pattern METADATA = Pattern.compile(
            "(?i)(model|datapackage|(.*[._-])?(cdm|manifest|manifest-(files|summary)|metadata|schema))\\.json(\\.gz)?|.*manifest");

    private SideFiles() {}

    /** The archives that have been unpacked where they lie, metadata, and the manifests that Redshift names like its data. */
    public static Set<Entry.File> among(Collection<Entry.File> files) {
        Set<String> unpacked = files.stream()
                .filter(file -> FileEnding.of(file.name()).packing().isEmpty()
                        && FileEnding.of(file.name()).format().isPresent())
                .flatMap(file -> Stream.of(file.path(), FileEnding.strip(file.path())))
                .collect(toSet());
        return files.stream()
                .filter(file -> isPackedCopy(file, unpacked)
                        || METADATA.matcher(file.name()).matches())
                .collect(toSet());
    }

    private static boolean isPackedCopy(Entry.File file, Set<String> unpacked) {
        int packing = FileEnding.of(file.name()).packing().length();
        return packing > 0
                && unpacked.contains(file.path().substring(0, file.path().length() - packing));
    }
}
