package dev.highwater.model;

import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A record that cannot become a row.
 *
 * @param line where it starts in a CSV file (from 1, the header included), or its number in a Parquet or Avro file (from 1)
 * @param column the declared name of the column at fault, if one is
 * @param raw the record's text, cut to {@link #MAX_RAW_CHARS} and free of byte 0
 * @param key its {@link KeyDigest}, if the table has a key and this one could be read
 */
public record BadRow(
        long line,
        @Nullable String column,
        String reason,
        String raw,
        @Nullable UUID key) {

    public static final int MAX_RAW_CHARS = 65_536;

    public Failure toFailure(String relativePath) {
        return Failure.inFile(ErrorCode.BAD_ROW, relativePath, line, column, reason);
    }
}
