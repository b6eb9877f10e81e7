package dev.highwater.format.csv;

import dev.highwater.format.value.Bytes;

/**
 * Finds the end of a record far into a text by visiting only its quotes and escapes, which is several times faster
 * than {@link CsvTokenizer} and must agree with it. The search goes on where it stopped when more text has come.
 */
final class CsvBoundary {

    static final int NOT_YET = -1;

    /** An escape character may be followed by CRLF. */
    private static final int LOOKAHEAD = 2;

    private final CsvSyntax syntax;
    private final int target;
    private int at;
    private boolean quoted;
    /** A quote here opens, whatever precedes it: at the very start, and as the second half of a doubled quote. */
    private int opensAt;
    /** A quote here is text, because the character before it is escaped. */
    private int afterEscaped = NOT_YET;

    /** Looks for the first record that ends at or after the target; one must start at {@code from}. */
    CsvBoundary(CsvSyntax syntax, int from, int target) {
        this.syntax = syntax;
        this.target = target;
        this.at = from;
        this.opensAt = from;
    }

    /** Where the record after that one starts, or {@link #NOT_YET}. */
    int find(byte[] text, int to) {
        int stop = to - LOOKAHEAD;
        while (at < stop) {
            int special = Bytes.indexOfEither(text, at, stop, syntax.quote(), syntax.escape());
            if (!quoted && special > target) {
                int lineEnd = syntax.indexOfRecordEnd(text, Math.max(at, target), special);
                if (lineEnd < special) {
                    return Bytes.afterLineEnd(text, lineEnd, to);
                }
            }
            if (special == stop) {
                at = stop;
            } else if (text[special] == syntax.quote()) {
                passQuote(text, special);
            } else {
                at = Bytes.afterLineEnd(text, special + 1, to);
                afterEscaped = at;
            }
        }
        return NOT_YET;
    }

    private void passQuote(byte[] text, int quote) {
        at = quote + 1;
        if (quoted) {
            quoted = false;
            opensAt = at;
        } else {
            quoted = syntax.isQuote(text[quote])
                    && (quote == opensAt || (quote != afterEscaped && syntax.endsField(text, quote - 1, at)));
        }
    }
}
