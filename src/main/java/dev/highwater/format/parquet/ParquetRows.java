package dev.highwater.format.parquet;

import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the rows of one row group into a sink. */
final class ParquetRows {

    private final List<ParquetField> fields;
    private final RowFinisher finisher;
    private final Limits limits;
    private final int[] slots;
    private final ParquetValues[] columns;
    private final Row[] values;
    private final boolean[] hasLength;
    private final ParquetConversion[] conversions;

    ParquetRows(
            List<ParquetField> fields,
            Function<ParquetField, ParquetValues> open,
            RowFinisher finisher,
            Limits limits) {
        this.fields = fields;
        this.finisher = finisher;
        this.limits = limits;
        slots = fields.stream().mapToInt(ParquetField::slot).toArray();
        columns = fields.stream().map(open).toArray(ParquetValues[]::new);
        values = Stream.of(columns).map(ParquetValues::value).toArray(Row[]::new);
        conversions = fields.stream().map(ParquetField::newConversion).toArray(ParquetConversion[]::new);
        hasLength = new boolean[slots.length];
        for (int i = 0; i < slots.length; i++) {
            ColumnType type = values[i].type(0);
            hasLength[i] = type == ColumnType.STRING || type == ColumnType.JSON || type == ColumnType.BINARY;
        }
    }

    /** @param finished is run after each row */
    void read(long firstRow, long count, LongPredicate isDeleted, Runnable finished) {
        Supplier<String> raw = () -> ParquetRawRow.of(fields, values);
        for (long row = firstRow; row < firstRow + count; row++) {
            if (isDeleted.test(row - 1)) {
                skip(row, raw);
            } else {
                fill();
                finisher.finish(row, raw);
            }
            finished.run();
        }
        for (ParquetValues column : columns) {
            column.requireEnd();
        }
    }

    /** A deleted row is never a bad one. But a value over a limit leaves its column out of step, and fails the file. */
    private void skip(long row, Supplier<String> raw) {
        for (int i = 0; i < columns.length; i++) {
            try {
                columns[i].next();
            } catch (BadValue bad) {
                if (bad.code() != ErrorCode.BAD_ROW) {
                    finisher.reject(slots[i], bad.code(), bad.fault());
                    finisher.finish(row, raw);
                }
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
            Row value = values[i];
            if (value.isNull(0)) {
                finisher.setNull(slots[i]);
                continue;
            }
            recordBytes += hasLength[i] ? value.length(0) : Long.BYTES;
            convert(i, value);
            if (recordBytes > limits.maxRecordBytes()) {
                finisher.reject(RowFinisher.NO_COLUMN, ErrorCode.LIMIT_EXCEEDED, RowFinisher.recordTooLong(limits));
                return;
            }
        }
    }

    private void convert(int field, Row value) {
        try {
            conversions[field].convert(value, finisher);
        } catch (BadValue bad) {
            String spelled = ParquetJson.spell(fields.get(field).kind(), value);
            finisher.reject(slots[field], bad.code(), Excerpt.quoted(spelled) + " " + bad.fault());
        }
    }
}
