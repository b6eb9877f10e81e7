package dev.highwater.input.producers;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.OrderDefinition;
import dev.highwater.format.CsvHints;
import dev.highwater.format.FileOutline;
import dev.highwater.format.infer.SampledColumn;
import dev.highwater.format.json.JsonOutline;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Search;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Producer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The table for Debezium's events, whole or flattened by ExtractNewRecordState.
 *
 * @param isInOrder whether the order of the files and of their records is that of Kafka's offsets
 * @param statedKey empty if the files do not tell it
 */
record DebeziumProposal(Search search, LogFiles log, boolean isInOrder, List<String> statedKey) {

    static final Vocabulary OPERATIONS = Vocabulary.NONE
            .and(Change.INSERT, "c")
            .and(Change.UPDATE, "u")
            .and(Change.READ, "r")
            .and(Change.DELETE, "d")
            .and(Change.TRUNCATE, "t")
            .and(Change.IGNORED, "m");

    private static final String UNAVAILABLE = "__debezium_unavailable_value";
    private static final String FLAT_OP = "__op";
    private static final String FLAT_DELETED = "__deleted";

    static boolean recognises(FileOutline outline) {
        return isEnvelope(outline)
                || outline.names().contains(FLAT_OP)
                || outline.names().contains(FLAT_DELETED);
    }

    /** A writer may leave out what is null. */
    private static boolean isEnvelope(FileOutline outline) {
        List<String> names = Stream.concat(outline.names().stream(), outline.unreadable().stream())
                .toList();
        return outline.format() != FileFormat.CSV
                && names.containsAll(List.of("op", "source"))
                && (names.contains("after") || names.contains("before"));
    }

    void offer() {
        Optional<FileOutline> telling = log.sampledChanges().stream()
                .flatMap(file -> search.sampler().outline(file, log.format(), Notes.discarded()).stream())
                .filter(DebeziumProposal::recognises)
                .findFirst();
        if (telling.isEmpty()) {
            search.findings()
                    .general()
                    .add(
                            "%s and the other files of its topic hold no events of Debezium's, unlike those beside them, and were passed over"
                                    .formatted(log.changes().get(0).path()));
            return;
        }
        Notes notes = search.findings().newTable(log.table(), Producer.DEBEZIUM);
        if (isEnvelope(telling.get())) {
            offerEnvelopes(notes);
        } else {
            offerFlattened(notes);
        }
    }

    private void offerEnvelopes(Notes notes) {
        NestedLog sample = NestedLog.of(log, "/after", List.of("source"), search.sampler(), notes);
        String connector = sample.firstTextAt("/source/connector").orElse("");
        if (connector.equals("mongodb")) {
            notes.add(
                    "No table is proposed: an event from MongoDB holds its document as text, and a delete has its key only in Kafka's key. Flatten the events with ExtractNewDocumentState, and have it rewrite deletes");
            return;
        }
        if (sample.rows().isEmpty()) {
            LogTable.noteNoRows(notes);
            return;
        }
        requireOneTable(sample, notes);
        Content content = sample.content(notes);
        Optional<List<OrderDefinition>> order =
                DebeziumConnector.named(connector).flatMap(known -> known.order("/source/", sample::alwaysHas));
        String table = sample.firstTextAt("/source/table").orElse(log.table());
        List<ProposedColumn> key = statedKey.isEmpty()
                ? DebeziumEnvelopes.findKey(table, log, sample, content, search.sampler(), notes)
                : LogKeyFinder.stated(statedKey, content, notes);
        InputBuilder input =
                log.input().operation(OPERATIONS.in("op")).row("after").deletedRow("before");
        finish(input, order, sample.rows().get(0), notes);
        log.offer(LogTable.define(input, content, key, List.of(), notes), search, notes);
    }

