package dev.highwater.format;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileRole;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import dev.highwater.model.TableSpec;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file to be read for one table.
 *
 * @param pathValues what its path gives each variable that a {@code fromPath} column names
 */
public record ReadRequest(
        Storage storage, Entry.File file, TableSpec table, FileRole role, List<PathValue> pathValues, Limits limits) {

    /** The columns of the rows to be read, which the table need not all store. */
    public List<Column> columns() {
        return table.readColumns();
    }

    /**
     * Pointers to the nested objects whose fields are columns, as a change log's {@code row}. A format offers each of those
     * fields under the name that {@link Pointers#child} gives it, beside the record's own.
     */
    public List<String> nestedRows() {
        return table.input().changeFields().stream()
                .flatMap(fields -> Stream.of(fields.row(), fields.deletedRow()))
                .filter(pointer -> !pointer.isEmpty())
                .distinct()
                .toList();
    }

    public boolean hasHeader() {
        return table.hasHeader(role);
    }

    /** Fails the whole file, for a cause at this place in it. */
    public HighwaterException failure(ErrorCode code, @Nullable Long line, @Nullable String column, String cause) {
        return code.atLine(file.path(), line, column, cause);
    }
}
