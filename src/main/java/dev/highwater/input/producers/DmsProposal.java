package dev.highwater.input.producers;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.format.CsvHints;
import dev.highwater.format.FileOutline;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.input.propose.Search;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The table for the files of AWS DMS, whose order is that of the files and of their lines. */
record DmsProposal(Search search, LogFiles log) {

    private static final String OP = "Op";
    private static final Vocabulary OPERATIONS =
            Vocabulary.NONE.and(Change.INSERT, "I").and(Change.UPDATE, "U").and(Change.DELETE, "D");

    static boolean hasOperation(Entry.File file, Sampler sampler) {
        Notes unheard = Notes.discarded();
        return LogFiles.formatOf(file)
                .flatMap(format -> sampler.outline(file, format, headed(true), unheard))
                .flatMap(outline -> startsWithOp(outline)
                        ? Optional.of(true)
                        : sampler.sample(outline.withoutHeader(), FileRole.UPSERTS, unheard)
                                .map(DmsProposal::startsWithOperations))
                .orElse(false);
    }

    void offer() {
        Notes notes = search.findings().newTable(log.table(), Producer.AWS_DMS);
        FlatLog sample = FlatLog.of(log, headed(hasHeader(notes)), search.sampler(), notes);
        if (sample.files().isEmpty()) {
            LogTable.noteNoRows(notes);
            return;
        }
        boolean isNamed = sample.files().get(0).outline().isNamed();
        boolean hasOperation = reviewOperations(sample, notes);
        FlatLog aligned = isNamed
                ? sample
                : new FlatLog(
                        sample.files().stream().map(file -> align(file, sample)).toList());
        List<String> nullValues = log.format() == FileFormat.CSV ? List.of("NULL") : List.of();
        Content content = aligned.content(List.of(OP), nullValues, notes);
        List<ProposedColumn> key = new LogKeyFinder(
                        log.table(), withoutStamp(content), aligned.changes(OP, OPERATIONS, Change.LOADED), notes)
                .find();
        InputBuilder input = log.input().operation(hasOperation ? OPERATIONS.in(isNamed ? OP : "op") : null);
        List<ColumnDefinition> unstored =
                hasOperation && !isNamed ? List.of(LogTable.unstored("op", null, ColumnType.STRING)) : List.of();
        if (log.initial().isEmpty()) {
            notes.add(
                    "There is no full load, so the table gets only the rows that have changed, until LOAD files come");
        }
        log.offer(LogTable.define(input, content, key, unstored, notes), search, notes);
    }

    /** Op tells a header for certain. A full load without it has to be judged by its values. */
    private boolean hasHeader(Notes notes) {
        Notes unheard = Notes.discarded();
        Sampler sampler = search.sampler();
        Optional<Entry.File> telling = Stream.concat(log.sampledChanges().stream(), log.sampledInitial().stream())
                .limit(2)
                .filter(file -> hasOperation(file, sampler))
                .findFirst();
        if (telling.isPresent()) {
            return sampler.outline(telling.get(), log.format(), headed(true), unheard)
                    .filter(DmsProposal::startsWithOp)
                    .isPresent();
        }
        Optional<FileOutline> first = Stream.concat(log.sampledInitial().stream(), log.sampledChanges().stream())
                .findFirst()
                .flatMap(file -> sampler.outline(file, log.format(), unheard));
        if (first.filter(outline -> outline.isNamed() && !outline.isSurelyNamed())
                .isPresent()) {
            notes.decide(
                    "Little tells whether the first line of %s is a row. If AddColumnName is set in AWS DMS, set csv.header to true and use its names"
                            .formatted(first.orElseThrow().file().path()));
        }
        return first.filter(FileOutline::isSurelyNamed).isPresent();
    }

    /** False if no file of changes has the operation, as under CdcInsertsOnly. */
    private static boolean reviewOperations(FlatLog sample, Notes notes) {
        List<SampledFile> changes = sample.files().stream()
                .filter(file -> file.role() != FileRole.FULL)
                .toList();
        if (changes.isEmpty() || changes.stream().anyMatch(DmsProposal::hasOperationField)) {
            return true;
        }
        notes.decide(
                "%s does not start with the operation, as under CdcInsertsOnly or CdcInsertsAndUpdates, so no row would ever be deleted. Decide whether that is what you want"
                        .formatted(changes.get(0).outline().file().path()));
        return false;
    }

    /** Names the fields of a file without a header, so that a column has one name whether or not Op precedes it. */
    private static SampledFile align(SampledFile file, FlatLog sample) {
        int width = file.columns().size();
        List<SampledFile> changes = sample.files().stream()
                .filter(each -> each.role() != FileRole.FULL)
                .toList();
        // In a full load, a first column that is I in every row may also be the table's own.
        boolean hasOp = file.role() == FileRole.FULL
                ? startsWithOperations(file)
                        && !OPERATIONS.usedIn(List.of(firstField(file))).has(Change.UPDATE)
                        && !OPERATIONS.usedIn(List.of(firstField(file))).has(Change.DELETE)
                        && (changes.isEmpty() || changes.get(0).columns().size() != width + 1)
                : changes.stream().anyMatch(DmsProposal::startsWithOperations);
        return file.renamed(IntStream.range(0, width)
                .mapToObj(field -> hasOp && field == 0 ? OP : "column_" + (hasOp ? field : field + 1))
                .toList());
    }

    /** The column that TimestampColumnName adds comes first, and is in every delete without being part of the key. */
    private static List<ProposedColumn> withoutStamp(Content content) {
        List<ProposedColumn> columns = content.columns();
        boolean hasStamp = columns.size() > 1 && columns.get(0).asText().meantType() == ColumnType.DATETIME;
        return hasStamp ? columns.subList(1, columns.size()) : columns;
    }

    private static boolean hasOperationField(SampledFile file) {
        return file.outline().isNamed() ? startsWithOp(file.outline()) : startsWithOperations(file);
    }

    private static boolean startsWithOp(FileOutline outline) {
        return !outline.names().isEmpty() && outline.names().get(0).equals(OP);
    }

    private static boolean startsWithOperations(SampledFile file) {
        return file.rowCount() > 0 && file.columns().size() > 1 && OPERATIONS.covers(firstField(file));
    }

    private static SampledColumn firstField(SampledFile file) {
        return file.columns().values().iterator().next();
    }

    private static CsvHints headed(boolean hasHeader) {
        return new CsvHints(null, hasHeader, 0);
    }
}
