package dev.highwater.format.csv;

/** The escapes in the text form of PostgreSQL's COPY and of MySQL's INTO OUTFILE. */
final class Backslashes {
    private static final byte CONTROL_Z = 0x1A;
    private static final byte VERTICAL_TAB = 0x0B;
    private static final int OCTAL = 8;
    private static final int HEX = 16;

    private Backslashes() {}

    /** Copies a field's value, and answers where the copy ends. The quote around the field may be doubled in it. */
    static int unescape(byte[] text, int from, int to, byte quote, byte[] target, int offset) {
        int out = offset;
        int at = from;
        while (at < to) {
            if (at + 1 == to || (text[at] != '\\' && text[at] != quote)) {
                target[out++] = text[at++];
                continue;
            }
            byte next = text[at + 1];
            // PostgreSQL reads \012 as one byte, but never writes it. MySQL does, for byte 0 before "12".
            int radix = next == 'x' ? HEX : next >= '1' && next <= '7' ? OCTAL : 0;
            int firstDigit = radix == HEX ? at + 2 : at + 1;
            int end = firstDigit;
            int code = 0;
            while (radix != 0 && end < Math.min(to, at + 4) && Character.digit(text[end], radix) >= 0) {
                code = code * radix + Character.digit(text[end++], radix);
            }
            target[out++] = end > firstDigit ? (byte) code : meaningOf(next);
            at = Math.max(end, at + 2);
        }
        return out;
    }

    private static byte meaningOf(byte escaped) {
        return switch (escaped) {
            case '0' -> 0;
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'v' -> VERTICAL_TAB;
            case 'Z' -> CONTROL_Z;
            default -> escaped;
        };
    }
}
