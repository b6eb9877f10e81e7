package dev.highwater.input.fileset;

import static java.util.stream.Collectors.groupingBy;

import dev.highwater.format.FileOutline;
import dev.highwater.input.producers.LooseLogs;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.Sampler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Sorts the files of one folder into groups by their names, and splits those whose content disagrees. */
final class FileGrouper {

    private final Sampler sampler;
    private final Findings findings;
    private final Map<CandidateFile, Optional<FileOutline>> outlines = new HashMap<>();
    private final Map<List<String>, FileOutline> firstByNames = new HashMap<>();

    FileGrouper(Sampler sampler, Findings findings) {
        this.sampler = sampler;
        this.findings = findings;
    }

    List<FileGroup> byName(List<CandidateFile> files) {
        List<FileGroup> groups = new ArrayList<>();
        for (List<CandidateFile> alike : files.stream()
                .collect(groupingBy(CandidateFile::frame, LinkedHashMap::new, Collectors.toList()))
                .values()) {
            List<CandidateFile> filled =
                    alike.stream().filter(file -> file.file().size() > 0).toList();
            FileGroup group = new FileGroup(
                    alike,
                    Sampler.spread(filled).stream()
                            .flatMap(file -> outline(file).stream())
                            .toList());
            if (filled.isEmpty()) {
                noteEmpty(alike.get(0));
            } else if (!group.outlines().isEmpty()) {
                groups.addAll(group.isCoherent() ? List.of(group) : oneByOne(filled));
            }
        }
        groups.removeIf(this::holdsSettings);
        return groups;
    }

    List<FileGroup> oneByOne(List<CandidateFile> files) {
        return files.stream()
                .flatMap(file -> outline(file).map(found -> new FileGroup(List.of(file), List.of(found))).stream())
                .toList();
    }

    /** Each list holds groups with the same columns. */
    static List<List<FileGroup>> byColumns(List<FileGroup> groups) {
        List<List<FileGroup>> families = new ArrayList<>();
        for (FileGroup group : groups) {
            families.stream()
                    .filter(family -> family.get(0).isLike(group))
                    .findFirst()
                    .ifPresentOrElse(family -> family.add(group), () -> families.add(new ArrayList<>(List.of(group))));
        }
        return families;
    }

    private Optional<FileOutline> outline(CandidateFile file) {
        return outlines.computeIfAbsent(
                file,
                unread -> findings.admits(file.path(), sampler)
                        ? sampler.outline(file.file(), file.format(), findings.general())
                                .filter(found -> isTable(file, found))
                                .map(found -> found.sharingColumnsWith(
                                        firstByNames.computeIfAbsent(found.names(), names -> found)))
                        : Optional.empty());
    }

    private boolean isTable(CandidateFile file, FileOutline outline) {
        if (outline.names().isEmpty()) {
            noteEmpty(file);
            return false;
        }
        if (file.mayBeProse() && !outline.looksLikeTable()) {
            findings.general()
                    .add(file.path() + " does not look like a table. To have it read as one, discover its own path");
            return false;
        }
        return true;
    }

    private boolean holdsSettings(FileGroup group) {
        boolean lone = group.files().size() == 1
                && group.first().mayBeSettings()
                && group.outlines().get(0).isLoneRecord()
                && !LooseLogs.isKnown(group.outlines().get(0));
        if (lone) {
            findings.general()
                    .add(
                            group.first().path()
                                    + " holds one object, and no list of records. To have it read as a table, discover its own path");
        }
        return lone;
    }

    private void noteEmpty(CandidateFile file) {
        findings.general().add(file.path() + " is empty, and shows no columns");
    }
}
