package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * Where a table lies in PostgreSQL.
 *
 * @param schema null for the one that has its source's name
 */
public record TargetName(@Nullable String schema, String table) {

    /** PostgreSQL cuts a longer name short. */
    public static final int MAX_BYTES = 63;

    public static final String FEED_SUFFIX = "_changes";
    public static final String HISTORY_SUFFIX = "_history";

    public static TargetName of(String table) {
        return new TargetName(null, table);
    }

    public static boolean fits(String name) {
        return name.getBytes(UTF_8).length <= MAX_BYTES;
    }

    /** Worded to follow the field's name. */
    public static String lacksRoomFor(String suffix) {
        return "must have at most %d bytes, to leave room for %s".formatted(MAX_BYTES - suffix.length(), suffix);
    }

    public String schemaIn(String source) {
        return schema == null ? source : schema;
    }
}
