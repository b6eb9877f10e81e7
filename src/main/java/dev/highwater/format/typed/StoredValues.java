package dev.highwater.format.typed;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Decimals;
import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;

/** The binary forms of values that Parquet and Avro have in common. Each is set in slot 0, unless a slot is given. */
public final class StoredValues {

    /** PostgreSQL's own bound on a declared precision; writers stop at 76. */
    public static final int MAX_DECIMAL_DIGITS = 1000;

    private static final int MAX_DECIMAL_BITS =
            BigInteger.TEN.pow(MAX_DECIMAL_DIGITS).bitLength();

    private static final long NANOS_PER_SECOND = 1_000_000_000;

    private StoredValues() {}

    public static void setGuid(Row row, int slot, byte[] bytes, int at) {
        ByteBuffer guid = ByteBuffer.wrap(bytes);
        row.setGuid(slot, guid.getLong(at), guid.getLong(at + Long.BYTES));
    }

    /**
     * The bytes are a big-endian two's complement. Most values of a wide column fit a long, and take that way.
     *
     * @return false where there are no bytes, or more digits than any decimal type has
     */
    public static boolean setDecimal(Row row, byte[] bytes, int offset, int length, int scale) {
        if (length == 0) {
            return false;
        }
        long unscaled = bytes[offset];
        for (int i = 1; i < length; i++) {
            if (((unscaled << Byte.SIZE) >> Byte.SIZE) != unscaled) {
                BigInteger wide = new BigInteger(bytes, offset, length);
                if (wide.bitLength() > MAX_DECIMAL_BITS) {
                    return false;
                }
                row.setDecimal(0, new BigDecimal(wide, scale));
                return true;
            }
            unscaled = (unscaled << Byte.SIZE) | (bytes[offset + i] & 0xFF);
        }
        Decimals.set(row, 0, null, unscaled, scale);
        return true;
    }

    /** As {@link #setDecimal}, where the scale may be any number, and what is no decimal makes a bad row. */
    public static void requireDecimal(Row row, byte[] bytes, int offset, int length, int scale) {
        if (Math.abs((long) scale) > MAX_DECIMAL_DIGITS || !setDecimal(row, bytes, offset, length, scale)) {
            throw new BadValue("%d bytes with a scale of %d are not a decimal of up to %d digits"
                    .formatted(length, scale, MAX_DECIMAL_DIGITS));
        }
    }

    /** Sets a time of day as text, and answers false for a count that does not lie within a day. */
    public static boolean setTime(Row row, long count, long perSecond) {
        long perDay = SECONDS_PER_DAY * perSecond;
        if (count < 0 || count > perDay) {
            return false;
        }
        setText(
                row,
                count == perDay
                        ? "24:00:00"
                        : DateTimeFormatter.ISO_LOCAL_TIME.format(
                                LocalTime.ofNanoOfDay(count * (NANOS_PER_SECOND / perSecond))));
        return true;
    }

    /** Months, days and milliseconds, in the ISO 8601 spelling that PostgreSQL can cast to {@code interval}. */
    public static void setInterval(Row row, byte[] bytes, int offset, int length) {
        ByteBuffer value = ByteBuffer.wrap(bytes, offset, length).order(ByteOrder.LITTLE_ENDIAN);
        long months = Integer.toUnsignedLong(value.getInt());
        long days = Integer.toUnsignedLong(value.getInt());
        BigDecimal seconds = BigDecimal.valueOf(Integer.toUnsignedLong(value.getInt()), 3);
        setText(
                row,
                "P" + months + "M" + days + "DT" + seconds.stripTrailingZeros().toPlainString() + "S");
    }

    public static void setText(Row row, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        row.setBytes(0, bytes, 0, bytes.length);
    }
}
