package dev.highwater.format.json;

import org.jspecify.annotations.Nullable;

/**
 * Finds where records start, and on which lines, without parsing them. It overwrites the brackets and commas of an array
 * of records with spaces, so that all files look alike from there on. It sees each byte once. For one thread.
 */
final class JsonBoundary {

    private final boolean inArray;

    private int at;
    private long line;
    private boolean lineHasRecord;
    private boolean lineIsBlank;
    private boolean inString;
    private boolean escaped;
    private boolean afterReturn;
    /** The last byte outside a string that was no white space. */
    private byte previous;

    private int depth;
    private int lastStart;
    private long lastStartLine;
    private @Nullable String fault;

    JsonBoundary(boolean inArray) {
        this.inArray = inArray;
        restart(1);
    }

    /** For text that starts between two records, and on a new line. */
    void restart(long firstLine) {
        at = 0;
        line = firstLine;
        lastStart = 0;
        lastStartLine = firstLine;
        lineHasRecord = false;
        lineIsBlank = true;
        inString = false;
        escaped = false;
        afterReturn = false;
        previous = 0;
    }

    /** The text before the last record has been taken away. */
    void dropBeforeLastStart() {
        at -= lastStart;
        lastStart = 0;
    }

    /** Of the last record that was seen. After a fault, where that is. */
    int lastStart() {
        return lastStart;
    }

    long lastStartLine() {
        return lastStartLine;
    }

    /** What is wrong with the array, once something is. */
    @Nullable
    String fault() {
        return fault;
    }

    boolean isArrayOpen() {
        return depth > 0;
    }

    void scan(byte[] text, int to) {
        for (; at < to && fault == null; at++) {
            byte next = text[at];
            if (next == '\n' || next == '\r') {
                endLine(next);
                continue;
            }
            afterReturn = false;
            if (inString) {
                inString = escaped || next != '"';
                escaped = !escaped && next == '\\';
            } else if (next != ' ' && next != '\t') {
                if (inArray) {
                    seeInArray(text, next);
                } else {
                    see(next);
                }
                inString = next == '"';
                previous = next;
                lineIsBlank = false;
            }
        }
    }

    /** No string holds a line end, so a line that is cut off does not mislead beyond it. */
    private void endLine(byte end) {
        if (end == '\r' || !afterReturn) {
            line++;
        }
        afterReturn = end == '\r';
        lineHasRecord = false;
        lineIsBlank = true;
        inString = false;
        escaped = false;
    }

    /** Within a record, every value follows one of three signs. */
    private void see(byte next) {
        boolean isNested = previous == ':' || previous == ',' || previous == '[';
        if (next == '{' ? !isNested : next == 'n' && (previous == '}' || previous == 'l' || previous == 0)) {
            startRecord(next);
        } else if (lineIsBlank && next == '{') {
            lineHasRecord = true; // if the line before was cut off
        }
    }

    private void seeInArray(byte[] text, byte next) {
        boolean wantsRecord = previous == '[' || previous == ',';
        if (depth > 1) {
            depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
        } else if (depth == 0 && previous != 0) {
            fail("more text follows its array of records");
        } else if (depth == 0 || (next == ']' && previous != ',') || (next == ',' && !wantsRecord)) {
            depth = next == ']' ? 0 : 1;
            text[at] = ' ';
        } else if (wantsRecord && (next == '{' || next == 'n')) {
            startRecord(next);
            depth = next == '{' ? 2 : 1;
        } else if (wantsRecord) {
            fail(next == ']' ? "its array has a comma after the last record" : "its array needs an object here");
        } else if (previous == '}' || (next != 'u' && next != 'l')) {
            fail("its array needs a comma here");
        }
    }

    private void startRecord(byte first) {
        if (lineHasRecord) {
            line++;
        }
        lineHasRecord = first == '{';
        lastStart = at;
        lastStartLine = line;
    }

    private void fail(String cause) {
        fault = cause;
        lastStart = at;
        lastStartLine = line;
    }
}