    private void offerFlattened(Notes notes) {
        FlatLog sample = FlatLog.of(log, CsvHints.NONE, search.sampler(), notes);
        if (sample.files().isEmpty()) {
            LogTable.noteNoRows(notes);
            return;
        }
        boolean hasOp = !sample.fields(FLAT_OP).isEmpty();
        String operation = hasOp ? FLAT_OP : FLAT_DELETED;
        Vocabulary vocabulary = hasOp ? OPERATIONS : Vocabulary.DELETED_FLAG;
        if (sample.fields(FLAT_DELETED).isEmpty()
                && !OPERATIONS.usedIn(sample.fields(FLAT_OP)).has(Change.DELETE)) {
            notes.decide(
                    "The events have no __deleted, so ExtractNewRecordState most likely drops deletes, and deleted rows would stay. Have it rewrite them, or decide that this is what you want");
        }
        Predicate<String> isAlwaysThere =
                name -> sample.fields(name).size() == sample.files().size()
                        && sample.fields(name).stream()
                                .flatMapToLong(SampledColumn::fingerprints)
                                .noneMatch(value -> value == SampledColumn.NOTHING);
        Optional<List<OrderDefinition>> order = Stream.of(DebeziumConnector.values())
                .flatMap(connector ->
                        Stream.of("__", "__source_").flatMap(prefix -> connector.order(prefix, isAlwaysThere).stream()))
                .findFirst();
        Map<String, ColumnType> added = new LinkedHashMap<>();
        sample.files().stream()
                .flatMap(file -> file.columns().values().stream())
                .filter(field -> field.name().startsWith("__"))
                .forEach(field -> added.putIfAbsent(
                        field.name(), Objects.requireNonNullElse(field.storedType(), ColumnType.STRING)));
        Content content = sample.content(added.keySet(), List.of(), notes);
        List<ProposedColumn> key = statedKey.isEmpty()
                ? new LogKeyFinder(
                                log.table(),
                                content.columns(),
                                sample.changes(operation, vocabulary, Change.UPDATE),
                                notes)
                        .find()
                : LogKeyFinder.stated(statedKey, content, notes);
        added.remove(operation);
        order.ifPresent(fields -> fields.forEach(field -> added.remove(field.field())));
        List<ColumnDefinition> unstored = added.entrySet().stream()
                .map(field -> LogTable.unstored(field.getKey(), field.getKey(), field.getValue()))
                .toList();
        InputBuilder input = log.input().operation(vocabulary.in(operation));
        finish(input, order, sample.files().get(0), notes);
        log.offer(LogTable.define(input, content, key, unstored, notes), search, notes);
    }

    private void finish(InputBuilder input, Optional<List<OrderDefinition>> order, SampledFile first, Notes notes) {
        input.orderBy(order.orElse(null)).unchanged(UNAVAILABLE);
        if (order.isEmpty() && isInOrder) {
            notes.add(
                    "Not every event has a place in the database's log, so Kafka's offsets order them. That holds while a key stays in one partition");
        } else if (order.isEmpty()) {
            notes.decide(
                    "Not every event has a place in the database's log, so they would be applied in the order of their files' names. Check that this is right, or set input.orderBy");
        }
        if (first.outline() instanceof JsonOutline json && !json.carriesSchema()) {
            notes.add(
                    "The events have no schema, so dates and times are numbers since 1970, and decimals are Base64 text. Give a column of dates its type and a datePattern such as epochDays or epochMicros, and set decimal.handling.mode to string in Debezium, or schemas.enable in its converter");
        }
    }

    private static void requireOneTable(NestedLog sample, Notes notes) {
        Stream.of("db", "schema", "table")
                .map(field -> sample.valuesAt("/source/" + field))
                .map(names -> names.stream()
                        .map(name -> name.asString(""))
                        .filter(name -> !name.isEmpty())
                        .toList())
                .filter(names -> names.size() > 1)
                .findFirst()
                .ifPresent(names -> notes.decide(
                        "The events come from several tables, as %s and %s show, and rows with the same key would replace each other. Give each table a topic of its own, or check that their keys differ"
                                .formatted(Excerpt.quoted(names.get(0)), Excerpt.quoted(names.get(1)))));
    }
}
