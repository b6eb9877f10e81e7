package dev.highwater.format.parquet;

import dev.highwater.format.parquet.ParquetShape.Entries;
import dev.highwater.format.parquet.ParquetShape.Span;
import dev.highwater.format.typed.FixedValue;
import dev.highwater.format.typed.JsonBuffer;
import dev.highwater.format.typed.TypedField;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.value.BadValue;
import dev.highwater.model.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Puts the lists, maps and structs of one field together again, as JSON, from the levels of its leaves. */
final class ParquetAssembler {

    private final TypedField field;
    private final ParquetShape shape;
    /** By the index of their leaves in the column, less that of the first. */
    private final ParquetCursor[] cursors;

    private final int firstLeaf;
    private final JsonBuffer json;
    private final Map<FixedValue, TypedValues> fixedValues = new HashMap<>();
    private @Nullable BadValue fault;

    ParquetAssembler(TypedField field, ParquetShape shape, List<ParquetCursor> cursors, ParquetPageBudget budget) {
        this.field = field;
        this.shape = shape;
        this.cursors = cursors.toArray(ParquetCursor[]::new);
        firstLeaf = shape.span().from();
        json = field.newJson(budget::take);
    }

    /**
     * Moves the cursors past one value, and sets it in slot 0.
     *
     * @return what is wrong with a JSON field within it
     */
    @Nullable
    BadValue read(Row value) {
        fault = null;
        json.truncate(0);
        if (skipsUnless(shape.span(), shape.span().definedAt())) {
            value.setNull(0);
        } else {
            write(shape);
            value.setBytes(0, json.bytes(), 0, json.length());
        }
        return fault;
    }

    private void write(ParquetShape node) {
        Span span = node.span();
        if (node instanceof ParquetShape.Fixed fixed) {
            TypedValues values = fixedValues.computeIfAbsent(fixed.value(), field::inEveryRow);
            json.scalar(values.type().kind(), values.value());
        } else if (node instanceof ParquetShape.Absent || skipsUnless(span, span.definedAt())) {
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
            writeLeaf(cursor(span.from()));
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
                int start = json.length();
                write(key);
                json.endKey(start);
            }
            write(element);
            more = cursor(span.from()).repetition() == entries.repeatedAt();
            if (more) {
                json.put(',');
            }
        }
    }

    private void writeLeaf(ParquetCursor cursor) {
        BadValue bad = json.member(cursor.type().kind(), cursor.value());
        fault = bad == null ? fault : bad;
        cursor.next();
    }

    private ParquetCursor cursor(int leaf) {
        return cursors[leaf - firstLeaf];
    }

    /** A null, like an empty list, is one entry in each leaf below it. */
    private boolean skipsUnless(Span span, int definedAt) {
        if (cursor(span.from()).definition() >= definedAt) {
            return false;
        }
        for (int leaf = span.from(); leaf < span.to(); leaf++) {
            if (cursor(leaf).definition() >= definedAt) {
                throw cursor(leaf).mismatch();
            }
            cursor(leaf).next();
        }
        return true;
    }
}
