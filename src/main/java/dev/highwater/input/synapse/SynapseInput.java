package dev.highwater.input.synapse;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.Walk;
import dev.highwater.input.cdm.ModelJson;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** One entity's files in the time folders that are whole. Listing them reads no model.json. */
public record SynapseInput(Storage storage, Input.SynapseLink input) implements LakeInput {

    @Override
    public Listing list(HourWindow window) {
        Walk walk = new Walk(storage);
        Changelog changelog = Changelog.read(storage, input.root());
        Predicate<String> isTooEarly = path -> TimeFolder.at(path)
                .filter(folder -> !window.needsAllFrom(folder.time()))
                .isPresent();
        List<Entry> entries = walk.entries(input.root(), isTooEarly).orElseThrow(() -> Walk.notFound(input.root()));
        for (Entry entry : entries) {
            if (entry instanceof Entry.Unreadable unreadable
                    && TimeFolder.at(entry.path()).isPresent()) {
                walk.ignore(entry.path(), unreadable.reason());
            }
        }
        List<TimeFolder> folders = TimeFolder.among(entries);
        Instant openFrom = changelog.openFrom(folders);
        EntityFields fields = new EntityFields(input.entity());
        boolean found = false;
        for (TimeFolder folder : folders) {
            List<Entry.File> files = isTooEarly.test(folder.path()) ? List.of() : filesIn(folder, input.entity(), walk);
            found |= !files.isEmpty();
            if (window.isEarlier(folder.time())) {
                files.forEach(file -> walk.countBeforeCutoff(folder.time(), input.period()));
            } else if (!files.isEmpty()) {
                take(folder, files, fields, folder.time().isBefore(openFrom), walk);
            }
        }
        if (!found && window.needsAllFrom(Instant.MIN)) {
            boolean isWrittenInPlace = entries.stream().anyMatch(entry -> entry.isFolder(input.entity()));
            requireLink(!folders.isEmpty() || (changelog.exists() && !isWrittenInPlace));
            requireKnownEntity();
        }
        return walk.listing();
    }

    @Override
    public MissingFile missingFile() {
        return MissingFile.EXPIRED;
    }

    @Override
    public String baseName() {
        return "the export of " + input.entity();
    }

    @Override
    public Optional<Instant> hourOf(String path) {
        String folder = Entry.folderOf(Entry.folderOf(path));
        return TimeFolder.at(folder)
                .filter(any -> Entry.folderOf(folder).equals(input.root()))
                .map(TimeFolder::time);
    }

    static List<Entry.File> filesIn(TimeFolder folder, String entity, Walk walk) {
        List<Entry.File> files = new ArrayList<>();
        for (Entry entry : walk.children(Entry.pathOf(folder.path(), entity))) {
            if (entry instanceof Entry.File file && FileFormat.CSV.matches(file.path())) {
                files.add(file);
            } else {
                walk.ignoreAll(entry, "only the CSV files that lie directly in an entity's folder hold its changes");
            }
        }
        return files;
    }

    private void take(TimeFolder folder, List<Entry.File> files, EntityFields fields, boolean isClosed, Walk walk) {
        Optional<SynapseFile> access =
                TimeFolder.modelIn(storage, folder.path()).map(model -> new SynapseFile(model, fields));
        for (Entry.File file : files) {
            LakeFile listed = access.map(described -> described.listed(file, folder))
                    .orElseGet(() -> new LakeFile(file, FileRole.UPSERTS, folder.time(), List.of()));
            if (isClosed && access.isPresent()) {
                walk.add(listed);
            } else {
                walk.hold(listed);
            }
        }
    }

    private void requireLink(boolean isLink) {
        if (!isLink) {
            throw ErrorCode.FOLDER_NOT_FOUND.inFile(
                    rootName(),
                    "it has no time folders such as 2024-05-01T07.15.00Z. Correct the table's root, or create the link"
                            + " with the incremental update folder structure");
        }
    }

    /** A misspelled name must not pass for an entity without rows. */
    private void requireKnownEntity() {
        TimeFolder.modelIn(storage, input.root()).ifPresent(model -> {
            Set<String> alike = new HashSet<>();
            new ModelJson(storage, model).eachEntity((name, attributes) -> {
                if (name.equalsIgnoreCase(input.entity())) {
                    alike.add(name);
                }
            });
            if (!alike.contains(input.entity())) {
                throw ErrorCode.FOLDER_NOT_FOUND.inFile(
                        rootName(),
                        "no time folder has files of %s, and model.json has no such entity. %s"
                                .formatted(
                                        input.entity(),
                                        alike.stream()
                                                .findAny()
                                                .map("Set input.entity to %s"::formatted)
                                                .orElse("Correct input.entity, or add the table to the link")));
            }
        });
    }

    private String rootName() {
        return input.root().isEmpty() ? "." : input.root();
    }
}
