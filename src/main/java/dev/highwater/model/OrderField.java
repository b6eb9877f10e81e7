package dev.highwater.model;

import org.jspecify.annotations.Nullable;

/**
 * A field that ranks the records of a change log.
 *
 * @param deletesMayLack whether a delete without a value outranks every change that has one, and is no bad row
 */
public record OrderField(
        String field, ColumnType type, @Nullable String datePattern, boolean deletesMayLack) {

    public static OrderField of(String field, ColumnType type) {
        return new OrderField(field, type, null, false);
    }
}
