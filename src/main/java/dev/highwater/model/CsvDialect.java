package dev.highwater.model;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a table's CSV files are written. Without a delimiter, an encoding or a decimal separator, the reader works it
 * out, file by file.
 *
 * @param delimiter an ASCII character, as are {@code quote} and {@code escape}
 * @param quote null for files that quote nothing
 * @param escape makes a quote, a delimiter, a line end or itself literal; a quote may also be doubled
 * @param backslashEscapes whether files are in the text form of PostgreSQL and MySQL
 * @param nullValues texts that mean null, besides the empty field
 */
public record CsvDialect(
        @Nullable Character delimiter,
        boolean header,
        @Nullable Character quote,
        @Nullable Character escape,
        boolean backslashEscapes,
        @Nullable Charset encoding,
        int skipRows,
        List<String> nullValues,
        @Nullable Character decimalSeparator) {

    public static final CsvDialect DEFAULT = new CsvDialect(null, true, '"', null, false, null, 0, List.of(), null);
}
