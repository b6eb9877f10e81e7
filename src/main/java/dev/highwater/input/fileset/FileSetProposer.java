package dev.highwater.input.fileset;

import static java.util.stream.Collectors.joining;

import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.input.LakeFile;
import dev.highwater.input.producers.FolderWriters;
import dev.highwater.input.producers.LogFiles;
import dev.highwater.input.producers.LooseLogs;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Explorer;
import dev.highwater.input.propose.FieldOrder;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Findings;
import dev.highwater.input.propose.KeyFinder;
import dev.highwater.input.propose.LastUpdatedFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.input.snapshots.ExportProposer;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Proposes file sets: as few as will do, each with a pattern that picks its own files and no others. */
public final class FileSetProposer implements Proposer {

    private final Sampler sampler;
    private final Findings findings;
    private final LooseLogs logs;
    private final FolderWriters writers;
    private final ExportProposer exports;

    public FileSetProposer(Search search) {
        this.sampler = search.sampler();
        this.findings = search.findings();
        this.logs = new LooseLogs(search);
        this.writers = new FolderWriters(search);
        this.exports = new ExportProposer(search);
    }

    /** Whatever its extension is: the user has asked for it. */
    @Override
    public void proposeAlone(Entry.File file) {
        FileFormat format = FileEnding.of(file.name())
                .format()
                .or(() -> sampler.formatOf(file, Notes.discarded()))
                .orElse(FileFormat.CSV);
        sampler.outline(file, format, findings.general()).ifPresent(outline -> {
            if (outline.names().isEmpty()) {
                findings.general().add(file.path() + " is empty, and shows no columns");
                return;
            }
            Optional<FilePattern> pattern = FilePattern.exactly(file.path(), findings.general());
            pattern.ifPresent(exact -> propose(
                    FileEnding.strip(file.name()),
                    exact,
                    new FileGroup(List.of(CandidateFile.of(file, format, "")), List.of(outline))));
        });
    }

    @Override
    public void proposeAmong(String start, Explorer.Terrain terrain) {
        new CandidateFinder(sampler, findings).find(terrain.files(), start).forEach((root, files) -> {
            if (findings.admits(root, sampler)) {
                proposeIn(root, files, terrain);
            }
        });
    }

    private void proposeIn(String root, List<CandidateFile> files, Explorer.Terrain terrain) {
        List<String> neighbours = Stream.concat(terrain.files().stream(), terrain.taken().stream())
                .filter(file -> file.size() > 0 && file.path().startsWith(root))
                .map(Entry::path)
                .toList();
        FileGrouper grouper = new FileGrouper(sampler, findings);
        List<List<FileGroup>> families = FileGrouper.byColumns(grouper.byName(files));
        for (List<FileGroup> family : families) {
            if (tryToPropose(FileGroup.of(family), families.size() == 1 && !root.isEmpty(), neighbours)) {
                continue;
            }
            for (FileGroup group : family) {
                if (family.size() == 1 || !tryToPropose(group, false, neighbours)) {
                    findings.general()
                            .add("No pattern tells %s and the files like it from their neighbours, so each is a table."
                                            .formatted(group.first().path())
                                    + " Move them into a folder of their own to load them as one");
                    grouper.oneByOne(group.files()).forEach(single -> proposeAlone(single, neighbours));
                }
            }
        }
    }

    private void proposeAlone(FileGroup single, List<String> neighbours) {
        if (!tryToPropose(single, false, neighbours)) {
            findings.general().add(single.first().path() + " has a name that no pattern can spell. Rename it");
        }
    }

    /** False if no pattern fits. */
    private boolean tryToPropose(FileGroup group, boolean fillsFolder, List<String> neighbours) {
        if (!findings.admits(group.first().path(), sampler)) {
            return true;
        }
        List<String> paths = group.files().stream().map(CandidateFile::path).toList();
        Optional<FilePattern> fitting = new PatternFinder(group.files())
                .candidates(fillsFolder)
                .filter(pattern -> pattern.picksOnly(paths, neighbours))
                .findFirst();
        fitting.ifPresent(pattern -> {
            String root = group.first().root();
            String folder = Entry.nameOf(root.replaceAll("/$", ""));
            String name = fillsFolder ? folder : pattern.wordsBelow(root).orElse(folder);
            propose(name, pattern, group);
        });
        return fitting.isPresent();
    }

    private void propose(String name, FilePattern pattern, FileGroup group) {
        List<FileOutline> outlines = group.outlines();
        List<String> paths = group.files().stream().map(CandidateFile::path).toList();
        List<Entry.File> all = group.files().stream().map(CandidateFile::file).toList();
        FileFormat format = outlines.get(0).format();
        LogFiles asLog = new LogFiles(name, format, List.of(pattern.text()), all);
        if (logs.proposeKnown(asLog, outlines)
                || exports.propose(name, pattern.pattern(), format, all, inFiles -> pattern.columns(paths, inFiles))) {
            return;
        }
        Notes notes = findings.newTable(name);
        List<SampledFile> files = group.toSample().stream()
                .flatMap(outline -> sampler.sample(outline, FileRole.UPSERTS, notes).stream())
                .toList();
        if (files.isEmpty()) {
            return;
        }
        Content content = Content.of(outlines, files, notes);
        if (logs.proposeUnknown(asLog, files, content, notes)) {
            return;
        }
        InputDefinition input = writers.inputOf(pattern.pattern(), format, all, notes);
        TableDefinition definition = content.define(input, pattern.columns(paths, content.names()), null, null, notes);
        if (paths.size() > 1) {
            notes.add("Its pattern picks %d files, of which %d were sampled".formatted(paths.size(), files.size()));
        }
        pattern.pinnedNumber()
                .ifPresent(number -> notes.add(
                        "Its pattern spells out %s, so files with another number there are never read. If more are to come, widen input.pattern with {*}"
                                .formatted(number)));
        FieldOrder.requireOneOrder(
                files.stream().filter(file -> !file.outline().isNamed()).toList(), notes);
        suggestKey(name, content, files, notes);
        List<LakeFile> tried = group.toTry().stream()
                .map(file -> new LakeFile(file, FileRole.UPSERTS, null, pattern.valuesOf(file.path())))
                .toList();
        findings.offer(definition, table -> sampler.tryOut(table, tried, notes), notes);
    }

    /** A key that is wrong would drop rows, and a file set loads without one. */
    private static void suggestKey(String table, Content content, List<SampledFile> files, Notes notes) {
        new LastUpdatedFinder(files)
                .find(content.columns())
                .filter(LastUpdatedFinder::isEvident)
                .ifPresent(stamp -> new KeyFinder(table, content.columns(), stamp.name(), files)
                        .find()
                        .ifPresent(key -> notes.add(
                                ("Without a key it keeps every row. To keep only the latest of each record, set lastUpdated"
                                                + " to %s as a datetime, and primaryKey to (%s), which is unique in a sample")
                                        .formatted(
                                                stamp.name(),
                                                key.stream()
                                                        .map(ProposedColumn::name)
                                                        .collect(joining(", "))))));
    }
}
