package dev.highwater.input.propose;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.CsvDefinition;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.infer.TypeGuess;
import dev.highwater.format.infer.TypeInference;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns and the CSV settings that read all the sampled files of a table. */
public record Content(
        List<ProposedColumn> columns, @Nullable CsvDefinition csv) {

    /** One short record is more likely cut off than a habit of the writer. */
    private static final int SHORT_RECORDS_OF_A_HABIT = 2;

    /** Takes the outlines of the sampled files, and of any others that were looked at. */
    public static Content of(List<FileOutline> outlines, List<SampledFile> files, Notes notes) {
        return of(outlines, files, List.of(), notes);
    }

    /** The {@code nullValues} are the words that the writer of CSV files is known to use for null. */
    public static Content of(
            List<FileOutline> outlines, List<SampledFile> files, List<String> nullValues, Notes notes) {
        List<SampledFile> withRecords =
                files.stream().filter(file -> file.role() != FileRole.DELETES).toList();
        Map<String, String> sourceNames = sourceNames(files);
        Map<String, ColumnEvidence> evidence = new LinkedHashMap<>();
        for (String identity : sourceNames.keySet()) {
            evidence.put(
                    identity,
                    new ColumnEvidence(files.stream()
                            .flatMap(file -> file.find(identity).stream())
                            .toList()));
        }
        Dialect dialect = Dialect.of(outlines);
        TypeInference guessed = TypeInference.of(
                evidence.values().stream().flatMap(each -> each.text().stream()).toList(), dialect.hasCommas());
        TypeInference inference = nullValues.isEmpty()
                ? guessed
                : new TypeInference(nullValues, guessed.decimalSeparator(), guessed.commaDelimits());

        boolean named = files.stream().anyMatch(file -> file.outline().isNamed());
        Set<String> taken = new HashSet<>();
        List<ProposedColumn> columns = new ArrayList<>();
        evidence.forEach((identity, column) -> {
            String sourceName = requireNonNull(sourceNames.get(identity));
            String name = ColumnNames.propose(sourceName, taken);
            taken.add(name);
            Optional<String> absence = absence(identity, withRecords);
            absence.ifPresent(reason -> notes.about(name, "It is optional, because " + reason));
            if (columns.isEmpty() && column.values().namesTotal()) {
                notes.about(
                        name,
                        "A row seems to hold totals, and would be loaded like any other. A filter can leave it out");
            }
            TypeGuess guess = column.guess(name, inference);
            columns.add(new ProposedColumn(
                    identity,
                    name,
                    named ? sourceName : null,
                    guess,
                    column.asText(name, inference),
                    absence.isPresent(),
                    guess.type() == ColumnType.STRING ? column.cleanup(name, notes) : List.of(),
                    column.values(),
                    column.storeAs()));
        });
        outlines.stream()
                .flatMap(outline -> outline.unreadable().stream())
                .distinct()
                .forEach(name -> notes.add(
                        "Its column %s is left out, because its type cannot be read".formatted(Excerpt.quoted(name))));
        return new Content(columns, dialect.definition(inference, named, notes));
    }

    public Content replacing(ProposedColumn column) {
        return new Content(
                columns.stream()
                        .map(each -> each.identity().equals(column.identity()) ? column : each)
                        .toList(),
                csv);
    }

    public List<String> names() {
        return columns.stream().map(ProposedColumn::name).toList();
    }

    /** Also notes the doubts about each type, which is final only now. */
    public TableDefinition define(
            InputDefinition input,
            List<ColumnDefinition> furtherColumns,
            @Nullable List<String> key,
            @Nullable String lastUpdated,
            Notes notes) {
        for (ProposedColumn column : columns) {
            Optional.ofNullable(column.guess().doubt()).ifPresent(doubt -> notes.about(column.name(), doubt));
            if (column.type() == ColumnType.DATETIME && column.values().hasNanos()) {
                notes.about(
                        column.name(),
                        "Its times are stored to the microsecond. To keep all their digits, make it a string");
            }
        }
        return definition(notes.table(), input, furtherColumns, key, lastUpdated);
    }

    public TableDefinition definition(
            @Nullable String table,
            InputDefinition input,
            List<ColumnDefinition> furtherColumns,
            @Nullable List<String> key,
            @Nullable String lastUpdated) {
        List<ColumnDefinition> all = Stream.concat(
                        columns.stream().map(column -> column.definition(key != null && key.contains(column.name()))),
                        furtherColumns.stream())
                .toList();
        return TableDefinition.of(table, input, csv, all, key, lastUpdated);
    }

    /** Files without a header decide the order, since they have nothing else to go by. The others give the names. */
    private static Map<String, String> sourceNames(List<SampledFile> files) {
        List<SampledFile> withRecords =
                files.stream().filter(file -> file.role() != FileRole.DELETES).toList();
        Set<String> identities = withRecords.stream()
                .flatMap(file -> file.columns().keySet().stream())
                .collect(toSet());
        Map<String, String> names = new LinkedHashMap<>();
        files.stream()
                .filter(file -> file.role() != FileRole.DELETES
                        || (!file.outline().isNamed() && file.columns().keySet().equals(identities)))
                .sorted(Comparator.comparing(file -> file.outline().isNamed()))
                .forEach(file ->
                        file.columns().forEach((identity, column) -> names.putIfAbsent(identity, column.name())));
        Set<String> unnamed = new HashSet<>(identities);
        files.stream()
                .filter(file -> file.outline().isNamed())
                .forEach(file -> file.columns().forEach((identity, column) -> {
                    if (unnamed.remove(identity)) {
                        names.put(identity, column.name());
                    }
                }));
        return names;
    }

    private static Optional<String> absence(String identity, List<SampledFile> files) {
        for (SampledFile file : files) {
            String path = file.outline().file().path();
            Optional<SampledColumn> column = file.find(identity);
            if (column.isEmpty()) {
                return Optional.of(path + " lacks it");
            }
            if (column.get().timesLeftOff() >= SHORT_RECORDS_OF_A_HABIT) {
                return Optional.of(
                        "%d records of %s end before it".formatted(column.get().timesLeftOff(), path));
            }
        }
        return Optional.empty();
    }
}
