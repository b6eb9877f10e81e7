package dev.highwater.format.csv;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.format.value.Bytes;
import dev.highwater.model.CsvDialect;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The characters that give one CSV file its structure.
 *
 * @param quote {@link #NO_QUOTE} for files that quote nothing
 * @param escape the quote itself where there is no escape character
 * @param isTextForm whether it is the text form of PostgreSQL and MySQL, whose escape is the backslash
 */
record CsvSyntax(byte delimiter, byte quote, byte escape, boolean isTextForm) {
    /** No UTF-8 text has this byte. */
    static final byte NO_QUOTE = (byte) 0xFF;

    /** In order of preference. */
    private static final String DETECTED_DELIMITERS = ",;\t|";

    CsvSyntax(byte delimiter, byte quote, byte escape) {
        this(delimiter, quote, escape, false);
    }

    /** The ways in which a file may be written, given the delimiter that its first line announces, if any. */
    static List<CsvSyntax> candidates(CsvDialect dialect, @Nullable Character announced) {
        Character known = dialect.delimiter() == null ? announced : dialect.delimiter();
        char quote = requireNonNullElse(dialect.quote(), (char) NO_QUOTE);
        char escape = requireNonNullElse(dialect.escape(), quote);
        IntStream delimiters = known == null
                ? DETECTED_DELIMITERS.chars().filter(each -> each != quote && each != escape)
                : IntStream.of(known);
        return delimiters
                .mapToObj(delimiter ->
                        new CsvSyntax((byte) delimiter, (byte) quote, (byte) escape, dialect.backslashEscapes()))
                .toList();
    }

    boolean hasEscape() {
        return escape != quote;
    }

    boolean isQuote(byte value) {
        return value == quote && quote != NO_QUOTE;
    }

    /** Whether the character at this place, unless it is quoted or escaped, ends a field. The text ends at the limit. */
    boolean endsField(byte[] text, int at, int limit) {
        return text[at] == delimiter || (Bytes.isLineEnd(text[at]) && !isBareReturn(text, at, limit));
    }

    /** The first line end that would end a record, or {@code to}. The text goes on for a byte beyond that. */
    int indexOfRecordEnd(byte[] text, int from, int to) {
        int lineEnd = Bytes.indexOfLineEnd(text, from, to);
        while (lineEnd < to && isBareReturn(text, lineEnd, to + 1)) {
            lineEnd = Bytes.indexOfLineEnd(text, lineEnd + 1, to);
        }
        return lineEnd;
    }

    /** MySQL escapes the line feeds in a value, but not its carriage returns. */
    private boolean isBareReturn(byte[] text, int at, int limit) {
        return isTextForm && text[at] == '\r' && at + 1 < limit && text[at + 1] != '\n';
    }
}
