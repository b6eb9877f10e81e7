package dev.highwater.input.iceberg;

import com.fasterxml.jackson.annotation.JsonTypeInfo;

/** Something in a snapshot that deletes rows of a data file. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME)
sealed interface Deletes permits DeletionVector, PositionDeletes, EqualityDeletes {

    /** Of the file that holds it. */
    String path();

    /** Tells it from all others of its table. It goes into the ledger, so it must not change. */
    default String identity() {
        return path();
    }

    /** Adds the rows that it deletes. */
    void markIn(DeletedRows rows);
}
