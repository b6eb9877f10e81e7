package dev.highwater.format;

import dev.highwater.model.BadRow;
import dev.highwater.model.Operation;
import dev.highwater.model.Row;

/** Takes the records of one part of a file, in order. An exception from it ends the reading, and is passed on. */
public interface RowSink {

    /**
     * A row that PostgreSQL will accept. Of a delete, only the key and {@code lastUpdated} are set.
     *
     * @param row valid until this call returns
     * @param line as in {@link BadRow#line}
     */
    void row(Row row, long line);

    void badRow(BadRow badRow, Operation operation);

    /** Comes just before an upsert is handed over as a row or a bad row, once for each check that it fails, by its index. */
    default void failedCheck(Row row, int check) {}
}
