package dev.highwater.format.connect;

import static dev.highwater.format.value.Moment.SECONDS_PER_DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Decimals;
import dev.highwater.format.value.Moment;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/**
 * Gives the values of logical types to one declared column, of whatever type. A string gets the standard spelling, and
 * a column of numbers gets a count of time as it is stored. A value that does not fit makes a bad row. For one thread.
 */
public final class ConnectColumn {

    private static final int NANOS_PER_SECOND = 1_000_000_000;
    /** More than PostgreSQL's longest decimal needs, in bytes or in places. */
    private static final int MAX_DECIMAL_SIZE = 150_000;
    /** A greater length stands for bits of any number. */
    private static final int MAX_PADDED_BITS = 1 << 16;

    private final RowFinisher target;
    private final int slot;
    private final Column column;
    private final ColumnType declared;
    private final boolean takesNumbers;
    private final ZoneId zone;
    private final char decimalSeparator;

    public ConnectColumn(ReadRequest request, int slot, RowFinisher target) {
        this.target = target;
        this.slot = slot;
        column = request.columns().get(slot);
        declared = column.type();
        takesNumbers = declared.isNumber();
        zone = column.zone(request.table().timeZone());
        decimalSeparator =
                takesNumbers ? requireNonNullElse(request.table().csv().decimalSeparator(), '.') : '.';
    }

    /** For a type that is stored as a number. */
    public void setNumber(ConnectType type, long count) {
        try {
            if (takesNumbers) {
                spell(Long.toString(count));
                return;
            }
            switch (type.kind()) {
                case DATE -> setDate(count);
                case INSTANT, LOCAL_DATETIME -> setTimestamp(type, count);
                case TIME -> spellText(ConnectTimes.time(count, type.unit()));
                case DURATION -> spellText(ConnectTimes.duration(count, type.unit()));
                default -> spell(Long.toString(count));
            }
        } catch (BadValue bad) {
            target.reject(slot, ErrorCode.BAD_ROW, "'" + count + "' " + bad.fault());
        }
    }

    /** For a type that is stored as bytes, which must stay as they are until the row is finished. */
    public void setBytes(ConnectType type, byte[] bytes, int offset, int length) {
        if (declared == ColumnType.BINARY) {
            target.row().setBytes(slot, bytes, offset, length);
        } else if (type.kind() == ConnectType.Kind.BITS) {
            setBits(type.unit(), bytes, offset, length);
        } else {
            setDecimal(type.unit(), bytes, offset, length);
        }
    }

    /** Takes the unscaled value in two's complement, with its highest byte first. */
    public void setDecimal(int scale, byte[] bytes, int offset, int length) {
        if (length == 0 || length > MAX_DECIMAL_SIZE || Math.abs((long) scale) > MAX_DECIMAL_SIZE) {
            target.reject(
                    slot, ErrorCode.BAD_ROW, "%d bytes with a scale of %d are not a decimal".formatted(length, scale));
            return;
        }
        try {
            if (declared != ColumnType.DECIMAL) {
                spell(decimal(scale, bytes, offset, length).toPlainString().replace('.', decimalSeparator));
            } else if (length > Long.BYTES) {
                Decimals.set(target.row(), slot, column.digits(), decimal(scale, bytes, offset, length));
            } else {
                long unscaled = bytes[offset];
                for (int at = offset + 1; at < offset + length; at++) {
                    unscaled = unscaled << Byte.SIZE | (bytes[at] & 0xFF);
                }
                Decimals.set(target.row(), slot, column.digits(), unscaled, scale);
            }
        } catch (BadValue bad) {
            target.reject(
                    slot,
                    ErrorCode.BAD_ROW,
                    "'%.40s' %s".formatted(decimal(scale, bytes, offset, length), bad.fault()));
        }
    }

    /** For a type that is stored as text, under the terms of {@link RowFinisher#text}. */
    public void setText(ConnectType type, byte[] text, int offset, int length) {
        boolean zoneless =
                type.kind() == ConnectType.Kind.DATE_TEXT || type.kind() == ConnectType.Kind.LOCAL_DATETIME_TEXT;
        boolean cut = zoneless && declared.isTemporal() && length > 0 && text[offset + length - 1] == 'Z';
        target.text(slot, text, offset, cut ? length - 1 : length);
    }

    private void setDate(long day) {
        int infinity = ConnectTimes.infinityOfDate(day);
        if (infinity != 0) {
            setInfinite(infinity);
        } else if (declared == ColumnType.DATE) {
            target.row().setLong(slot, ConnectTimes.requireDate(day));
        } else if (declared == ColumnType.DATETIME) {
            target.row().setInstant(slot, startOf(ConnectTimes.requireDayOfTimestamp(day)), 0);
        } else {
            spellText(LocalDate.ofEpochDay(ConnectTimes.requireDate(day)).toString());
        }
    }

    private void setTimestamp(ConnectType type, long count) {
        int infinity = ConnectTimes.infinityOfTimestamp(count);
        if (infinity != 0) {
            setInfinite(infinity);
            return;
        }
        long stored = Math.floorDiv(count, type.unit());
        ConnectTimes.requireDayOfTimestamp(Math.floorDiv(stored, SECONDS_PER_DAY));
        long second = type.kind() == ConnectType.Kind.INSTANT ? stored : Moment.toEpochSecond(stored, zone);
        int nano = Math.floorMod(count, type.unit()) * (NANOS_PER_SECOND / type.unit());
        if (declared == ColumnType.DATETIME) {
            target.row().setInstant(slot, second, nano);
        } else if (declared == ColumnType.DATE) {
            long day = LocalDate.ofInstant(Instant.ofEpochSecond(second), zone).toEpochDay();
            if (nano != 0 || startOf(day) != second) {
                throw new BadValue("has a time of day, which a date would lose; declare the column as datetime");
            }
            target.row().setLong(slot, day);
        } else {
            spellText(Instant.ofEpochSecond(second, nano).toString());
        }
    }

    private void setInfinite(int sign) {
        if (declared.isTemporal()) {
            target.row().setInfinite(slot, sign > 0);
        } else {
            spellText(sign > 0 ? "infinity" : "-infinity");
        }
    }

    /** The lowest byte comes first. A string gets the bits as PostgreSQL writes them. */
    private void setBits(int count, byte[] bytes, int offset, int length) {
        if (length > MAX_DECIMAL_SIZE) {
            target.reject(
                    slot,
                    ErrorCode.BAD_ROW,
                    "%d bytes are too many to spell as bits; declare the column as binary".formatted(length));
            return;
        }
        byte[] highestFirst = new byte[length];
        for (int i = 0; i < length; i++) {
            highestFirst[i] = bytes[offset + length - 1 - i];
        }
        BigInteger value = new BigInteger(1, highestFirst);
        if (takesNumbers || declared == ColumnType.BOOLEAN) {
            spell(value.toString());
        } else {
            String bits = length == 0 ? "" : value.toString(2);
            spellText("0".repeat(count > MAX_PADDED_BITS ? 0 : Math.max(0, count - bits.length())) + bits);
        }
    }

    private long startOf(long day) {
        return Moment.toEpochSecond(day * SECONDS_PER_DAY, zone);
    }

    private static BigDecimal decimal(int scale, byte[] bytes, int offset, int length) {
        return new BigDecimal(new BigInteger(bytes, offset, length), scale);
    }

    private void spellText(String text) {
        spell(declared == ColumnType.JSON ? '"' + text + '"' : text);
    }

    private void spell(String value) {
        byte[] text = value.getBytes(UTF_8);
        target.text(slot, text, 0, text.length);
    }
}
