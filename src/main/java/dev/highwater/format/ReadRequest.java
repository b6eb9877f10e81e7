package dev.highwater.format;

import dev.highwater.format.value.FileHabits;
import dev.highwater.format.value.ValueParser;
import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileRole;
import dev.highwater.model.HashingKey;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.PathValue;
import dev.highwater.model.Pointers;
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
        Storage storage,
        Entry.File file,
        TableSpec table,
        FileRole role,
        List<PathValue> pathValues,
        Limits limits,
        HashingKey hashingKey,
        CompiledChecks checks) {

    /** For a trial, which tests no checks, and whose hashes only match each other. */
    public ReadRequest(
            Storage storage,
            Entry.File file,
            TableSpec table,
            FileRole role,
            List<PathValue> pathValues,
            Limits limits) {
        this(storage, file, table, role, pathValues, limits, HashingKey.THROWAWAY, CompiledChecks.NONE);
    }

    public ReadRequest withoutChecks() {
        return new ReadRequest(storage, file, table, role, pathValues, limits, hashingKey, CompiledChecks.NONE);
    }

    /** The same for a file of a table format as the storage has it, since a storage reads only a version that it has named. */
    public ReadRequest of(Entry.File stored) {
        return new ReadRequest(storage, stored, table, role, pathValues, limits, hashingKey, checks);
    }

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

    /** Fails a file of a table format that holds other rows than its table's metadata counts. */
    public void requireRecords(long found, long committed) {
        if (found != committed) {
            throw failure(
                    ErrorCode.BAD_FILE,
                    null,
                    null,
                    "it has %d records, but its table's metadata says %d. Put back the file that was committed"
                            .formatted(found, committed));
        }
    }

    /** Fails the whole file, for a cause at this place in it. */
    public HighwaterException failure(ErrorCode code, @Nullable Long line, @Nullable String column, String cause) {
        return code.atLine(file.path(), line, column, table.hasHashes() ? Withholding.reason(cause) : cause);
    }

    ValueParser newParser(int column, FileHabits habits) {
        return new ValueParser(table, column, limits, habits).hashing(hashingKey, table);
    }
}
