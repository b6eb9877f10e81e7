package dev.highwater.format.typed;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static dev.highwater.format.value.PostgresCalendar.END_DAY;
import static dev.highwater.format.value.PostgresCalendar.END_DAY_OF_TIMESTAMPS;
import static dev.highwater.format.value.PostgresCalendar.FIRST_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Moment;
import dev.highwater.format.value.TimeNumber;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import java.time.Instant;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Chooses the conversion from one column of a file to one declared column. */
final class Conversions {

    private static final long END_SECOND = END_DAY_OF_TIMESTAMPS * SECONDS_PER_DAY;

    private final StoredType stored;
    private final StoredKind kind;
    private final ColumnType natural;
    private final Column declared;
    private final int slot;
    private final ZoneId zone;
    private final Limits limits;
    private final char decimalSeparator;

    Conversions(ReadRequest request, int slot, StoredType stored) {
        this.stored = stored;
        this.slot = slot;
        kind = stored.kind();
        decimalSeparator = requireNonNullElse(request.table().csv().decimalSeparator(), '.');
        natural = kind.naturalType();
        declared = request.columns().get(slot);
        zone = declared.zone(request.table().timeZone());
        limits = request.limits();
    }

    /** Null if no value of the file's column could ever have the declared type. The result is for one thread. */
    @Nullable
    Conversion choose() {
        ColumnType type = declared.type();
        if (kind == StoredKind.BINARY && type == ColumnType.BINARY) {
            return this::setBinary;
        }
        if (type == ColumnType.GUID && stored.isRawGuid()) {
            return (value, target) -> StoredValues.setGuid(target.row(), slot, value.buffer(0), value.offset(0));
        }
        if (kind.isText() || (kind == StoredKind.NESTED && (type == ColumnType.JSON || type == ColumnType.STRING))) {
            return (value, target) -> target.text(slot, value.buffer(0), value.offset(0), value.length(0));
        }
        return switch (type) {
            case STRING -> spelled();
            case JSON -> json();
            case INTEGER, DECIMAL, DOUBLE, BOOLEAN -> NumberConversions.conversion(kind, declared, slot);
            case DATE, DATETIME -> temporal();
            case GUID ->
                kind == StoredKind.UUID
                        ? (value, target) -> target.row().setGuid(slot, value.guidHigh(0), value.guidLow(0))
                        : null;
            case BINARY -> null;
        };
    }

    private void setBinary(Row value, RowFinisher target) {
        if (value.length(0) > limits.maxFieldBytes()) {
            target.reject(slot, ErrorCode.LIMIT_EXCEEDED, RowFinisher.fieldTooLong(limits));
        }
        target.row().setBytes(slot, value.buffer(0), value.offset(0), value.length(0));
    }

    private Conversion spelled() {
        return (value, target) -> {
            byte[] text = JsonBuffer.spell(kind, value).getBytes(UTF_8);
            target.text(slot, text, 0, text.length);
        };
    }

    private Conversion json() {
        JsonBuffer json = new JsonBuffer(limits, false, bytes -> {});
        return (value, target) -> {
            json.truncate(0);
            json.scalar(kind, value);
            target.text(slot, json.bytes(), 0, json.length());
        };
    }

    private @Nullable Conversion temporal() {
        if (kind.isNumber()) {
            return byPattern();
        }
        Conversion finite = finite();
        return finite == null
                ? null
                : (value, target) -> {
                    if (value.isInfinite(0)) {
                        target.row().setInfinite(slot, value.longValue(0) > 0);
                    } else {
                        finite.convert(value, target);
                    }
                };
    }

    /** The number is spelled as the table's text would be. A float has too few digits for a pattern like yyyyMMdd. */
    private @Nullable Conversion byPattern() {
        if (declared.datePattern() == null
                || (kind.isNarrowFloat()
                        && TimeNumber.named(declared.datePattern()).isEmpty())) {
            return null;
        }
        return (value, target) -> {
            byte[] text = NumberConversions.plain(kind, value)
                    .replace('.', decimalSeparator)
                    .getBytes(UTF_8);
            target.text(slot, text, 0, text.length);
        };
    }

    private @Nullable Conversion finite() {
        boolean toDate = declared.type() == ColumnType.DATE;
        return switch (natural) {
            case DATE ->
                toDate
                        ? (value, target) -> setDate(target.row(), value.longValue(0))
                        : (value, target) -> setInstant(target.row(), startOf(value.longValue(0)), 0);
            case DATETIME ->
                toDate
                        ? (value, target) -> setDate(target.row(), dayOf(value))
                        : (value, target) -> setInstant(target.row(), value.epochSecond(0), value.nano(0));
            default -> null;
        };
    }

    private long startOf(long day) {
        return Moment.toEpochSecond(day * SECONDS_PER_DAY, zone);
    }

    private long dayOf(Row value) {
        long second = value.epochSecond(0);
        int offset = zone.getRules().getOffset(Instant.ofEpochSecond(second)).getTotalSeconds();
        long day = Math.floorDiv(second + offset, SECONDS_PER_DAY);
        if (value.nano(0) != 0 || startOf(day) != second) {
            throw new BadValue(
                    "has a time of day in the table's timeZone, which a date would lose; declare the column as datetime");
        }
        return day;
    }

    private void setDate(Row row, long day) {
        if (day < FIRST_DAY || day >= END_DAY) {
            throw outOfRange();
        }
        row.setLong(slot, day);
    }

    private void setInstant(Row row, long second, int nano) {
        if (second < FIRST_DAY * SECONDS_PER_DAY || second >= END_SECOND) {
            throw outOfRange();
        }
        row.setInstant(slot, second, nano);
    }

    private BadValue outOfRange() {
        return new BadValue("is out of PostgreSQL's range for a %s; declare the column as string"
                .formatted(declared.type().wireName()));
    }
}
