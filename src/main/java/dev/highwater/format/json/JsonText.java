package dev.highwater.format.json;

import dev.highwater.format.value.BadValue;
import dev.highwater.format.value.Bytes;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.OptionalLong;

/**
 * Finds the way in JSON's bytes. Strings are used where they lie, since the parser would decode them only for them to be
 * encoded again.
 */
final class JsonText {

    private static final int UNICODE_ESCAPE_BYTES = 6;
    private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    private JsonText() {}

    static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\r' || value == '\t';
    }

    /** The first byte that is no white space, or {@code to}. */
    static int skipSpace(byte[] text, int from, int to) {
        int at = from;
        while (at < to && isSpace(text[at])) {
            at++;
        }
        return at;
    }

    /** The last byte before {@code to} that is no white space, or -1. */
    static int lastBefore(byte[] text, int to) {
        int at = to - 1;
        while (at >= 0 && isSpace(text[at])) {
            at--;
        }
        return at;
    }

    /** One stands where files were joined. */
    static int skipByteOrderMark(byte[] text, int from, int to) {
        return startsWith(text, from, to, BYTE_ORDER_MARK) ? from + BYTE_ORDER_MARK.length : from;
    }

    static boolean isNull(byte[] text, int from, int to) {
        return startsWith(text, from, to, NULL);
    }

    static boolean startsWith(byte[] text, int from, int to, byte[] start) {
        return to - from >= start.length && Arrays.equals(text, from, from + start.length, start, 0, start.length);
    }

    /** Of a whole number that the parser has accepted; empty if it is too large. */
    static OptionalLong toLong(byte[] text, int from, int to) {
        boolean negative = text[from] == '-';
        long below = 0;
        try {
            for (int at = negative ? from + 1 : from; at < to; at++) {
                below = Math.subtractExact(Math.multiplyExact(below, 10), text[at] - '0');
            }
            return OptionalLong.of(negative ? below : Math.negateExact(below));
        } catch (ArithmeticException tooLarge) {
            return OptionalLong.empty();
        }
    }

    /** The next quote or backslash, or {@code to}. */
    static int endOfPlain(byte[] text, int from, int to) {
        return Bytes.indexOfEither(text, from, to, (byte) '"', (byte) '\\');
    }

    /** The quote that closes the string in which this lies, or {@code to}. */
    static int endOfString(byte[] text, int from, int to) {
        int at = endOfPlain(text, from, to);
        while (at < to && text[at] == '\\') {
            at = endOfPlain(text, Math.min(to, at + 2), to);
        }
        return at;
    }

    /** Whether a record may follow an object on its line. The text of a string can look so too. */
    static boolean mayShareLines(byte[] text, int from, int to) {
        for (int at = Bytes.indexOf(text, from, to, (byte) '}');
                at < to;
                at = Bytes.indexOf(text, at, to, (byte) '}')) {
            do {
                at++;
            } while (at < to && (text[at] == ' ' || text[at] == '\t'));
            if (at < to && (text[at] == '{' || text[at] == 'n' || text[at] == BYTE_ORDER_MARK[0])) {
                return true;
            }
        }
        return false;
    }

    /** Takes the inside of a string that the parser has accepted. Answers the length, which is never greater. */
    static int unescape(byte[] text, int from, int to, byte[] target) {
        int length = 0;
        int at = from;
        while (at < to) {
            int escape = Bytes.indexOf(text, at, to, (byte) '\\');
            System.arraycopy(text, at, target, length, escape - at);
            length += escape - at;
            if (escape == to) {
                break;
            }
            if (text[escape + 1] == 'u') {
                int character = characterAt(text, escape, to);
                length = encode(character, target, length);
                at = escape + UNICODE_ESCAPE_BYTES * Character.charCount(character);
            } else {
                target[length++] = unescaped(text[escape + 1]);
                at = escape + 2;
            }
        }
        return length;
    }

    private static byte unescaped(byte letter) {
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            default -> letter;
        };
    }

    private static int characterAt(byte[] text, int escape, int to) {
        char unit = unitAt(text, escape);
        if (!Character.isSurrogate(unit)) {
            return unit;
        }
        int next = escape + UNICODE_ESCAPE_BYTES;
        if (next < to
                && text[next] == '\\'
                && text[next + 1] == 'u'
                && Character.isSurrogatePair(unit, unitAt(text, next))) {
            return Character.toCodePoint(unit, unitAt(text, next));
        }
        throw new BadValue("holds half of a surrogate pair, which is no character");
    }

    private static char unitAt(byte[] text, int escape) {
        int unit = 0;
        for (int at = escape + 2; at < escape + UNICODE_ESCAPE_BYTES; at++) {
            unit = unit << 4 | HexFormat.fromHexDigit(text[at]);
        }
        return (char) unit;
    }

    private static int encode(int character, byte[] target, int from) {
        int following = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
        int at = from;
        target[at++] = (byte) (following == 0 ? character : (0xFF80 >> following) | (character >> (6 * following)));
        for (int rest = following - 1; rest >= 0; rest--) {
            target[at++] = (byte) (0x80 | ((character >> (6 * rest)) & 0x3F));
        }
        return at;
    }
}
