package dev.highwater.format.infer;

import dev.highwater.model.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The type for a column of text.
 *
 * @param doubt what its user should check
 * @param openDates present for dates that are kept as text, because the order of day and month is not known
 */
public record TypeGuess(
        ColumnType type,
        @Nullable String datePattern,
        @Nullable String doubt,
        @Nullable OpenDates openDates) {

    /** The type that the dates would have, and the two patterns to choose from. */
    public record OpenDates(ColumnType type, String dayFirst, String monthFirst) {}

    public TypeGuess(ColumnType type, @Nullable String datePattern, @Nullable String doubt) {
        this(type, datePattern, doubt, null);
    }

    public static TypeGuess sure(ColumnType type) {
        return new TypeGuess(type, null, null);
    }

    public static TypeGuess unsure(ColumnType type, String doubt) {
        return new TypeGuess(type, null, doubt);
    }

    /** The type of its values, whether or not they can be read yet. */
    public ColumnType meantType() {
        return openDates == null ? type : openDates.type();
    }
}
