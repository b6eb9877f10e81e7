package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Base64;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One row's typed values, by the index of their columns. A reader fills the same instance again for every row and
 * lends it the bytes of its own buffers, so that loading allocates nothing per value: copy what must last.
 */
public final class Row {

    /** In place of a date's days or a date-time's seconds. Both compare with other values as they should. */
    public static final long INFINITY = Long.MAX_VALUE;

    public static final long MINUS_INFINITY = Long.MIN_VALUE;

    /** The elements of an array, which are the first so many values of another row. */
    public record Elements(Row values, int count) {}

    private static final byte[] NO_BYTES = {};

    private final ColumnType[] types;
    private final boolean[] present;
    private final long[] first;
    private final long[] second;
    private final byte[][] buffers;
    private final @Nullable BigDecimal[] wideDecimals;

    private final @Nullable Elements[] arrays;
    private final OrderKey order = new OrderKey();
    private final BitSet unchanged = new BitSet();
    private Operation operation = Operation.UPSERT;
    private @Nullable Row beforeHashing;

    public Row(List<Column> columns) {
        this(columns.stream().map(Column::type).toArray(ColumnType[]::new));
    }

    private Row(ColumnType[] types) {
        this.types = types;
        present = new boolean[types.length];
        first = new long[types.length];
        second = new long[types.length];
        buffers = new byte[types.length][];
        Arrays.fill(buffers, NO_BYTES);
        arrays = new Elements[types.length];
        wideDecimals = new BigDecimal[types.length];
    }

    public Operation operation() {
        return operation;
    }

    public void setOperation(Operation value) {
        operation = value;
    }

    /** What ranks it in a change log. */
    public OrderKey order() {
        return order;
    }

    /** The columns that an upsert of a change log leaves as they were. They are null here. */
    public BitSet unchanged() {
        return unchanged;
    }

    /** Holds the clear text of each hashed column that is not null here, and nothing else. */
    public Row beforeHashing() {
        if (beforeHashing == null) {
            beforeHashing = new Row(types);
        }
        return beforeHashing;
    }

    /** For two columns of one type. */
    public void copy(int from, int to) {
        copy(to, this, from);
    }

    public int size() {
        return types.length;
    }

    public ColumnType type(int column) {
        return types[column];
    }

    public void setNull(int column) {
        present[column] = false;
    }

    /** Sets an integer, a boolean (0 or 1) or a date (days since 1970). */
    public void setLong(int column, long value) {
        set(column, value, 0);
    }

    public void setDouble(int column, double value) {
        set(column, Double.doubleToLongBits(value), 0);
    }

    public void setInstant(int column, long epochSecond, int nano) {
        set(column, epochSecond, nano);
    }

    /** Sets a date or a date-time that is after all others, or before them. */
    public void setInfinite(int column, boolean positive) {
        set(column, positive ? INFINITY : MINUS_INFINITY, 0);
    }

    /** Sets a decimal of at most 18 digits, with a scale from 0 to 18. */
    public void setDecimal(int column, long unscaled, int scale) {
        set(column, unscaled, scale);
        wideDecimals[column] = null;
    }

    public void setDecimal(int column, BigDecimal value) {
        present[column] = true;
        wideDecimals[column] = value;
    }

    public void setGuid(int column, long high, long low) {
        set(column, high, low);
    }

    /** Sets a binary value, or a string or JSON as valid UTF-8 without byte 0. The bytes are not copied. */
    public void setBytes(int column, byte[] buffer, int offset, int length) {
        set(column, offset, length);
        buffers[column] = buffer;
    }

    /** For a json value that is stored as an array, beside its text. */
    public void setElements(int column, Elements elements) {
        arrays[column] = elements;
    }

    public Elements elements(int column) {
        return requireNonNull(arrays[column]);
    }

    /** Sets the value, or the null, that a column of the same type has in another row. Bytes are not copied. */
    public void copy(int column, Row other, int otherColumn) {
        present[column] = other.present[otherColumn];
        first[column] = other.first[otherColumn];
        second[column] = other.second[otherColumn];
        buffers[column] = other.buffers[otherColumn];
        wideDecimals[column] = other.wideDecimals[otherColumn];
    }

    private void set(int column, long one, long two) {
        present[column] = true;
        first[column] = one;
        second[column] = two;
    }

    public boolean isNull(int column) {
        return !present[column];
    }

    /** Whether a value that is not null is a date or a date-time, and one of the two infinities. */
    public boolean isInfinite(int column) {
        return (first[column] == INFINITY || first[column] == MINUS_INFINITY) && types[column].isTemporal();
    }

    /** What {@link #setLong} was given, a double's bits, or the unscaled value of a decimal that is not wide. */
    public long longValue(int column) {
        return first[column];
    }

    public long epochSecond(int column) {
        return first[column];
    }

    public int nano(int column) {
        return (int) second[column];
    }

    public @Nullable BigDecimal wideDecimal(int column) {
        return wideDecimals[column];
    }

    public int scale(int column) {
        return (int) second[column];
    }

    public long guidHigh(int column) {
        return first[column];
    }

    public long guidLow(int column) {
        return second[column];
    }

    public byte[] buffer(int column) {
        return buffers[column];
    }

    public int offset(int column) {
        return (int) first[column];
    }

    public int length(int column) {
        return (int) second[column];
    }

    /** The value in its standard spelling: ISO 8601 in UTC for dates and date-times, Base64 for binary. */
    public @Nullable String text(int column) {
        if (isNull(column)) {
            return null;
        }
        long value = first[column];
        if (isInfinite(column)) {
            return value == INFINITY ? "infinity" : "-infinity";
        }
        return switch (types[column]) {
            case STRING, JSON -> new String(buffer(column), offset(column), length(column), UTF_8);
            case INTEGER -> Long.toString(value);
            case DECIMAL -> decimal(column).toPlainString();
            case DOUBLE -> Double.toString(Double.longBitsToDouble(value));
            case BOOLEAN -> Boolean.toString(value != 0);
            case DATE -> LocalDate.ofEpochDay(value).toString();
            case DATETIME -> Instant.ofEpochSecond(value, nano(column)).toString();
            case GUID -> new UUID(value, guidLow(column)).toString();
            case BINARY ->
                Base64.getEncoder()
                        .encodeToString(
                                Arrays.copyOfRange(buffer(column), offset(column), offset(column) + length(column)));
        };
    }

    /** Like {@link #text}, without the nanoseconds that PostgreSQL drops. */
    public @Nullable String storedText(int column) {
        return types[column] != ColumnType.DATETIME || isNull(column) || isInfinite(column)
                ? text(column)
                : Instant.ofEpochSecond(epochSecond(column), nano(column))
                        .truncatedTo(ChronoUnit.MICROS)
                        .toString();
    }

    public BigDecimal decimal(int column) {
        BigDecimal wide = wideDecimals[column];
        return wide == null ? BigDecimal.valueOf(first[column], scale(column)) : wide;
    }
}
