package dev.highwater.format.typed;

import dev.highwater.format.RowFinisher;
import dev.highwater.format.RowSelection;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Reads the rows of one part of a file into a sink. For one thread. */
public final class TypedRows {

    private final List<TypedField> fields;
    private final RowFinisher finisher;
    private final Limits limits;
    private final int[] slots;
    private final TypedValues[] columns;
    private final Supplier<String> raw;

    /** The type of each field's latest value, and its conversion. */
    private final StoredType[] types;

    private final Conversion[] conversions;
    private final Map<Choice, Conversion> chosen = new HashMap<>();

    private record Choice(int field, StoredType type) {}

    /** @param values of each of the fields */
    public TypedRows(List<TypedField> fields, List<? extends TypedValues> values, RowFinisher finisher, Limits limits) {
        this.fields = fields;
        this.finisher = finisher;
        this.limits = limits;
        slots = fields.stream().mapToInt(TypedField::slot).toArray();
        columns = values.toArray(TypedValues[]::new);
        types = new StoredType[slots.length];
        conversions = new Conversion[slots.length];
        raw = () -> RawRow.of(fields, columns);
    }

    /** Moves each field to its next value, and hands the sink the row of this number. */
    public void read(long row) {
        fill();
        finisher.finish(row, raw);
    }

    /** The same, or passes over it, as a table format says. */
    public void read(long row, RowSelection selection) {
        Operation operation = selection.of(row - 1);
        if (operation == Operation.IGNORE) {
            skip(row, 1);
        } else if (operation == Operation.RETRACT) {
            finisher.row().setOperation(operation);
            read(row);
            finisher.row().setOperation(Operation.UPSERT);
        } else {
            read(row);
        }
    }

    public void requireEnd() {
        for (TypedValues column : columns) {
            column.requireEnd();
        }
    }

    /** Passes over so many rows, from the one of this number on. */
    public void skip(long first, long count) {
        for (int field = 0; field < columns.length; field++) {
            if (!columns[field].skip(count)) {
                for (long row = first; row < first + count; row++) {
                    decodeAndDrop(field, row);
                }
            }
        }
    }

    /** A deleted row is never a bad one. But a value over a limit leaves its column out of step, and fails the file. */
    private void decodeAndDrop(int field, long row) {
        try {
            columns[field].next();
        } catch (BadValue bad) {
            if (bad.code() != ErrorCode.BAD_ROW) {
                finisher.reject(slots[field], bad.code(), bad.fault());
                finisher.finish(row, raw);
            }
        }
    }

    private void fill() {
        long recordBytes = 0;
        for (int i = 0; i < columns.length; i++) {
            try {
                columns[i].next();
            } catch (BadValue bad) {
                finisher.reject(slots[i], bad.code(), bad.fault());
            }
            Row value = columns[i].value();
            if (value.isNull(0)) {
                finisher.setNull(slots[i]);
                continue;
            }
            recordBytes += hasLength(value.type(0)) ? value.length(0) : Long.BYTES;
            convert(i, value);
            if (recordBytes > limits.maxRecordBytes()) {
                finisher.reject(RowFinisher.NO_COLUMN, ErrorCode.LIMIT_EXCEEDED, RowFinisher.recordTooLong(limits));
                return;
            }
        }
    }

    private static boolean hasLength(ColumnType type) {
        return type == ColumnType.STRING || type == ColumnType.JSON || type == ColumnType.BINARY;
    }

    @SuppressWarnings("ReferenceEquality") // The same instance is the usual case, and any other is looked up.
    private void convert(int field, Row value) {
        StoredType type = columns[field].type();
        if (type != types[field]) {
            types[field] = type;
            conversions[field] = chosen.computeIfAbsent(
                    new Choice(field, type), choice -> fields.get(field).newConversion(type, finisher));
        }
        try {
            conversions[field].convert(value, finisher);
        } catch (BadValue bad) {
            String spelled = JsonBuffer.spell(type.kind(), value);
            finisher.reject(slots[field], bad.code(), Excerpt.quoted(spelled) + " " + bad.fault());
        }
    }
}
