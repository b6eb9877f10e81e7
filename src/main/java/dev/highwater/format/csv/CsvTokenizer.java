package dev.highwater.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.format.value.Bytes;
import dev.highwater.format.value.Utf8;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Splits UTF-8 text into records and fields without copying or changing it. It judges nothing: what is wrong with a
 * record is there to be asked. A quote opens a field only as its first character; elsewhere it is text. For one thread.
 *
 * <p>This is not FastCSV, which has no escape character, does not report a quote that is never closed, and cannot
 * share one file among threads.
 */
final class CsvTokenizer {

    static final int NONE = -1;

    private static final byte QUOTED = 1;
    private static final byte ESCAPED = 2;
    private static final int USUAL_FIELDS = 32;

    private final CsvSyntax syntax;
    private final int maxFields;
    private final byte[] text;
    private final int limit;
    private int position;
    private int mapStart = -Long.SIZE;
    private long separators;

    private int[] starts = new int[USUAL_FIELDS];
    private int[] ends = new int[USUAL_FIELDS];
    private byte[] flags = new byte[USUAL_FIELDS];
    private int recordStart;
    private int recordEnd;
    private int count;
    private int filledCount;
    private boolean plain;
    private int unclosedQuote;
    private int fieldWithTail;

    /** Fields beyond {@code maxFields} are only counted. */
    CsvTokenizer(CsvSyntax syntax, int maxFields, byte[] text, int from, int to) {
        this.syntax = syntax;
        this.maxFields = maxFields;
        this.text = text;
        this.position = from;
        this.limit = to;
    }

    boolean next() {
        if (position == limit) {
            return false;
        }
        recordStart = position;
        count = 0;
        filledCount = 0;
        plain = true;
        unclosedQuote = NONE;
        fieldWithTail = NONE;
        int end = position - 1;
        do {
            int start = end + 1;
            if (opensQuote(start)) {
                end = readQuoted(start);
            } else {
                end = syntax.hasEscape() ? readUnquoted(start) : readPlainFields(start);
            }
        } while (end < limit && text[end] == syntax.delimiter());
        recordEnd = end;
        position = end < limit ? Bytes.afterLineEnd(text, end, limit) : limit;
        return true;
    }

    byte[] text() {
        return text;
    }

    int recordStart() {
        return recordStart;
    }

    /** Before the record's line end. */
    int recordEnd() {
        return recordEnd;
    }

    /** After the record's line end. */
    int position() {
        return position;
    }

    /** How many lines further the next record starts. */
    int lines() {
        return plain ? 1 : Bytes.countLineEnds(text, recordStart, position);
    }

    int count() {
        return count;
    }

    /** The count without the empty fields at the end. */
    int filledCount() {
        return filledCount;
    }

    /** Whether it holds no values: it has nothing but delimiters, or in the text form, it marks the end of the data. */
    boolean isEmpty() {
        return syntax.isTextForm() ? count == 1 && isBackslashAnd(0, '.') : filledCount == 0 && plain;
    }

    /** Whether the field is null whatever the table's null markers are. The text form has empty strings without quotes. */
    boolean isNull(int field) {
        return syntax.isTextForm() ? isBackslashAnd(field, 'N') : starts[field] == ends[field] && !isQuoted(field);
    }

    /** Whether it has nothing but white space. */
    boolean isSpace() {
        return count == 1 && Utf8.trimStart(text, recordStart, recordEnd) == recordEnd;
    }

    /**
     * Where a quote opened that is not closed, or {@link #NONE}. A quote on a later line with text right after it does
     * not close it: that is what the next quoted field looks like.
     */
    int unclosedQuote() {
        return unclosedQuote;
    }

    /** The first field that has text after its closing quote, or {@link #NONE}. */
    int fieldWithTail() {
        return fieldWithTail;
    }

    /** Inside any quotes, as is {@link #end}. */
    int start(int field) {
        return starts[field];
    }

    int end(int field) {
        return ends[field];
    }

    boolean isQuoted(int field) {
        return (flags[field] & QUOTED) != 0;
    }

    /** Whether its value differs from its text, and has to be fetched with {@link #unescape}. */
    boolean isEscaped(int field) {
        return (flags[field] & ESCAPED) != 0;
    }

    /**
     * Copies the field's value, which is no longer than its text, and answers where the copy ends. An escape character
     * before an ordinary one is text, so that a path keeps its backslashes.
     */
    int unescape(int field, byte[] target, int offset) {
        int end = ends[field];
        if (syntax.isTextForm()) {
            return Backslashes.unescape(
                    text, starts[field], end, isQuoted(field) ? syntax.quote() : CsvSyntax.NO_QUOTE, target, offset);
        }
        int out = offset;
        for (int at = starts[field]; at < end; at++) {
            boolean escapes = text[at] == syntax.quote() ? isQuoted(field) : text[at] == syntax.escape();
            if (escapes && at + 1 < end && isSpecial(text[at + 1])) {
                at++;
            }
            target[out++] = text[at];
        }
        return out;
    }

