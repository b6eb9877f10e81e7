package dev.highwater.input.producers;

import dev.highwater.definition.InputBuilder;
import dev.highwater.format.FileOutline;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Search;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells the change logs among files of no known layout, which as a file set would keep every version of every row. */
public record LooseLogs(Search search) {

    private static final int MAX_OPERATIONS = 8;

    /** No column of a table's own has such a name. */
    private static final Pattern NAME_OF_OPERATION = Pattern.compile(
            "op|op_(type|flag|code)|(cdc|dml|dms|sys_change)_(op|operation|action|type|flag)|header_change_oper"
                    + "|metadata_action|row_(marker|kind)|value_kind|hoodie_operation");

    /** A table may well have these, so their values have to look like operations too. */
    private static final Pattern MAYBE_OPERATION =
            Pattern.compile("operation(_type|_code)?|change_(type|op|operation|flag)");

    /** These are common names, and count only beside a table's name and its row, as Maxwell, Canal and wal2json write them. */
    private static final Set<String> OPERATION_IN_ENVELOPE = Set.of("type", "action");

    private static final Vocabulary USUAL_WORDS = Vocabulary.NONE
            .and(Change.INSERT, spellings("i", "c", "+i", "insert", "create"))
            .and(Change.UPDATE, spellings("u", "+u", "update", "upsert", "update_postimage"))
            .and(Change.DELETE, spellings("d", "-d", "delete"))
            .and(Change.IGNORED, spellings("-u", "update_preimage"));

    /** Letters and digits, whose meaning only the writer knows. */
    private static final Vocabulary CODES = Vocabulary.NONE.and(
            Change.IGNORED, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".split(""));

    /** Whether its records are the events of a known producer. */
    public static boolean isKnown(FileOutline outline) {
        return DebeziumProposal.recognises(outline) || DatastreamLayout.recognises(outline);
    }

    /** Proposes a table if the records are a known producer's, and answers whether they are. */
    public boolean proposeKnown(LogFiles log, List<FileOutline> outlines) {
        if (outlines.stream().anyMatch(DebeziumProposal::recognises)) {
            new DebeziumProposal(search, log, /* isInOrder= */ false, List.of()).offer();
        } else if (outlines.stream().anyMatch(DatastreamLayout::recognises)) {
            new DatastreamLayout(search).offer(log);
        } else {
            return false;
        }
        return true;
    }

    /** Gives a draft if a column looks like an operation, and answers whether one does. */
    public boolean proposeUnknown(LogFiles log, List<SampledFile> files, Content content, Notes notes) {
        FlatLog sample = new FlatLog(files);
        Optional<ProposedColumn> found = content.columns().stream()
                .filter(column -> (isEnvelope(content) && OPERATION_IN_ENVELOPE.contains(column.name()))
                        || isOperation(column, column.equals(content.columns().get(0)), samplesOf(column, files)))
                .findFirst();
        found.ifPresent(operation -> {
            List<SampledColumn> values = samplesOf(operation, files);
            Vocabulary known = USUAL_WORDS.usedIn(values);
            notes.decide(
                    ("%s looks like the operation of a change log, of a producer that is not known. As a file set, the table would keep"
                                    + " every version of a row, and deleted ones. List what each value means in input.operation, set primaryKey, and set"
                                    + " input.orderBy unless files and lines are in order. If it is an ordinary column, make the input a file set")
                            .formatted(operation.name()));
            List<ProposedColumn> key = new LogKeyFinder(
                            log.table(),
                            content.columns().stream()
                                    .filter(column -> !column.equals(operation))
                                    .toList(),
                            sample.changes(values.get(0).name(), known, Change.UPDATE),
                            Notes.discarded())
                    .find();
            InputBuilder input = log.input()
                    .operation(known.in(Objects.requireNonNullElse(operation.sourceName(), operation.name())));
            log.offer(LogTable.define(input, content, key, List.of(), notes), search, notes);
        });
        return found.isPresent();
    }

    private static boolean isEnvelope(Content content) {
        List<String> fields = content.columns().stream()
                .map(column -> Objects.requireNonNullElse(column.sourceName(), column.name()))
                .toList();
        return fields.contains("table") && (fields.contains("data") || fields.contains("columns"));
    }

    private static boolean isOperation(ProposedColumn column, boolean isFirst, List<SampledColumn> values) {
        boolean isUnnamed = column.sourceName() == null && isFirst;
        boolean isNamedSo = NAME_OF_OPERATION.matcher(column.name()).matches();
        if (!isUnnamed && !isNamedSo && !MAYBE_OPERATION.matcher(column.name()).matches()) {
            return false;
        }
        Vocabulary used = USUAL_WORDS.usedIn(values);
        if (isUnnamed) {
            return used.has(Change.UPDATE) && values.stream().allMatch(USUAL_WORDS::covers);
        }
        return !column.values().isEmpty()
                && values.stream()
                                .flatMapToLong(SampledColumn::fingerprints)
                                .distinct()
                                .count()
                        <= MAX_OPERATIONS
                && (isNamedSo || !used.words().isEmpty() || values.stream().allMatch(CODES::covers));
    }

    private static List<SampledColumn> samplesOf(ProposedColumn column, List<SampledFile> files) {
        return files.stream()
                .flatMap(file -> file.find(column.identity()).stream())
                .toList();
    }

    private static String[] spellings(String... words) {
        return Stream.of(words)
                .flatMap(word -> Stream.of(
                        word,
                        word.toUpperCase(Locale.ROOT),
                        word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1)))
                .distinct()
                .toArray(String[]::new);
    }
}
