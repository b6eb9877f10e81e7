package dev.highwater.format.value;

import dev.highwater.model.Column;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Turns text into the value of one type, in one slot of a row. For one thread. */
interface TypeReader {

    /** What a table says about the spelling of its values. */
    record Locality(ZoneId zone, @Nullable Character decimalSeparator, boolean refusesOffsets) {

        static final Locality STANDARD = new Locality(ZoneOffset.UTC, '.');

        public Locality(ZoneId zone, @Nullable Character decimalSeparator) {
            this(zone, decimalSeparator, false);
        }

        /** Of a change log's own columns, only the key and the lastUpdated of a delete have a {@code storeAs}. */
        static Locality of(TableSpec table, Column column) {
            boolean identifies = column.isOwn()
                    || table.primaryKey().contains(column.name())
                    || column.name().equals(table.lastUpdated());
            return new Locality(column.zone(table.timeZone()), table.csv().decimalSeparator(), identifies);
        }
    }

    /**
     * Unless it is for a string, the text has no space around it; unless for a string or a binary, it is not empty.
     *
     * @throws BadValue if PostgreSQL would reject the value, or change it
     */
    void read(byte[] text, int from, int to, Row row);

    static TypeReader of(Column column, int slot, Locality locality, Limits limits, FileHabits habits) {
        return switch (column.type()) {
            case STRING ->
                (text, from, to, row) -> {
                    Utf8.requireStorable(text, from, to);
                    row.setBytes(slot, text, from, to - from);
                };
            case INTEGER, DECIMAL, DOUBLE -> new NumberReader(column, slot, locality.decimalSeparator(), habits);
            case BOOLEAN -> (text, from, to, row) -> row.setLong(slot, Spellings.toBoolean(text, from, to) ? 1 : 0);
            case DATE, DATETIME -> temporal(column, slot, locality, habits);
            case GUID -> (text, from, to, row) -> Spellings.setGuid(row, slot, text, from, to);
            case JSON -> {
                JsonSyntax syntax = new JsonSyntax(limits.maxJsonDepth());
                yield (text, from, to, row) -> {
                    syntax.check(text, from, to);
                    row.setBytes(slot, text, from, to - from);
                };
            }
            case BINARY -> new BinaryReader(column.binaryEncoding(), slot, habits);
        };
    }

    private static TypeReader temporal(Column column, int slot, Locality locality, FileHabits habits) {
        TypeReader finite = TimeNumber.named(column.datePattern())
                .<TypeReader>map(unit -> new TimeNumberReader(unit, column, slot, locality, habits))
                .orElseGet(() -> new DateReader(column, slot, locality, habits));
        return (text, from, to, row) -> {
            if (Spellings.isInfinity(text, from, to)) {
                row.setInfinite(slot, text[from] != '-');
            } else {
                finite.read(text, from, to, row);
            }
        };
    }
}
