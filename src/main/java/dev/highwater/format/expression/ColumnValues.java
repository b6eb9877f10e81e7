package dev.highwater.format.expression;

import static dev.highwater.format.expression.SqlType.BINARY;
import static dev.highwater.format.expression.SqlType.BOOLEAN;
import static dev.highwater.format.expression.SqlType.DATE;
import static dev.highwater.format.expression.SqlType.DECIMAL;
import static dev.highwater.format.expression.SqlType.DOUBLE;
import static dev.highwater.format.expression.SqlType.GUID;
import static dev.highwater.format.expression.SqlType.INTEGER;
import static dev.highwater.format.expression.SqlType.JSON;
import static dev.highwater.format.expression.SqlType.TEXT;
import static dev.highwater.format.expression.SqlType.TIMESTAMP;
import static dev.highwater.format.expression.SqlType.TIMESTAMPTZ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Decimals;
import dev.highwater.format.value.Moment;
import dev.highwater.format.value.PostgresCalendar;
import dev.highwater.model.Column;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.UUID;
import java.util.function.BiConsumer;

/** Gives an expression the values of a row, as PostgreSQL would keep them, and gives the row the result. */
final class ColumnValues {

    private ColumnValues() {}

    static Term<?> read(Column column, int slot) {
        return switch (column.type()) {
            case STRING -> read(TEXT, slot, row -> row.text(slot));
            case INTEGER -> read(INTEGER, slot, row -> row.longValue(slot));
            case DECIMAL -> read(DECIMAL, slot, row -> row.decimal(slot));
            case DOUBLE -> read(DOUBLE, slot, row -> Double.longBitsToDouble(row.longValue(slot)));
            case BOOLEAN -> read(BOOLEAN, slot, row -> row.longValue(slot) != 0);
            case DATE -> read(DATE, slot, row -> dateIn(row, slot));
            case DATETIME ->
                hasZone(column)
                        ? read(TIMESTAMPTZ, slot, row -> instantIn(row, slot))
                        : read(TIMESTAMP, slot, row -> Zoned.UTC.clockAt(instantIn(row, slot)));
            case GUID -> read(GUID, slot, row -> new UUID(row.guidHigh(slot), row.guidLow(slot)));
            case JSON ->
                read(JSON, slot, row -> new Json(requireNonNull(row.text(slot)).trim()));
            case BINARY ->
                read(
                        BINARY,
                        slot,
                        row -> Arrays.copyOfRange(
                                row.buffer(slot), row.offset(slot), row.offset(slot) + row.length(slot)));
        };
    }

    static Formula write(Term<?> term, Column column, int slot, Casts casts, Limits limits) {
        Column.Digits digits = column.digits();
        return switch (column.type()) {
            case STRING -> parsed(casts.assigned(term, TEXT), limits);
            case INTEGER -> set(casts.assigned(term, INTEGER), (row, value) -> row.setLong(slot, value));
            case DECIMAL ->
                set(
                        casts.assigned(term, DECIMAL),
                        (row, value) -> Decimals.set(
                                row, slot, digits, digits == null ? value : Numbers.fitted(value, digits)));
            case DOUBLE -> set(casts.assigned(term, DOUBLE), (row, value) -> row.setDouble(slot, value));
            case BOOLEAN -> set(casts.assigned(term, BOOLEAN), (row, value) -> row.setLong(slot, value ? 1 : 0));
            case DATE -> set(casts.assigned(term, DATE), (row, value) -> setDate(row, slot, value));
            case DATETIME ->
                set(
                        hasZone(column)
                                ? casts.assigned(term, TIMESTAMPTZ)
                                : casts.assigned(term, TIMESTAMP).map(TIMESTAMPTZ, Zoned.UTC::instantOf),
                        (row, value) -> setInstant(row, slot, value));
            case GUID ->
                set(
                        casts.assigned(term, GUID),
                        (row, value) ->
                                row.setGuid(slot, value.getMostSignificantBits(), value.getLeastSignificantBits()));
            case JSON -> parsed(casts.assigned(term, JSON).map(TEXT, Json::text), limits);
            case BINARY ->
                set(casts.assigned(term, BINARY), (row, value) -> row.setBytes(slot, value, 0, value.length));
        };
    }

    private static boolean hasZone(Column column) {
        return column.storeAs() == null;
    }

    private static <T> Term<T> read(SqlType<T> type, int slot, Term.Evaluation<T> value) {
        return new Term<>(type, row -> row.isNull(slot) ? null : value.of(row));
    }

    private static <T> Formula set(Term<T> term, BiConsumer<Row, T> setter) {
        return (row, parser) -> {
            T value = term.of(row);
            if (value == null) {
                parser.parseNull(row);
            } else {
                setter.accept(row, value);
            }
        };
    }

    private static Formula parsed(Term<String> term, Limits limits) {
        return (row, parser) -> {
            String text = term.of(row);
            if (text == null) {
                parser.parseNull(row);
                return;
            }
            byte[] bytes = text.getBytes(UTF_8);
            if (bytes.length > limits.maxFieldBytes()) {
                throw new BadValue("gives over %d bytes, the limit HIGHWATER_LIMITS_MAX_FIELD_BYTES"
                        .formatted(limits.maxFieldBytes()));
            }
            try {
                parser.parse(bytes, 0, bytes.length, row);
            } catch (BadValue misfit) {
                throw new BadValue("gives a value that " + misfit.fault());
            }
        };
    }

    private static LocalDate dateIn(Row row, int slot) {
        if (row.isInfinite(slot)) {
            return row.longValue(slot) > 0 ? LocalDate.MAX : LocalDate.MIN;
        }
        return LocalDate.ofEpochDay(row.longValue(slot));
    }

    private static Instant instantIn(Row row, int slot) {
        if (row.isInfinite(slot)) {
            return row.longValue(slot) > 0 ? Instant.MAX : Instant.MIN;
        }
        return Instant.ofEpochSecond(row.epochSecond(slot), row.nano(slot) / 1000 * 1000L);
    }

    private static void setDate(Row row, int slot, LocalDate date) {
        if (Times.isInfinite(date)) {
            row.setInfinite(slot, date.getYear() > 0);
            return;
        }
        requireInCalendar(date.toEpochDay(), PostgresCalendar.END_DAY, DATE);
        row.setLong(slot, date.toEpochDay());
    }

    private static void setInstant(Row row, int slot, Instant instant) {
        if (instant.equals(Instant.MAX) || instant.equals(Instant.MIN)) {
            row.setInfinite(slot, instant.getEpochSecond() > 0);
            return;
        }
        requireInCalendar(
                Math.floorDiv(instant.getEpochSecond(), Moment.SECONDS_PER_DAY),
                PostgresCalendar.END_DAY_OF_TIMESTAMPS,
                TIMESTAMPTZ);
        row.setInstant(slot, instant.getEpochSecond(), instant.getNano());
    }

    private static void requireInCalendar(long day, long end, SqlType<?> type) {
        if (day < PostgresCalendar.FIRST_DAY || day >= end) {
            throw Failures.outOfRange(type);
        }
    }
}
