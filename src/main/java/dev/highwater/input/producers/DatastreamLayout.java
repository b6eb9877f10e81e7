package dev.highwater.input.producers;

import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.OrderDefinition;
import dev.highwater.format.FileOutline;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.Search;
import dev.highwater.model.ColumnType;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The folder that Google Datastream writes for a table, with a folder for each minute. Its events state key and order. */
record DatastreamLayout(Search search) implements LogLayout {

    private static final String METADATA = "source_metadata";
    private static final String SORT_KEYS = "sort_keys";
    private static final String IS_DELETED = "/source_metadata/is_deleted";

    private static final Pattern PATH = Pattern.compile("(?s)(.*/)?\\d{4}(/\\d\\d){4}/[^/]+\\.(avro|jsonl?)(\\.gz)?");

    /** A changed key is an UPDATE-DELETE of the old one and an UPDATE-INSERT of the new. */
    private static final Vocabulary CHANGE_TYPES = Vocabulary.NONE
            .and(Change.INSERT, "INSERT", "CREATE")
            .and(Change.UPDATE, "UPDATE", "UPDATE-INSERT")
            .andNull(Change.READ)
            .and(Change.DELETE, "DELETE", "UPDATE-DELETE");

    static boolean recognises(FileOutline outline) {
        return outline.format() != FileFormat.CSV
                && outline.names().containsAll(List.of("payload", METADATA, "read_method"));
    }

    @Override
    public boolean isMarkedBy(String folder, Entry.File file) {
        return LogFiles.outlineOf(file, search)
                .filter(DatastreamLayout::recognises)
                .isPresent();
    }

    @Override
    public boolean takes(Entry entry) {
        return entry instanceof Entry.File ? PATH.matcher(entry.path()).matches() : LogFolder.isPartition(entry);
    }

    @Override
    public void propose(LogFolder folder) {
        List<Entry.File> files = folder.files().stream().filter(this::takes).toList();
        String folders = DatedFolders.patternOf(folder.partitionsOf(files), List.of(DatedFolders.YEAR_FIRST))
                .orElse(DatedFolders.ANY);
        offer(new LogFiles(
                folder.name(),
                LogFiles.formatOf(files.get(files.size() - 1)).orElseThrow(),
                List.of(folder.prefix() + folders + "{*}" + LogFiles.endingOf(files)),
                files));
    }

    void offer(LogFiles log) {
        NestedLog sample = NestedLog.of(
                log,
                "/payload",
                List.of(METADATA, SORT_KEYS),
                search.sampler(),
                search.findings().general());
        String table = log.table().isEmpty()
                ? sample.firstTextAt("/source_metadata/table").orElse("")
                : log.table();
        Notes notes = search.findings().newTable(table, Producer.DATASTREAM);
        if (sample.rows().isEmpty() || sample.events().isEmpty()) {
            LogTable.noteNoRows(notes);
            return;
        }
        Content content = sample.content(notes);
        InputBuilder input = log.input()
                .operation(
                        sample.alwaysHas(IS_DELETED)
                                ? Vocabulary.DELETED_FLAG.in(IS_DELETED)
                                : CHANGE_TYPES.in("/source_metadata/change_type"))
                .row("payload")
                .orderBy(orderOf(sample, notes));
        List<ProposedColumn> key = LogKeyFinder.stated(keyOf(sample, notes), content, notes);
        log.offer(LogTable.define(input, content, key, List.of(), notes), search, notes);
    }

    /** For SQL Server it has another name. */
    private static List<String> keyOf(NestedLog sample, Notes notes) {
        List<List<String>> keys = Stream.of("primary_keys", "replication_index")
                .flatMap(field -> sample.valuesAt("/source_metadata/" + field).stream())
                .map(names -> texts(names.valueStream().toList()))
                .filter(names -> !names.isEmpty())
                .distinct()
                .toList();
        if (keys.size() != 1) {
            notes.decide("The events name %s. Set primaryKey to the columns that identify a row"
                    .formatted(keys.isEmpty() ? "no key, as for a table that has none" : "different keys"));
        }
        return keys.isEmpty() ? List.of() : keys.get(keys.size() - 1);
    }

    /** Neither the files nor their lines are in order, and the number and the types of the sort keys differ by source. */
    private static List<OrderDefinition> orderOf(NestedLog sample, Notes notes) {
        List<OrderDefinition> order = new ArrayList<>();
        for (String key = "/sort_keys/0"; !sample.valuesAt(key).isEmpty(); key = "/sort_keys/" + order.size()) {
            boolean isNumber = sample.valuesAt(key).stream().allMatch(JsonNode::isIntegralNumber);
            if (!isNumber && sample.valuesAt(key).stream().anyMatch(JsonNode::isNumber)) {
                notes.decide("%s holds both numbers and text, and as text 10 would rank before 9. Check input.orderBy"
                        .formatted(key));
            }
            order.add(new OrderDefinition(key, isNumber ? ColumnType.INTEGER : ColumnType.STRING));
        }
        if (sample.valuesAt("/sort_keys").stream().anyMatch(keys -> keys.size() > order.size())) {
            notes.decide(
                    "/sort_keys/%d is null in every sampled event, so its type is not known, and without it changes of one moment would rank by their files. Discover again once changes have come, or complete input.orderBy"
                            .formatted(order.size()));
        }
        if (order.isEmpty()) {
            notes.decide(
                    "The events have no sort_keys, and source_timestamp may be the same for two changes to one row. Add the source's place in its log to input.orderBy");
            order.add(new OrderDefinition("/source_timestamp", ColumnType.DATETIME));
        }
        return order;
    }

    private static List<String> texts(List<JsonNode> values) {
        return values.stream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }
}
