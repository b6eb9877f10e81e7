package dev.highwater.format;

import dev.highwater.model.ColumnType;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * A file whose header has been matched with a table's columns. It hands out its content in parts, which different
 * threads may read at the same time. Faults of the whole file are {@code HighwaterException}s that name it.
 */
public interface OpenFile extends AutoCloseable {

    /** A column of the file that the table does not declare, and the type that holds its values without loss. */
    record UndeclaredColumn(String name, ColumnType type) {}

    /** Whole records, such as a block of lines or a row group. Read once, before the file is closed. */
    interface Part {

        /** Its share of the stored file's size, for reporting progress. */
        long bytes();

        void read(RowSink sink);
    }

    /** Always empty for a Deletes file. Where each record names its own fields, those of the records read so far. */
    List<UndeclaredColumn> undeclaredColumns();

    /** The same for all its records, which may use up the parts. */
    default List<UndeclaredColumn> readUndeclaredColumns() {
        return undeclaredColumns();
    }

    /** The binary columns whose text was taken for Base64 and could all be hexadecimal, in the parts read so far. */
    List<String> ambiguousBinaries();

    /** At most how many records it has, if the file says so ahead of them. */
    default OptionalLong recordCount() {
        return OptionalLong.empty();
    }

    /** The next part in the file's order, or null after the last. Thread-safe. */
    @Nullable
    Part nextPart();

    @Override
    void close();
}
