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
 * @param escape the quote itself where there is no escape character
 */
record CsvSyntax(byte delimiter, byte quote, byte escape) {

    /** In order of preference. */
    private static final String DETECTED_DELIMITERS = ",;\t|";

    /** The ways in which a file may be written, given the delimiter that its first line announces, if any. */
    static List<CsvSyntax> candidates(CsvDialect dialect, @Nullable Character announced) {
        Character known = dialect.delimiter() == null ? announced : dialect.delimiter();
        char quote = requireNonNullElse(dialect.quote(), (char) 0xFF);
        char escape = requireNonNullElse(dialect.escape(), quote);
        IntStream delimiters = known == null
                ? DETECTED_DELIMITERS.chars().filter(each -> each != quote && each != escape)
                : IntStream.of(known);
        return delimiters
                .mapToObj(delimiter -> new CsvSyntax((byte) delimiter, (byte) quote, (byte) escape))
                .toList();
    }

    boolean hasEscape() {
        return escape != quote;
    }

    boolean endsField(byte value) {
        return value == delimiter || Bytes.isLineEnd(value);
    }
}
