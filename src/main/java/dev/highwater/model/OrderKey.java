package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values that rank a record of a change log, as bytes that sort as the records do. Rows store it in {@code _hw_order},
 * so the encoding must not change. A reader fills the same instance again for every record.
 *
 * <p>The first byte is 0 in an initial file, and 1 elsewhere. Each field follows as a tag and, if it has one, its value.
 */
public final class OrderKey {

    /** Of one text or one decimal's digits. Every row carries them. */
    public static final int MAX_VALUE_BYTES = 200;

    private static final byte BEFORE_ALL = 0;
    private static final byte VALUE = 1;
    private static final byte AFTER_ALL = 2;
    private static final byte END = 0;

    private ByteBuffer bytes = ByteBuffer.allocate(0);

    public void start(boolean initial, int fields) {
        int needed = 1 + fields * (MAX_VALUE_BYTES + Long.BYTES);
        bytes = bytes.capacity() < needed ? ByteBuffer.allocate(needed) : bytes.clear();
        bytes.put((byte) (initial ? 0 : 1));
    }

    public void addNull(boolean outranksValues) {
        bytes.put(outranksValues ? AFTER_ALL : BEFORE_ALL);
    }

    /** Takes a value that is not null. False if it is too long. */
    public boolean add(Row row, int column) {
        bytes.put(VALUE);
        switch (row.type(column)) {
            case INTEGER -> bytes.putLong(row.longValue(column) ^ Long.MIN_VALUE);
            case DATETIME ->
                bytes.putLong(row.epochSecond(column) ^ Long.MIN_VALUE).putInt(row.nano(column));
            case DECIMAL -> {
                return addDecimal(row.decimal(column).stripTrailingZeros());
            }
            default -> {
                if (row.length(column) > MAX_VALUE_BYTES) {
                    return false;
                }
                bytes.put(row.buffer(column), row.offset(column), row.length(column))
                        .put(END);
            }
        }
        return true;
    }

    public byte[] buffer() {
        return bytes.array();
    }

    public int length() {
        return bytes.position();
    }

    /** The values of stored bytes, in their standard spelling. */
    public static List<@Nullable String> spell(byte[] stored, List<ColumnType> types) {
        ByteBuffer in = ByteBuffer.wrap(stored, 1, stored.length - 1);
        List<@Nullable String> values = new ArrayList<>();
        types.forEach(type -> values.add(in.get() == VALUE ? spell(in, type) : null));
        return values;
    }

    /** Its sign, where its point lies, and its digits. Below zero those two are inverted, since more is then less. */
    private boolean addDecimal(BigDecimal value) {
        if (value.precision() > MAX_VALUE_BYTES) {
            return false;
        }
        int invert = value.signum() < 0 ? -1 : 0;
        bytes.put((byte) (value.signum() + 1)).putInt((value.precision() - value.scale()) ^ Integer.MIN_VALUE ^ invert);
        value.unscaledValue().abs().toString().chars().forEach(digit -> bytes.put((byte) (digit ^ invert)));
        bytes.put((byte) (END ^ invert));
        return true;
    }

    private static @Nullable String spell(ByteBuffer in, ColumnType type) {
        return switch (type) {
            case INTEGER -> Long.toString(in.getLong() ^ Long.MIN_VALUE);
            case DATETIME -> {
                Row time = new Row(List.of(Column.of("time", type)));
                time.setInstant(0, in.getLong() ^ Long.MIN_VALUE, in.getInt());
                yield time.text(0);
            }
            case DECIMAL -> {
                int invert = in.get() == 0 ? -1 : 0;
                int point = in.getInt() ^ Integer.MIN_VALUE ^ invert;
                BigDecimal size = new BigDecimal("0." + text(in, invert)).scaleByPowerOfTen(point);
                yield (invert == 0 ? size : size.negate()).toPlainString();
            }
            default -> text(in, 0);
        };
    }

    private static String text(ByteBuffer in, int invert) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (int next = in.get() ^ invert; next != END; next = in.get() ^ invert) {
            text.write(next);
        }
        return text.toString(UTF_8);
    }
}
