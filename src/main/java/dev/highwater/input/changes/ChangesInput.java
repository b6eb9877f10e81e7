package dev.highwater.input.changes;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.LakeInput;
import dev.highwater.input.Listing;
import dev.highwater.input.fileset.FileSetInput;
import dev.highwater.model.FileRole;
import dev.highwater.model.Input;
import dev.highwater.model.PathPattern;
import dev.highwater.storage.Storage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The initial files of a change log, and its files of changes. */
public record ChangesInput(Storage storage, Input.Changes input) implements LakeInput {

    @Override
    public Listing list(HourWindow window) {
        Map<String, LakeFile> files = new HashMap<>();
        for (PathPattern pattern : Stream.concat(Stream.ofNullable(input.initial()), input.patterns().stream())
                .toList()) {
            boolean initial = pattern.equals(input.initial());
            for (LakeFile file : new FileSetInput(
                            storage,
                            new Input.FileSet(pattern, input.format(), Input.OnRemoved.KEEP, input.readiness()))
                    .list(window)
                    .files()) {
                files.putIfAbsent(
                        file.path(),
                        new LakeFile(
                                file.file(),
                                initial ? FileRole.FULL : FileRole.UPSERTS,
                                initial
                                        ? null
                                        : pattern.dateIn(file.variables()).orElse(null),
                                file.variables()));
            }
        }
        return new Listing(
                files.values().stream()
                        .filter(file -> file.hour() == null || !window.isEarlier(file.hour()))
                        .toList(),
                List.of(),
                0,
                0,
                null,
                null);
    }

    @Override
    public MissingFile missingFile() {
        return MissingFile.EXPIRED;
    }

    @Override
    public String baseName() {
        return "the change log";
    }
}
