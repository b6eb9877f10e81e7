package dev.highwater.format.json;

import dev.highwater.format.ColumnMatching;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.RowSink;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the records of one block into rows. For one thread. */
final class JsonRows {

    private final JsonNames names;
    private final JsonBlock block;
    private final JsonFields fields;
    private final JsonRecords records;
    private final RowFinisher finisher;
    /** The columns that are read, and at the same index the source of each and what takes its values. */
    private final int[] columns;

    private final JsonFields.Source[] sources;
    private final JsonValues[] values;

    JsonRows(ReadRequest request, JsonNames names, FileHabits habits, JsonBlock block, RowSink sink) {
        this.names = names;
        this.block = block;
        ColumnMatching matching = names.matching();
        fields = names.newFields();
        records = new JsonRecords(request, block, fields);
        finisher = new RowFinisher(request, matching, habits, sink);
        columns = IntStream.range(0, request.columns().size())
                .filter(column -> matching.fieldOf(column) != ColumnMatching.ABSENT)
                .toArray();
        sources = IntStream.of(columns)
                .mapToObj(column -> fields.source(request.columns().get(column).sourceName()))
                .toArray(JsonFields.Source[]::new);
        values = IntStream.of(columns)
                .mapToObj(column -> new JsonValues(request, column, finisher, records, block.text()))
                .toArray(JsonValues[]::new);
    }

    void readAll() {
        Supplier<String> raw = records::raw;
        try {
            while (records.next()) {
                String fault = records.fault();
                if (fault == null) {
                    for (int i = 0; i < columns.length; i++) {
                        values[i].give(find(i));
                    }
                } else {
                    finisher.reject(RowFinisher.NO_COLUMN, fault);
                    guessKey();
                }
                finisher.finish(records.line(), raw);
            }
        } finally {
            names.note(fields);
        }
    }

    private @Nullable JsonField find(int i) {
        try {
            return fields.find(sources[i]);
        } catch (BadValue unclear) {
            finisher.reject(columns[i], unclear.code(), unclear.fault());
            return null;
        }
    }

    /** A value is whole if a comma follows it. */
    private void guessKey() {
        byte[] text = block.text();
        for (int i = 0; i < columns.length; i++) {
            if (finisher.key().has(columns[i])) {
                JsonField value = find(i);
                if (value != null && value.isPlain() && value.end < block.length() && text[value.end] == ',') {
                    finisher.key().guess(columns[i], text, value.contentStart(), value.contentLength());
                } else {
                    finisher.key().lacks(columns[i]);
                }
            }
        }
    }
}
