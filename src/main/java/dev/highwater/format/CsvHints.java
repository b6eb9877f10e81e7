package dev.highwater.format;

import org.jspecify.annotations.Nullable;

/** What a user has said of some CSV files, so that it is not guessed. What is null is left to be found out. */
public record CsvHints(
        @Nullable Character delimiter, @Nullable Boolean header, int skipRows) {

    public static final CsvHints NONE = new CsvHints(null, null, 0);
}
