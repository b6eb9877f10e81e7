package dev.highwater.input.fileset;

import static java.util.stream.Collectors.groupingBy;

import dev.highwater.format.FileOutline;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.SideFiles;
import dev.highwater.model.FileFormat;
import dev.highwater.storage.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Picks the files that may hold tables: by their extensions, or by what a few with the same one in one folder hold. */
record CandidateFinder(Sampler sampler, Findings findings) {

    private record Kind(String root, FileEnding ending) {}

    /** By the folders of their file sets. */
    Map<String, List<CandidateFile>> find(List<Entry.File> files, String start) {
        Set<Entry.File> beside = SideFiles.among(files);
        beside.stream()
                .map(Entry::path)
                .sorted()
                .findFirst()
                .ifPresent(path -> findings.general()
                        .add(
                                "Manifests, and archives that lie beside their unpacked files, were passed over: %d, such as %s"
                                        .formatted(beside.size(), path)));
        Map<Kind, List<Entry.File>> byKind = files.stream()
                .filter(file -> !beside.contains(file))
                .collect(groupingBy(
                        file -> new Kind(
                                CandidateFile.of(file, FileFormat.CSV, start).root(), FileEnding.of(file.name())),
                        LinkedHashMap::new,
                        Collectors.toList()));
        Map<String, List<CandidateFile>> byRoot = new TreeMap<>();
        List<Entry.File> others = new ArrayList<>();
        byKind.forEach((kind, alike) -> kind.ending()
                .format()
                .or(() -> kind.ending().isNeverTable() ? Optional.empty() : byContent(alike))
                .ifPresentOrElse(
                        format -> alike.forEach(file -> byRoot.computeIfAbsent(kind.root(), root -> new ArrayList<>())
                                .add(CandidateFile.of(file, format, start))),
                        () -> others.addAll(alike)));
        if (!others.isEmpty()) {
            findings.general()
                    .add(
                            "Files that seem to be neither %s were passed over: %d, such as %s. To have one read, discover its own path"
                                    .formatted(
                                            FileFormat.titles("nor"),
                                            others.size(),
                                            others.get(0).path()));
        }
        byRoot.values().forEach(candidates -> candidates.sort(Comparator.comparing(CandidateFile::path)));
        return byRoot;
    }

    /** The largest is the least likely to be a manifest or a marker. Why one is no table is not worth a note. */
    private Optional<FileFormat> byContent(List<Entry.File> alike) {
        Notes unheard = Notes.discarded();
        return Stream.of(Collections.max(alike, Comparator.comparingLong(Entry.File::size)), alike.get(0))
                .distinct()
                .filter(file -> file.size() > 0 && findings.admits(file.path(), sampler))
                .flatMap(file ->
                        sampler
                                .formatOf(file, unheard)
                                .flatMap(format -> sampler.outline(file, format, unheard))
                                .stream())
                .filter(FileOutline::looksLikeTable)
                .map(FileOutline::format)
                .findFirst();
    }
}
