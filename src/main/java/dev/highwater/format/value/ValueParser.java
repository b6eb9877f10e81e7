package dev.highwater.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import dev.highwater.model.TextHasher;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of one column into its slot of a row: transforms first, then the type, the default for a null, and last the hash.
 * PostgreSQL takes what it accepts; everything else is a {@link BadValue}. For one thread.
 */
public final class ValueParser {

    private final Column column;
    private final int slot;
    private final TypeReader.Locality locality;
    private final Limits limits;
    private final boolean isString;
    private final TypeReader reader;
    private final @Nullable TransformedText transformed;
    private @Nullable String defaultText;
    private @Nullable TextHasher hasher;
    private boolean isKey;
    /** Its only value is the default, once one was needed. */
    private @Nullable Row defaults;

    public ValueParser(TableSpec table, int slot, Limits limits, FileHabits habits) {
        this(
                table.readColumns(),
                slot,
                TypeReader.Locality.of(table, table.readColumns().get(slot)),
                limits,
                habits);
    }

    public ValueParser(List<Column> columns, int slot, TypeReader.Locality locality, Limits limits, FileHabits habits) {
        this.column = columns.get(slot);
        this.slot = slot;
        this.locality = locality;
        this.limits = limits;
        this.isString = column.type() == ColumnType.STRING;
        this.reader = TypeReader.of(column, slot, locality, limits, habits);
        this.transformed = column.transforms().isEmpty() ? null : new TransformedText(column.transforms());
        this.defaultText = column.defaultText();
    }

    /** Has a hashed column's values hashed, which they are not otherwise. An empty key stays empty, to be refused. */
    public ValueParser hashing(HashingKey key, TableSpec table) {
        if (column.isHashed()) {
            hasher = key.newHasher();
            isKey = column.isOwn() || table.primaryKey().contains(column.name());
        }
        return this;
    }

    public void ignoreDefault() {
        defaultText = null;
    }

    /** The row may go on pointing into the text, or into bytes that last until this parser's next value. */
    public void parse(byte[] text, int offset, int length, Row row) {
        if (!read(text, offset, offset + length, row)) {
            parseNull(row);
        } else if (hasher != null) {
            hash(hasher, row);
        }
    }

    public void parse(String text, Row row) {
        byte[] bytes = text.getBytes(UTF_8);
        parse(bytes, 0, bytes.length, row);
    }

    /** Sets the column's default, or null. */
    public void parseNull(Row row) {
        if (defaultText == null) {
            row.setNull(slot);
            return;
        }
        if (defaults == null) {
            defaults = parseDefault(defaultText);
        }
        copy(defaults, row);
        if (hasher != null && !row.isNull(slot)) {
            hash(hasher, row);
        }
    }

    private void hash(TextHasher with, Row row) {
        row.beforeHashing().copy(slot, row, slot);
        if (row.length(slot) > 0 || !isKey) {
            row.setBytes(
                    slot, with.hash(row.buffer(slot), row.offset(slot), row.length(slot)), 0, TextHasher.HASH_CHARS);
        }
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
        try {
            return parseAlone(text, true, locality);
        } catch (BadValue notAsInFiles) {
            try {
                return parseAlone(text, false, new TypeReader.Locality(locality.zone(), null));
            } catch (BadValue notStandardEither) {
                throw notAsInFiles;
            }
        }
    }

    private Row parseAlone(String text, boolean asInFiles, TypeReader.Locality spelling) {
        List<Column> alone = List.of(new Column(
                column.name(),
                column.type(),
                column.source(),
                column.digits(),
                asInFiles ? column.datePattern() : null,
                asInFiles ? column.binaryEncoding() : null,
                true,
                null,
                column.transforms(),
                column.storeAs()));
        Row row = new Row(alone);
        new ValueParser(alone, 0, spelling, limits, FileHabits.none(alone)).parse(text, row);
        return row;
    }

    private void copy(Row from, Row to) {
        if (from.isNull(0)) {
            to.setNull(slot);
            return;
        }
        switch (column.type()) {
            case STRING, JSON, BINARY -> to.setBytes(slot, from.buffer(0), from.offset(0), from.length(0));
            case INTEGER, BOOLEAN, DATE -> to.setLong(slot, from.longValue(0));
            case DOUBLE -> to.setDouble(slot, Double.longBitsToDouble(from.longValue(0)));
            case DATETIME -> to.setInstant(slot, from.epochSecond(0), from.nano(0));
            case GUID -> to.setGuid(slot, from.guidHigh(0), from.guidLow(0));
            case DECIMAL -> {
                BigDecimal wide = from.wideDecimal(0);
                if (wide == null) {
                    to.setDecimal(slot, from.longValue(0), from.scale(0));
                } else {
                    to.setDecimal(slot, wide);
                }
            }
        }
    }
}
