package dev.highwater.format;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.Fitter;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.KeyDigest;
import dev.highwater.model.Row;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Saves what can be known of a bad row's key. The row is reused, so a value that was not read is an earlier record's. */
public final class BadRowKey {

    private final ReadRequest request;
    private final Row row;
    private final List<Integer> columns;
    private final List<Integer> read;
    private final @Nullable ComputedColumns computed;
    private final BitSet unread = new BitSet();
    private final Map<Integer, ValueParser> guessers = new HashMap<>();

    BadRowKey(ReadRequest request, Row row, @Nullable ComputedColumns computed) {
        this.computed = computed;
        this.read = request.table().readForKey().stream()
                .map(column -> request.table().indexOf(column.name()))
                .toList();
        this.request = request;
        this.row = row;
        this.columns = request.table().primaryKey().stream()
                .map(request.table()::indexOf)
                .toList();
    }

    /** Whether the column is in the key, or the key is computed from it. */
    public boolean has(int column) {
        return read.contains(column);
    }

    public void lacks(int column) {
        unread.set(column);
    }

    /** For a record that is rejected whole. The text may be another column's, so it says nothing of the file's habits. */
    public void guess(int column, byte[] text, int offset, int length) {
        ValueParser parser =
                guessers.computeIfAbsent(column, same -> request.newParser(column, FileHabits.none(request.columns())));
        try {
            parser.parse(text, offset, length, row);
            Fitter.of(request.table(), request.columns().get(column), request.limits())
                    .fitAny(row, column);
        } catch (BadValue noKey) {
            lacks(column);
        }
    }

    /** Ends a record whose faults did not matter. */
    void forget() {
        unread.clear();
    }

    /** Ends the record. */
    @Nullable
    UUID take() {
        unread.stream().forEach(row::setNull);
        unread.clear();
        if (computed != null) {
            computed.computeKey(read);
        }
        if (columns.isEmpty() || columns.stream().anyMatch(row::isNull)) {
            return null;
        }
        KeyDigest digest = new KeyDigest();
        columns.forEach(column -> digest.add(row, column));
        return digest.value();
    }
}
