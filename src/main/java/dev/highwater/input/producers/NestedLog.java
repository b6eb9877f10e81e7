package dev.highwater.input.producers;

import dev.highwater.format.FileHead;
import dev.highwater.format.Formats;
import dev.highwater.format.OpenFile;
import dev.highwater.format.UndefinedFile;
import dev.highwater.format.infer.FileSample;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.input.propose.Sampler;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.CsvDialect;
import dev.highwater.model.FileRole;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import dev.highwater.model.RowJson;
import dev.highwater.storage.Entry;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * The sample of a log whose records hold their row in one object, and what is known about it in others.
 *
 * @param rows the samples of that object, of the files in which some record has it
 * @param events the other fields that were asked for, of the first records of each file
 */
record NestedLog(List<SampledFile> rows, List<JsonNode> events) {

    private static final int EVENTS_PER_FILE = 500;

    /** @param fields top-level fields that hold objects or arrays */
    static NestedLog of(LogFiles log, String row, List<String> fields, Sampler sampler, Notes notes) {
        List<SampledFile> rows = new ArrayList<>();
        List<JsonNode> events = new ArrayList<>();
        for (Entry.File file : log.sampledChanges()) {
            sampler.read(file, log.format(), source -> source.within(row).outline(), notes)
                    .filter(outline -> !outline.names().isEmpty())
                    .flatMap(outline -> sampler.sample(outline, FileRole.UPSERTS, notes))
                    .ifPresent(rows::add);
            sampler.read(file, log.format(), source -> firstEvents(source, fields), notes)
                    .ifPresent(events::addAll);
        }
        return new NestedLog(rows, events);
    }

    Content content(Notes notes) {
        return Content.of(rows.stream().map(SampledFile::outline).toList(), rows, notes);
    }

    boolean alwaysHas(String pointer) {
        return events.stream()
                .map(event -> event.at(pointer))
                .noneMatch(value -> value.isNull() || value.isMissingNode());
    }

    Optional<String> firstTextAt(String pointer) {
        return valuesAt(pointer).stream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .findFirst();
    }

    /** The distinct values at a pointer, other than null. */
    List<JsonNode> valuesAt(String pointer) {
        return events.stream()
                .map(event -> event.at(pointer))
                .filter(value -> !value.isNull() && !value.isMissingNode())
                .distinct()
                .toList();
    }

    private static List<JsonNode> firstEvents(UndefinedFile source, List<String> fields) {
        List<Column> columns = fields.stream()
                .map(field -> Column.found(field, ColumnType.JSON, field))
                .toList();
        List<JsonNode> events = new ArrayList<>();
        try (OpenFile file = Formats.open(source.request(CsvDialect.DEFAULT, columns))) {
            FileHead.read(file, new FileHead.Sink() {
                private int records;
                private long bytes;

                @Override
                public void row(Row row, long line) {
                    records++;
                    bytes += RowJson.bytesOf(row);
                    events.add(JsonMapper.shared()
                            .readTree(RowJson.of(columns, row).toString()));
                }

                @Override
                public void badRow(BadRow badRow, Operation operation) {
                    records++;
                }

                @Override
                public boolean isFull() {
                    return records >= EVENTS_PER_FILE || bytes >= FileSample.MAX_BYTES;
                }
            });
        }
        return events;
    }
}