    /** The values up to the last that is not empty. The null of the text form stays as it is written. */
    List<String> values() {
        List<String> values = new ArrayList<>();
        for (int field = 0; field < Math.min(filledCount, maxFields); field++) {
            byte[] value = new byte[ends[field] - starts[field]];
            values.add(
                    syntax.isTextForm() && isNull(field)
                            ? "\\N"
                            : new String(value, 0, unescape(field, value, 0), UTF_8));
        }
        return values;
    }

    private boolean isBackslashAnd(int field, char letter) {
        return ends[field] - starts[field] == 2 && text[starts[field]] == '\\' && text[starts[field] + 1] == letter;
    }

    private boolean isSpecial(byte value) {
        return value == syntax.quote()
                || value == syntax.escape()
                || value == syntax.delimiter()
                || Bytes.isLineEnd(value);
    }

    private boolean opensQuote(int start) {
        return start < limit && syntax.isQuote(text[start]);
    }

    /** The usual case in one tight loop: a run of fields without quotes or escapes. Answers where its last one ends. */
    private int readPlainFields(int from) {
        int start = from;
        while (true) {
            int end = nextSeparator(start);
            add(start, end, 0);
            start = end + 1;
            if (end == limit || text[end] != syntax.delimiter() || opensQuote(start)) {
                return end;
            }
        }
    }

    private int readUnquoted(int start) {
        int end = endOfUnquoted(start);
        // A carriage return in a value is counted as a line, like an escaped line end.
        add(start, end, Bytes.indexOfEither(text, start, end, syntax.escape(), (byte) '\r') < end ? ESCAPED : 0);
        return end;
    }

    private int endOfUnquoted(int start) {
        if (!syntax.hasEscape()) {
            return nextSeparator(start);
        }
        int at = start;
        while (at < limit && !syntax.endsField(text, at, limit)) {
            at = text[at] == syntax.escape() ? afterEscaped(at) : at + 1;
        }
        return at;
    }

    /** The next delimiter or line end, never asked backwards. Mapping 64 bytes at once spares a branch for each word. */
    private int nextSeparator(int from) {
        int at = from;
        long ahead = at - mapStart < Long.SIZE ? separators >>> (at - mapStart) : 0;
        while (ahead == 0) {
            at = Math.max(at, mapStart + Long.SIZE);
            if (at >= limit) {
                return limit;
            }
            mapStart = at;
            separators = Bytes.mapOfLineEndsAnd(text, at, syntax.delimiter());
            ahead = separators;
        }
        return Math.min(limit, at + Long.numberOfTrailingZeros(ahead));
    }

    private int readQuoted(int opening) {
        int kind = QUOTED;
        int closing = Bytes.indexOfEither(text, opening + 1, limit, syntax.quote(), syntax.escape());
        while (closing < limit
                && (text[closing] != syntax.quote() || (closing + 1 < limit && text[closing + 1] == syntax.quote()))) {
            kind |= ESCAPED;
            closing = Bytes.indexOfEither(text, afterEscaped(closing), limit, syntax.quote(), syntax.escape());
        }
        add(opening + 1, closing, kind);
        if (closing == limit) {
            markUnclosed(opening);
            return limit;
        }
        return closing + 1 == limit || syntax.endsField(text, closing + 1, limit)
                ? closing + 1
                : readTail(opening, closing);
    }

    private int readTail(int opening, int closing) {
        int end = endOfUnquoted(closing + 1);
        if (Utf8.trimStart(text, closing + 1, end) < end) {
            if (Bytes.indexOfLineEnd(text, opening, closing) < closing) {
                markUnclosed(opening);
            } else if (fieldWithTail == NONE) {
                fieldWithTail = count - 1;
            }
            filledCount = count;
        }
        return end;
    }

    private void markUnclosed(int opening) {
        if (unclosedQuote == NONE) {
            unclosedQuote = opening;
        }
    }

    /** An escaped CRLF is one character. */
    private int afterEscaped(int escape) {
        return escape + 1 < limit ? Bytes.afterLineEnd(text, escape + 1, limit) : limit;
    }

    private void add(int start, int end, int kind) {
        if (count == starts.length && count < maxFields) {
            starts = Arrays.copyOf(starts, count * 2);
            ends = Arrays.copyOf(ends, count * 2);
            flags = Arrays.copyOf(flags, count * 2);
        }
        if (count < starts.length) {
            starts[count] = start;
            ends[count] = end;
            flags[count] = (byte) kind;
        }
        count++;
        plain &= kind == 0;
        if (end > start) {
            filledCount = count;
        }
    }
}
