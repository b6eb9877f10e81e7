package dev.highwater.model;

import org.jspecify.annotations.Nullable;

/**
 * Where a table lies in PostgreSQL.
 *
 * @param schema null for the one that has its source's name
 */
public record TargetName(@Nullable String schema, String table) {

    public static TargetName of(String table) {
        return new TargetName(null, table);
    }
}
