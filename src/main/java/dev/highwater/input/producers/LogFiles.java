package dev.highwater.input.producers;

import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.InputType;
import dev.highwater.model.PathPattern;
import dev.highwater.storage.Entry;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The files that were found of one change log, and the patterns that pick them and those to come.
 *
 * @param table the name that its table should have
 */
public record LogFiles(
        String table,
        FileFormat format,
        List<String> patterns,
        List<Entry.File> changes,
        @Nullable String initialPattern,
        List<Entry.File> initial) {

    public LogFiles(String table, FileFormat format, List<String> patterns, List<Entry.File> changes) {
        this(table, format, patterns, changes, null, List.of());
    }

    /** What ends the names of all these files, as a pattern spells it. */
    static String endingOf(List<Entry.File> files) {
        List<FileEnding> endings = files.stream()
                .map(file -> FileEnding.of(file.name()))
                .distinct()
                .toList();
        return endings.size() == 1
                ? endings.get(0).text()
                : endings.get(endings.size() - 1).type() + "{*}";
    }

    static Optional<FileFormat> formatOf(Entry.File file) {
        return FileEnding.of(file.name()).format();
    }

    /** Empty where its name tells no format, or it cannot be read as that. */
    static Optional<FileOutline> outlineOf(Entry.File file, Search search) {
        return formatOf(file).flatMap(format -> search.sampler().outline(file, format, Notes.discarded()));
    }

    List<Entry.File> sampledChanges() {
        return sampleOf(changes);
    }

    List<Entry.File> sampledInitial() {
        return sampleOf(initial);
    }

    InputBuilder input() {
        return new InputBuilder(InputType.CHANGES)
                .format(format)
                .patterns(patterns)
                .initial(initialPattern);
    }

    /** Proposes the definition, once its sample has been read as a refresh would read it. */
    void offer(TableDefinition definition, Search search, Notes notes) {
        search.findings().offer(definition, spec -> search.sampler().tryOut(spec, toTry(notes), notes), notes);
    }

    private List<LakeFile> toTry(Notes notes) {
        List<PathPattern> parsed = patterns.stream().map(PathPattern::new).toList();
        changes.stream()
                .filter(file -> picked(parsed, file).isEmpty())
                .findFirst()
                .ifPresent(file -> notes.decide(
                        "%s is written in another way than the other files, and would not be read. Widen input.pattern, or move the file"
                                .formatted(file.path())));
        return Stream.concat(
                        sampledInitial().stream().map(file -> new LakeFile(file, FileRole.FULL, null, List.of())),
                        sampledChanges().stream().flatMap(file -> picked(parsed, file).stream()))
                .toList();
    }

    private static Optional<LakeFile> picked(List<PathPattern> patterns, Entry.File file) {
        try {
            return patterns.stream()
                    .flatMap(pattern -> pattern
                            .match(file.path())
                            .map(values -> new LakeFile(
                                    file,
                                    FileRole.UPSERTS,
                                    pattern.dateIn(values).orElse(null),
                                    values))
                            .stream())
                    .findFirst();
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static List<Entry.File> sampleOf(List<Entry.File> files) {
        return Sampler.spread(files.stream().filter(file -> file.size() > 0).toList());
    }
}
