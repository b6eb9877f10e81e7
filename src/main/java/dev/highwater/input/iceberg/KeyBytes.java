package dev.highwater.input.iceberg;

import dev.highwater.model.Row;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Spells all values of a row as bytes that are equal exactly if the values are, nulls included. For one thread. */
final class KeyBytes {

    private static final int MAX_FIXED_BYTES = 1 + 2 * Long.BYTES;

    private ByteBuffer key = ByteBuffer.allocate(64);

    /** Becomes the key of this row. */
    KeyBytes of(Row row) {
        key.clear();
        for (int column = 0; column < row.size(); column++) {
            makeRoom(MAX_FIXED_BYTES);
            key.put((byte) (row.isNull(column) ? 0 : 1));
            if (!row.isNull(column)) {
                put(row, column);
            }
        }
        return this;
    }

    /** The key is at their start. */
    @SuppressWarnings("ByteBufferBackingArray") // it is allocated here
    byte[] bytes() {
        return key.array();
    }

    int length() {
        return key.position();
    }

    private void put(Row row, int column) {
        switch (row.type(column)) {
            case INTEGER, BOOLEAN, DATE, DOUBLE -> key.putLong(row.longValue(column));
            case DATETIME -> key.putLong(row.epochSecond(column)).putInt(row.nano(column));
            case GUID -> key.putLong(row.guidHigh(column)).putLong(row.guidLow(column));
            case STRING, JSON, BINARY -> put(row.buffer(column), row.offset(column), row.length(column));
            case DECIMAL -> {
                BigDecimal value = row.decimal(column).stripTrailingZeros();
                byte[] digits = value.toString().getBytes(StandardCharsets.US_ASCII);
                put(digits, 0, digits.length);
            }
        }
    }

    private void put(byte[] bytes, int offset, int length) {
        key.putInt(length);
        makeRoom(length);
        key.put(bytes, offset, length);
    }

    private void makeRoom(int bytes) {
        if (key.remaining() < bytes) {
            key = ByteBuffer.allocate(2 * key.position() + bytes).put(key.flip());
        }
    }
}
