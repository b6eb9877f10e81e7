package dev.highwater.input.hourly;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.highwater.format.FileOutline;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.SideFiles;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What one kind of folder of an hourly table holds.
 *
 * @param tables the files that hold its rows
 * @param endings of their names, in lower case
 */
record FolderFiles(FileFormat format, List<LakeFile> tables, Set<String> endings) {

    private static final int MAX_ENDINGS = 12;

    /** Files whose names end alike, and what the first of them turned out to be. */
    private record Kind(FileEnding ending, FileFormat format, List<LakeFile> files) {}

    /** Takes the format that most files have. Those whose names do not tell it are looked into. */
    static FolderFiles of(Collection<LakeFile> files, Sampler sampler) {
        Notes notes = Notes.discarded();
        Set<Entry.File> beside =
                SideFiles.among(files.stream().map(LakeFile::file).toList());
        Map<FileEnding, List<LakeFile>> byEnding = files.stream()
                .filter(file -> !beside.contains(file.file()))
                .collect(groupingBy(
                        file -> FileEnding.of(file.file().name().toLowerCase(Locale.ROOT)),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<Kind> evident = new ArrayList<>();
        byEnding.forEach((ending, alike) -> ending.format()
                .filter(format -> !ending.isVague())
                .ifPresent(format -> evident.add(new Kind(ending, format, alike))));
        Optional<FileOutline> model = byEnding.size() == evident.size()
                ? Optional.empty()
                : evident.stream()
                        .findFirst()
                        .flatMap(kind -> firstFilled(kind.files())
                                .findFirst()
                                .flatMap(file -> sampler.outline(file, kind.format(), notes)));
        List<Kind> kinds = new ArrayList<>(evident);
        byEnding.entrySet().stream()
                .filter(alike -> alike.getKey().isVague() && !alike.getKey().isNeverTable())
                .filter(alike -> evident.isEmpty()
                        || alike.getKey().type().isEmpty()
                        || alike.getKey().format().isPresent())
                .limit(MAX_ENDINGS)
                .forEach(alike -> firstFilled(alike.getValue())
                        .flatMap(file ->
                                sampler
                                        .formatOf(file, notes)
                                        .flatMap(format -> sampler.outline(file, format, notes))
                                        .stream())
                        .filter(outline ->
                                holdsRows(outline, alike.getValue().get(0).role(), model))
                        .findFirst()
                        .ifPresent(outline -> kinds.add(new Kind(alike.getKey(), outline.format(), alike.getValue()))));
        FileFormat usual = Collections.max(
                List.of(FileFormat.values()),
                Comparator.comparingInt(format -> kinds.stream()
                        .filter(kind -> kind.format() == format)
                        .mapToInt(kind -> kind.files().size())
                        .sum()));
        kinds.removeIf(kind -> kind.format() != usual);
        return new FolderFiles(
                usual,
                kinds.stream()
                        .flatMap(kind -> kind.files().stream())
                        .sorted(Comparator.comparing(LakeFile::path))
                        .toList(),
                kinds.stream().map(kind -> kind.ending().text()).collect(toSet()));
    }

    /** Beside evident tables, it has to be as wide as they are. Deletes may be one column, which looks like anything. */
    private static boolean holdsRows(FileOutline outline, FileRole role, Optional<FileOutline> model) {
        return model.map(other -> other.names().size() == outline.names().size())
                .orElse(role == FileRole.DELETES || outline.names().size() > 1);
    }

    /** Two, since a note or a marker may come first. */
    private static Stream<Entry.File> firstFilled(List<LakeFile> files) {
        return files.stream()
                .map(LakeFile::file)
                .filter(file -> file.size() > 0)
                .limit(2);
    }
}
