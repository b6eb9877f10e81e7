package dev.highwater.input.cdm;

import dev.highwater.definition.InputBuilder;
import dev.highwater.input.LakeFile;
import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The plain input that reads an entity's files, also those that are yet to come.
 *
 * @param files those that it reads now, as far as they were seen
 * @param doubts where it reads other files than the entity declares, as decisions for a draft
 */
record EntityLayout(InputBuilder input, boolean hasChanges, List<LakeFile> files, List<String> doubts) {

    static EntityLayout of(EntityFiles files) {
        return HourlyLayout.of(files).orElseGet(() -> new SnapshotLayout(files).layout());
    }

    List<LakeFile> filesOf(FileRole role) {
        return files.stream().filter(file -> file.role() == role).toList();
    }

    /** The doubts that follow from holding the files that an input reads against those that the entity wants. */
    static List<String> differences(List<Entry.File> wanted, List<Entry.File> read) {
        return Stream.concat(
                        firstAmong(read, wanted)
                                .map(
                                        "The table also reads %s, which is no partition of the entity. Move that away, or change the draft's input"
                                                ::formatted)
                                .stream(),
                        firstAmong(wanted, read)
                                .map(
                                        "The table does not read %s, which is a partition of the entity. Change the draft's input"
                                                ::formatted)
                                .stream())
                .toList();
    }

    private static Optional<String> firstAmong(List<Entry.File> files, List<Entry.File> except) {
        Set<Entry.File> others = Set.copyOf(except);
        return files.stream()
                .filter(file -> !others.contains(file))
                .map(Entry::path)
                .findFirst();
    }
}
