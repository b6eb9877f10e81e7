package dev.highwater.format.parquet;

import dev.highwater.format.parquet.ParquetShape.Entries;
import dev.highwater.format.parquet.ParquetShape.Span;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.JsonSyntax;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.Transform;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the lists, maps and structs of one column together again, as JSON, from the levels of its leaves. */
final class ParquetAssembler implements ParquetValues {

    private final ParquetField field;
    private final ParquetShape shape;
    private final ParquetCursor[] cursors;
    private final ParquetJson json;
    private final JsonSyntax syntax;
    private final Row value = new Row(List.of(Column.of("value", ColumnType.JSON)));
    private @Nullable BadValue fault;

    ParquetAssembler(ParquetField field, List<ParquetCursor> cursors, Limits limits, ParquetPageBudget budget) {
        this.field = field;
        this.shape = field.layout().shape();
        this.cursors = cursors.toArray(ParquetCursor[]::new);
        json = new ParquetJson(limits, field.declared().transforms().contains(Transform.STRIP_NUL), budget::take);
        syntax = new JsonSyntax(limits.maxJsonDepth());
        for (ParquetCursor cursor : cursors) {
            cursor.next();
        }
    }

    @Override
    public void next() {
        for (ParquetCursor cursor : cursors) {
            if (cursor.repetition() != 0) {
                throw cursor.mismatch();
            }
        }
        fault = null;
        json.truncate(0);
        if (skipsUnless(shape.span(), shape.span().definedAt())) {
            value.setNull(0);
            return;
        }
        write(shape);
        value.setBytes(0, json.bytes(), 0, json.length());
        if (fault != null) {
            throw fault;
        }
    }

    @Override
    public Row value() {
        return value;
    }

    @Override
    public void requireEnd() {
        for (ParquetCursor cursor : cursors) {
            if (!cursor.isPastEnd()) {
                throw cursor.mismatch();
            }
        }
    }

    private void write(ParquetShape node) {
        Span span = node.span();
        if (node instanceof ParquetShape.Absent || skipsUnless(span, span.definedAt())) {
            json.ascii("null");
        } else if (node instanceof ParquetShape.Struct struct) {
            writeStruct(struct);
        } else if (node instanceof ParquetShape.Sequence list) {
            json.put('[');
            writeEntries(span, list.entries(), null, list.element());
            json.put(']');
        } else if (node instanceof ParquetShape.Mapping map) {
            json.put('{');
            writeEntries(span, map.entries(), map.key(), map.value());
            json.put('}');
        } else if (node instanceof ParquetShape.Unreadable unreadable) {
            throw field.unsupported(unreadable.description());
        } else {
            writeLeaf(cursors[span.from()]);
        }
    }

    private void writeStruct(ParquetShape.Struct struct) {
        char before = '{';
        for (ParquetShape.Member member : struct.members()) {
            json.put(before);
            json.string(member.name());
            json.put(':');
            write(member.shape());
            before = ',';
        }
        json.put('}');
        int end = json.length();
        for (ParquetShape.Member member : struct.unused()) {
            write(member.shape());
            json.truncate(end);
        }
    }

    private void writeEntries(Span span, Entries entries, @Nullable ParquetShape key, ParquetShape element) {
        boolean more = !skipsUnless(span, entries.definedAt());
        while (more) {
            if (key != null) {
                writeKey(key);
            }
            write(element);
            more = cursors[span.from()].repetition() == entries.repeatedAt();
            if (more) {
                json.put(',');
            }
        }
    }

    /** JSON has only strings as keys, so any other key becomes a string of its JSON. */
    private void writeKey(ParquetShape key) {
        int start = json.length();
        write(key);
        if (json.bytes()[start] != '"') {
            byte[] written = Arrays.copyOfRange(json.bytes(), start, json.length());
            json.truncate(start);
            json.string(written, 0, written.length);
        }
        json.put(':');
    }

    private void writeLeaf(ParquetCursor cursor) {
        Row leaf = cursor.value();
        if (cursor.kind() == ParquetKind.JSON && isJson(leaf)) {
            json.verbatim(leaf.buffer(0), leaf.offset(0), leaf.length(0));
        } else {
            json.scalar(cursor.kind(), leaf);
        }
        cursor.next();
    }

    /** Checked on its own, since text like {@code 1,2} would pass within a list. */
    private boolean isJson(Row leaf) {
        try {
            syntax.check(leaf.buffer(0), leaf.offset(0), leaf.offset(0) + leaf.length(0));
            return true;
        } catch (BadValue bad) {
            fault = new BadValue(bad.code(), "a JSON field within the value " + bad.fault());
            return false;
        }
    }

    /** A null, like an empty list, is one entry in each leaf below it. */
    private boolean skipsUnless(Span span, int definedAt) {
        if (cursors[span.from()].definition() >= definedAt) {
            return false;
        }
        for (int leaf = span.from(); leaf < span.to(); leaf++) {
            if (cursors[leaf].definition() >= definedAt) {
                throw cursors[leaf].mismatch();
            }
            cursors[leaf].next();
        }
        return true;
    }
}
