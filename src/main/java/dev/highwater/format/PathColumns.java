package dev.highwater.format;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.Fitter;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.HashingKey;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import dev.highwater.model.Row;
import dev.highwater.model.TableSpec;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** Gives {@code fromPath} columns their values. */
final class PathColumns {

    private PathColumns() {}

    static Optional<PathValue> valueOf(Column column, List<PathValue> values) {
        return column.source()
                .pathVariable()
                .flatMap(name -> values.stream()
                        .filter(value -> value.variable().equals(name))
                        .findFirst());
    }

    /** Throws {@link BadValue} where the column cannot take the value. */
    static void set(TableSpec table, int slot, PathValue value, Limits limits, HashingKey key, Row row) {
        ColumnType type = table.readColumns().get(slot).type();
        String text = value.text();
        if (text != null && value.isInstant() && type.isTemporal()) {
            Instant instant = Instant.parse(text);
            if (type == ColumnType.DATE) {
                row.setLong(slot, LocalDate.ofInstant(instant, ZoneOffset.UTC).toEpochDay());
            } else {
                row.setInstant(slot, instant.getEpochSecond(), instant.getNano());
            }
            return;
        }
        ValueParser parser =
                new ValueParser(table, slot, limits, FileHabits.none(table.readColumns())).hashing(key, table);
        if (text == null) {
            parser.parseNull(row);
        } else {
            parser.parse(text, row);
        }
        Fitter.of(table, table.readColumns().get(slot), limits).fitAny(row, slot);
    }
}
