package dev.highwater.format.typed;

import dev.highwater.model.Row;

/** The values of one field in one part of a file, row by row. */
public interface TypedValues {

    /**
     * Moves to the next row, the first on the first call.
     *
     * @throws BadValue if the value is faulty whatever type it is declared as; it has moved all the same
     */
    void next();

    /** Moves past so many rows without decoding them, if it can, and answers whether it has. */
    default boolean skip(long rows) {
        return false;
    }

    /** Holds this row's value in slot 0, as the natural type of its kind, until the next move. */
    Row value();

    /** Of this row's value. In a union it differs between rows. */
    StoredType type();

    /** Fails unless the last row was the end of the column. */
    default void requireEnd() {}
}
