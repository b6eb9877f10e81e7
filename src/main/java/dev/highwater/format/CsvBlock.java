package dev.highwater.format;

import dev.highwater.table.Limits;
import java.nio.charset.Charset;

/** A stretch of a file's text that starts with a record, and ends with one unless it was cut short. */
final class CsvBlock {

    private final byte[] text;
    private final int from;
    private final int to;
    private final long firstLine;
    private final boolean cutShort;
    private final Charset encoding;

    /**
     * @param cutShort whether reading stopped because the last record is over the limit
     * @param encoding what the text was decoded from
     */
    CsvBlock(byte[] text, int from, int to, long firstLine, boolean cutShort, Charset encoding) {
        this.text = text;
        this.from = from;
        this.to = to;
        this.firstLine = firstLine;
        this.cutShort = cutShort;
        this.encoding = encoding;
    }

    byte[] text() {
        return text;
    }

    int from() {
        return from;
    }

    int to() {
        return to;
    }

    long firstLine() {
        return firstLine;
    }

    boolean isCutShort() {
        return cutShort;
    }

    Charset encoding() {
        return encoding;
    }

    long lineAt(int position) {
        return firstLine + Bytes.countLineEnds(text, from, position);
    }

    /** For a look at the records from a position on, with none of the checks of {@link CsvRecords}. */
    CsvTokenizer tokenize(CsvSyntax syntax, Limits limits, int position) {
        return new CsvTokenizer(syntax, limits.maxColumns(), text, position, to);
    }
}
