package dev.highwater.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.table.Column;
import dev.highwater.table.ColumnType;
import dev.highwater.table.Limits;
import dev.highwater.table.Row;
import dev.highwater.table.TableSpec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of one column into its slot of a row: transforms first, then the type, and the default for a null.
 * PostgreSQL takes what it accepts; everything else is a {@link BadValue}. For one thread.
 */
final class ValueParser {

    private final List<Column> columns;
    private final Column column;
    private final int slot;
    private final TypeReader.Locality locality;
    private final Limits limits;
    private final boolean isString;
    private final TypeReader reader;
    private final @Nullable TransformedText transformed;
    private @Nullable String defaultText;
    /** Holds the default in the column's slot, once one was needed. */
    private @Nullable Row defaults;

    ValueParser(TableSpec table, int slot, Limits limits, FileHabits habits) {
        this(table.columns(), slot, TypeReader.Locality.of(table), limits, habits);
    }

    ValueParser(List<Column> columns, int slot, TypeReader.Locality locality, Limits limits, FileHabits habits) {
        this.columns = columns;
        this.column = columns.get(slot);
        this.slot = slot;
        this.locality = locality;
        this.limits = limits;
        this.isString = column.type() == ColumnType.STRING;
        this.reader = TypeReader.of(column, slot, locality, limits, habits);
        this.transformed = column.transforms().isEmpty() ? null : new TransformedText(column.transforms());
        this.defaultText = column.defaultText();
    }

    void ignoreDefault() {
        defaultText = null;
    }

    /** The row may go on pointing into the text, or into bytes that last until this parser's next value. */
    void parse(byte[] text, int offset, int length, Row row) {
        if (!read(text, offset, offset + length, row)) {
            parseNull(row);
        }
    }

    void parse(String text, Row row) {
        byte[] bytes = text.getBytes(UTF_8);
        parse(bytes, 0, bytes.length, row);
    }

    /** Sets the column's default, or null. */
    void parseNull(Row row) {
        if (defaultText == null) {
            row.setNull(slot);
            return;
        }
        if (defaults == null) {
            defaults = parseDefault(defaultText);
        }
        copy(defaults, row);
    }

    /** False for a null, which blank text is in every type that has no empty value. */
    private boolean read(byte[] text, int from, int to, Row row) {
        if (transformed == null) {
            return readTyped(text, from, to, row);
        }
        return transformed.apply(text, from, to)
                && readTyped(transformed.bytes(), transformed.from(), transformed.to(), row);
    }

    private boolean readTyped(byte[] text, int from, int to, Row row) {
        int start = isString ? from : Utf8.trimStart(text, from, to);
        int end = isString ? to : Utf8.trimEnd(text, start, to);
        if (start == end && !isString && column.type() != ColumnType.BINARY) {
            return false;
        }
        reader.read(text, start, end, row);
        return true;
    }

    /** A default is spelled as in the files, or else in the standard way. */
    private Row parseDefault(String text) {
        Row row = new Row(columns);
        byte[] bytes = text.getBytes(UTF_8);
        try {
            new ValueParser(columns, slot, locality, limits, FileHabits.none(columns))
                    .read(bytes, 0, bytes.length, row);
        } catch (BadValue notAsInFiles) {
            if (column.datePattern() == null && locality.decimalSeparator() == null) {
                throw notAsInFiles;
            }
            List<Column> plain = new ArrayList<>(columns);
            plain.set(
                    slot,
                    new Column(
                            column.name(),
                            column.type(),
                            column.sourceName(),
                            column.digits(),
                            null,
                            null,
                            true,
                            null,
                            column.transforms()));
            new ValueParser(plain, slot, new TypeReader.Locality(locality.zone(), null), limits, FileHabits.none(plain))
                    .read(bytes, 0, bytes.length, row);
        }
        return row;
    }

    private void copy(Row from, Row to) {
        if (from.isNull(slot)) {
            to.setNull(slot);
            return;
        }
        switch (column.type()) {
            case STRING, JSON, BINARY -> to.setBytes(slot, from.buffer(slot), from.offset(slot), from.length(slot));
            case INTEGER, BOOLEAN, DATE -> to.setLong(slot, from.longValue(slot));
            case DOUBLE -> to.setDouble(slot, Double.longBitsToDouble(from.longValue(slot)));
            case DATETIME -> to.setInstant(slot, from.epochSecond(slot), from.nano(slot));
            case GUID -> to.setGuid(slot, from.guidHigh(slot), from.guidLow(slot));
            case DECIMAL -> {
                BigDecimal wide = from.wideDecimal(slot);
                if (wide == null) {
                    to.setDecimal(slot, from.longValue(slot), from.scale(slot));
                } else {
                    to.setDecimal(slot, wide);
                }
            }
        }
    }
}
