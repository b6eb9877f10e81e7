package dev.highwater.format.value;

import dev.highwater.model.Row;
import java.util.HexFormat;
import java.util.stream.IntStream;

/** The values that are spelled the same in every table. Each method takes text without space around it. */
public final class Spellings {

    private static final int GUID_DIGITS = 32;
    private static final int GUID_HYPHENS = 4;

    /** Each word for true, and then its opposite. */
    private static final String[] BOOLEANS = {"true", "false", "t", "f", "yes", "no", "y", "n", "on", "off"};

    /** By byte; negative for one that is no digit. */
    private static final int[] HEX_VALUES = IntStream.range(0, 256)
            .map(character -> HexFormat.isHexDigit(character) ? HexFormat.fromHexDigit(character) : -1)
            .toArray();

    private Spellings() {}

    public static boolean toBoolean(byte[] text, int from, int to) {
        if (to - from == 1 && (text[from] == '0' || text[from] == '1')) {
            return text[from] == '1';
        }
        for (int word = 0; word < BOOLEANS.length; word++) {
            if (Bytes.spells(text, from, to, BOOLEANS[word])) {
                return word % 2 == 0;
            }
        }
        throw new BadValue("is not a boolean such as true, false, yes, no, 1 or 0");
    }

    /** NaN or an infinity. */
    public static double toNonFinite(byte[] text, int from, int to) {
        boolean negative = text[from] == '-';
        int start = negative || text[from] == '+' ? from + 1 : from;
        if (Bytes.spells(text, start, to, "nan")) {
            return Double.NaN;
        }
        if (Bytes.spells(text, start, to, "infinity") || Bytes.spells(text, start, to, "inf")) {
            return negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        }
        throw new BadValue("is not a number");
    }

    public static void setGuid(Row row, int column, byte[] text, int from, int to) {
        int brace = text[from] == '{' && text[to - 1] == '}' ? 1 : 0;
        int at = from + brace;
        int length = to - from - 2 * brace;
        boolean hyphens = length == GUID_DIGITS + GUID_HYPHENS
                && text[at + 8] == '-'
                && text[at + 13] == '-'
                && text[at + 18] == '-'
                && text[at + 23] == '-';
        if (!hyphens && length != GUID_DIGITS) {
            throw notGuid();
        }
        int gap = hyphens ? 1 : 0;
        long high = hex(text, at) << 48
                | hex(text, at + 4) << 32
                | hex(text, at + 8 + gap) << 16
                | hex(text, at + 12 + 2 * gap);
        long low = hex(text, at + 16 + 3 * gap) << 48
                | hex(text, at + 20 + 4 * gap) << 32
                | hex(text, at + 24 + 4 * gap) << 16
                | hex(text, at + 28 + 4 * gap);
        row.setGuid(column, high, low);
    }

    /** Four hexadecimal digits of a GUID. */
    private static long hex(byte[] text, int at) {
        int value = HEX_VALUES[text[at] & 0xFF] << 12
                | HEX_VALUES[text[at + 1] & 0xFF] << 8
                | HEX_VALUES[text[at + 2] & 0xFF] << 4
                | HEX_VALUES[text[at + 3] & 0xFF];
        if (value < 0) {
            throw notGuid();
        }
        return value;
    }

    private static BadValue notGuid() {
        return new BadValue("is not a GUID");
    }

    /** Whether it is one of the two ends of time, as PostgreSQL writes them. */
    public static boolean isInfinity(byte[] text, int from, int to) {
        return Bytes.spells(text, text[from] == '-' || text[from] == '+' ? from + 1 : from, to, "infinity");
    }
}
