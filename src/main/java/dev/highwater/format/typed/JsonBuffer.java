package dev.highwater.format.typed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.highwater.format.RowFinisher;
import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.JsonSyntax;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Row;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.NumberOutput;

/**
 * Writes values as JSON into a buffer that is used again. Text is copied as bytes and never decoded, so that what is
 * not UTF-8 is still there to be refused.
 */
public final class JsonBuffer {

    private static final int FIRST_CAPACITY = 256;

    private final Limits limits;
    private final boolean stripsNul;
    private final LongConsumer room;
    private final JsonSyntax syntax;
    private byte[] bytes = new byte[FIRST_CAPACITY];
    private int length;

    /** @param room is told by how much the buffer is about to grow */
    JsonBuffer(Limits limits, boolean stripsNul, LongConsumer room) {
        this.room = room;
        this.limits = limits;
        this.stripsNul = stripsNul;
        syntax = new JsonSyntax(limits.maxJsonDepth());
    }

    /** The standard spelling of the value in slot 0. A float has the fewest digits that tell it from its neighbours. */
    public static String spell(StoredKind kind, Row value) {
        if (value.type(0) != ColumnType.DOUBLE) {
            return requireNonNull(value.text(0));
        }
        double number = Double.longBitsToDouble(value.longValue(0));
        return kind == StoredKind.DOUBLE
                ? NumberOutput.toString(number, true)
                : NumberOutput.toString((float) number, true);
    }

    public byte[] bytes() {
        return bytes;
    }

    public int length() {
        return length;
    }

    public void truncate(int newLength) {
        length = newLength;
    }

    /** The value in slot 0, as a string unless JSON has a type for it. */
    public void scalar(StoredKind kind, Row value) {
        if (value.type(0) == ColumnType.BINARY) {
            reserve(value.length(0)); // so that one over the limit is never spelled
        }
        switch (value.type(0)) {
            case STRING, JSON -> string(value.buffer(0), value.offset(0), value.length(0));
            case INTEGER, DECIMAL, BOOLEAN -> ascii(spell(kind, value));
            case DATE, DATETIME, GUID, BINARY -> string(spell(kind, value));
            case DOUBLE -> {
                if (Double.isFinite(Double.longBitsToDouble(value.longValue(0)))) {
                    ascii(spell(kind, value));
                } else {
                    string(spell(kind, value));
                }
            }
        }
    }

    public void string(String text) {
        byte[] encoded = text.getBytes(UTF_8);
        string(encoded, 0, encoded.length);
    }

    public void string(byte[] text, int offset, int count) {
        put('"');
        int plainFrom = offset;
        for (int at = offset; at < offset + count; at++) {
            int next = text[at] & 0xFF;
            if (next < ' ' || next == '"' || next == '\\') {
                verbatim(text, plainFrom, at - plainFrom);
                escape(next);
                plainFrom = at + 1;
            }
        }
        verbatim(text, plainFrom, offset + count - plainFrom);
        put('"');
    }

    /** JSON has only strings as keys, so any other value that was written from here on becomes a string of its JSON. */
    public void endKey(int start) {
        if (bytes[start] != '"') {
            byte[] written = Arrays.copyOfRange(bytes, start, length);
            truncate(start);
            string(written, 0, written.length);
        }
        put(':');
    }

    public void verbatim(byte[] text, int offset, int count) {
        reserve(count);
        System.arraycopy(text, offset, bytes, length, count);
        length += count;
    }

    public void ascii(String text) {
        reserve(text.length());
        for (int i = 0; i < text.length(); i++) {
            bytes[length++] = (byte) text.charAt(i);
        }
    }

    public void put(char mark) {
        reserve(1);
        bytes[length++] = (byte) mark;
    }

    /**
     * Adds a value that is not null, and lies within a list, a map or a struct. JSON text is checked on its own, since
     * text like {@code 1,2} would pass within a list.
     *
     * @return what is wrong with such text, which is then added as a string
     */
    public @Nullable BadValue member(StoredKind kind, Row value) {
        if (kind != StoredKind.JSON) {
            scalar(kind, value);
            return null;
        }
        try {
            syntax.check(value.buffer(0), value.offset(0), value.offset(0) + value.length(0));
        } catch (BadValue bad) {
            scalar(kind, value);
            return new BadValue(bad.code(), "a JSON field within the value " + bad.fault());
        }
        verbatim(value.buffer(0), value.offset(0), value.length(0));
        return null;
    }

    private void escape(int character) {
        switch (character) {
            case '"' -> ascii("\\\"");
            case '\\' -> ascii("\\\\");
            case '\n' -> ascii("\\n");
            case 0 -> ascii(stripsNul ? "" : "\\u0000");
            default -> ascii("\\u00" + HexFormat.of().toHexDigits((byte) character));
        }
    }

    /** A few bytes of a page can stand for millions of entries, so the limit applies while a value grows. */
    private void reserve(int count) {
        if (count > limits.maxFieldBytes() - length) {
            throw new BadValue(ErrorCode.LIMIT_EXCEEDED, RowFinisher.fieldTooLong(limits));
        }
        if (count > bytes.length - length) {
            int capacity = (int) Math.min(limits.maxFieldBytes(), 2L * length + count);
            room.accept(capacity - bytes.length);
            bytes = Arrays.copyOf(bytes, capacity);
        }
    }
}
