package dev.highwater.input.snapshots;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.InputDefinition;
import dev.highwater.input.LakeFile;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.FieldOrder;
import dev.highwater.input.propose.KeyFinder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.InputType;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Tells dated exports of a whole table from dated files of events, by whether their rows recur. */
public record ExportProposer(Search search) {

    private static final String SUCCESS = "_SUCCESS";

    /** The newest may be half written, so the two before it are compared too. */
    private static final int DATES_COMPARED = 3;

    /**
     * Proposes snapshots if the files are, and answers whether they are.
     *
     * @param pathColumns gives a column for each variable of the pattern, from the names of those in the files
     */
    public boolean propose(
            String name,
            PathPattern found,
            FileFormat format,
            List<Entry.File> files,
            Function<List<String>, List<ColumnDefinition>> pathColumns) {
        PathPattern pattern = DatedPattern.of(found, files).orElse(null);
        if (pattern == null) {
            return false;
        }
        NavigableMap<Instant, List<LakeFile>> byDate = new SnapshotDates(pattern)
                .group(files.stream()
                        .map(file -> new LakeFile(
                                file,
                                FileRole.FULL,
                                null,
                                pattern.match(file.path()).orElseThrow()))
                        .toList());
        Optional<List<ExportSample>> exports = byDate.size() < 2 ? Optional.empty() : recurring(byDate, format);
        exports.ifPresent(sampled -> {
            Notes notes = search.findings().newTable(name, Producer.DATED_EXPORTS);
            notes.add(
                    "Most rows of one date recur in the next, so the table will equal the files of the newest date alone. To keep the rows of every date, make the input a file set");
            offer(
                    input(pattern, format, byDate, notes),
                    sampled,
                    inFiles -> undated(pathColumns.apply(inFiles), pattern),
                    notes);
        });
        return exports.isPresent();
    }

    /** The samples from the newest date back to one whose rows recur in its successor. */
    private Optional<List<ExportSample>> recurring(NavigableMap<Instant, List<LakeFile>> byDate, FileFormat format) {
        List<ExportSample> sampled = new ArrayList<>();
        for (List<LakeFile> files :
                byDate.descendingMap().values().stream().limit(DATES_COMPARED).toList()) {
            ExportSample sample = ExportSample.of(files, format, search.sampler());
            boolean recurs = !sampled.isEmpty() && sample.recursIn(sampled.get(sampled.size() - 1));
            sampled.add(sample);
            if (recurs) {
                return Optional.of(sampled);
            }
        }
        return Optional.empty();
    }

    private InputDefinition input(
            PathPattern pattern, FileFormat format, NavigableMap<Instant, List<LakeFile>> byDate, Notes notes) {
        List<LakeFile> finished =
                requireNonNull(byDate.lowerEntry(byDate.lastKey())).getValue();
        boolean isMarked = finished.stream().allMatch(file -> hasOwnMarker(file, pattern));
        if (!isMarked && finished.size() > 1) {
            notes.add(
                    "An export has several files. Set input.settle or input.readyMarker, so that none is read while it is half written");
        }
        return new InputBuilder(InputType.SNAPSHOTS)
                .patterns(List.of(pattern.toString()))
                .format(format)
                .readyMarker(isMarked ? SUCCESS : null)
                .build();
    }

    /** One in the fixed folder would stand for all dates, and so say nothing of the next. */
    private boolean hasOwnMarker(LakeFile file, PathPattern pattern) {
        String path = file.path();
        return IntStream.range(pattern.fixedFolder().length() + 1, path.length())
                .filter(at -> path.charAt(at) == '/')
                .anyMatch(at ->
                        search.explorer().marker(path.substring(0, at), SUCCESS).isPresent());
    }

    private void offer(
            InputDefinition input,
            List<ExportSample> exports,
            Function<List<String>, List<ColumnDefinition>> pathColumns,
            Notes notes) {
        List<SampledFile> samples =
                exports.stream().flatMap(export -> export.samples().stream()).toList();
        Content content = Content.of(samples.stream().map(SampledFile::outline).toList(), samples, notes);
        FieldOrder.requireOneOrder(
                samples.stream().filter(file -> !file.outline().isNamed()).toList(), notes);
        List<ColumnDefinition> fromPath = pathColumns.apply(content.names());
        // A key that is unique within one path value need not be so among all.
        List<String> key = fromPath.isEmpty() ? keyOf(content, exports, notes).orElse(null) : null;
        List<LakeFile> tried = exports.get(0).files();
        search.findings()
                .offer(
                        content.define(input, fromPath, key, null, notes),
                        table -> search.sampler().tryOut(table, tried, notes),
                        notes);
    }

    /** Snapshots load without a key, so only one that looks like a key is worth the risk of a refresh that fails. */
    private static Optional<List<String>> keyOf(Content content, List<ExportSample> exports, Notes notes) {
        Optional<List<String>> key = new KeyFinder(
                        requireNonNull(notes.table()),
                        content.columns(),
                        "",
                        exports.get(1).samples())
                .find()
                .filter(columns -> columns.stream()
                        .allMatch(column ->
                                KeyFinder.isKeyLike(column) && column.type().canBeKey()))
                .filter(columns -> exports.stream().allMatch(export -> export.isKeyedBy(columns)))
                .map(columns -> columns.stream().map(ProposedColumn::name).toList());
        notes.add(
                key.map(names -> "The key (%s) was judged on a sample. Check that it is always unique"
                                .formatted(String.join(", ", names)))
                        .orElse(
                                "No key was found, so a row that changes is deleted and inserted. With a primaryKey it is updated, and a refresh is quicker"));
        return key;
    }

    /** A column with the date would make every row of each export differ. */
    private static List<ColumnDefinition> undated(List<ColumnDefinition> columns, PathPattern pattern) {
        Set<String> plain = pattern.variables().stream()
                .filter(name -> !pattern.isDate(name))
                .collect(toSet());
        return columns.stream()
                .filter(column -> plain.contains(column.fromPath()))
                .toList();
    }
}
