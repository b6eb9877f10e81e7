package dev.highwater.input.producers;

import dev.highwater.format.CsvHints;
import dev.highwater.format.FileOutline;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.FileRole;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The sample of a log whose records hold their operation beside their columns. */
record FlatLog(List<SampledFile> files) {

    static FlatLog of(LogFiles log, CsvHints known, Sampler sampler, Notes notes) {
        Stream<SampledFile> initial = log.sampledInitial().stream()
                .flatMap(file -> sampler.outline(file, log.format(), known, notes).stream())
                .flatMap(outline -> sampler.sample(outline, FileRole.FULL, notes).stream());
        Stream<SampledFile> changes = log.sampledChanges().stream()
                .flatMap(file -> sampler.outline(file, log.format(), known, notes).stream())
                .flatMap(outline -> sampler.sample(outline, FileRole.UPSERTS, notes).stream());
        return new FlatLog(Stream.concat(initial, changes)
                .filter(file -> !file.columns().isEmpty())
                .toList());
    }

    static String identityOf(String name) {
        return FileOutline.identities(List.of(name)).get(0);
    }

    /** The samples of the field of exactly this name, since identities take {@code __op} and {@code op} for alike. */
    List<SampledColumn> fields(String name) {
        return files.stream().flatMap(file -> fieldOf(file, name).stream()).toList();
    }

    /** @param left the names of the fields that are no columns */
    Content content(Collection<String> left, List<String> nullValues, Notes notes) {
        return Content.of(
                files.stream().map(SampledFile::outline).toList(),
                files.stream().map(file -> file.without(left)).toList(),
                nullValues,
                notes);
    }

    /** @param otherwise what the records of an initial file do, and of one without the operation's field */
    List<ChangeSample> changes(String operation, Vocabulary vocabulary, Change otherwise) {
        return files.stream()
                .map(file -> ChangeSample.of(
                        file.without(List.of(operation)),
                        fieldOf(file, operation)
                                .filter(field -> file.role() != FileRole.FULL)
                                .map(vocabulary::read)
                                .orElse(Collections.nCopies(file.rowCount(), otherwise))))
                .toList();
    }

    private static Optional<SampledColumn> fieldOf(SampledFile file, String name) {
        return file.columns().values().stream()
                .filter(column -> column.name().equals(name))
                .findFirst();
    }
}
