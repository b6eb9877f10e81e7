package dev.highwater.format.value;

/**
 * Checks and trims UTF-8 where it lies, without decoding it. With the JDK's decoder, which writes out every character,
 * a first load of text that is mostly not ASCII takes 14% more processor time.
 */
public final class Utf8 {

    private Utf8() {}

    /** Where the first sequence starts that is not UTF-8, or {@code to}. */
    public static int indexOfInvalid(byte[] text, int from, int to) {
        int at = Bytes.indexOfUnusual(text, from, to);
        while (at < to) {
            int length = sequenceLength(text, at, to);
            if (length == 0) {
                return at;
            }
            at += length;
            if (at < to && text[at] > 0) {
                at = Bytes.indexOfUnusual(text, at, to);
            }
        }
        return to;
    }

    static void requireValid(byte[] text, int from, int to) {
        if (indexOfInvalid(text, from, to) < to) {
            throw new BadValue("is not UTF-8 text; declare the column as binary");
        }
    }

    /** Refuses what PostgreSQL cannot hold as text. */
    static void requireStorable(byte[] text, int from, int to) {
        int unusual = Bytes.indexOfUnusual(text, from, to);
        if (unusual < to) {
            requireValid(text, unusual, to);
            if (Bytes.indexOf(text, unusual, to, (byte) 0) < to) {
                throw new BadValue("holds byte 0, which PostgreSQL cannot store; the transform stripNul removes it");
            }
        }
    }

    /** Where the text starts without its leading white space, which includes the no-break kinds. */
    public static int trimStart(byte[] text, int from, int to) {
        int at = from;
        while (at < to && text[at] <= ' ') {
            int length = spaceLength(text, at, to);
            if (length == 0) {
                break;
            }
            at += length;
        }
        return at;
    }

    public static int trimEnd(byte[] text, int from, int to) {
        int end = to;
        while (end > from && text[end - 1] <= ' ') {
            int start = end - 1;
            while (start > from && isContinuation(text[start])) {
                start--;
            }
            if (spaceLength(text, start, end) != end - start) {
                break;
            }
            end = start;
        }
        return end;
    }

    private static int spaceLength(byte[] text, int at, int to) {
        int length = sequenceLength(text, at, to);
        int character = switch (length) {
            case 1 -> text[at];
            case 2 -> (text[at] & 0x1F) << 6 | (text[at + 1] & 0x3F);
            case 3 -> (text[at] & 0x0F) << 12 | (text[at + 1] & 0x3F) << 6 | (text[at + 2] & 0x3F);
            default -> 0;
        };
        return (character >= '\t' && character <= '\r') || Character.isSpaceChar(character) ? length : 0;
    }

    /** The length of the character that starts here, or 0 if none does. */
    private static int sequenceLength(byte[] text, int at, int to) {
        int lead = text[at] & 0xFF;
        if (lead < 0x80) {
            return 1;
        }
        int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
        if (lead < 0xC2 || lead > 0xF4 || to - at < length) {
            return 0;
        }
        for (int i = 1; i < length; i++) {
            if (!isContinuation(text[at + i])) {
                return 0;
            }
        }
        int second = text[at + 1] & 0xFF;
        boolean overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
        boolean noCharacter = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
        return overlong || noCharacter ? 0 : length;
    }

    static int characters(byte[] text, int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            count += isContinuation(text[at]) ? 0 : 1;
        }
        return count;
    }

    private static boolean isContinuation(byte value) {
        return (value & 0xC0) == 0x80;
    }
}
