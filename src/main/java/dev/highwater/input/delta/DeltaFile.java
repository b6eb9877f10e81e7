package dev.highwater.input.delta;

import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.RowSelection;
import dev.highwater.format.parquet.ParquetView;
import dev.highwater.input.LakeFile;
import dev.highwater.input.TableFileAccess;
import dev.highwater.input.TableSchema;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.FileRole;
import dev.highwater.model.PathValue;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Parquet file of a snapshot.
 *
 * @param root the table's folder
 * @param logged the file as the log describes it, with a version that also changes with its deletion vector
 */
record DeltaFile(
        String root,
        Entry.File logged,
        TableSchema schema,
        List<PathValue> partitionValues,
        @Nullable DeletionVector deletions)
        implements TableFileAccess {

    /** Where the positions of a file's deleted rows are kept, in the fields of the log. */
    record DeletionVector(
            String storageType,
            String pathOrInline,
            @Nullable Integer offset,
            int bytes,
            long rows) {

        String identity() {
            return storageType + pathOrInline + (offset == null ? "" : "@" + offset);
        }
    }

    LakeFile listed() {
        return new LakeFile(logged, FileRole.UPSERTS, null, List.of(), this);
    }

    /** Opens the file as its table shows it. */
    @Override
    public OpenFile open(ReadRequest request) {
        Storage storage = request.storage();
        TableFolder table = new TableFolder(storage, root);
        schema.unreadableIn(request).ifPresent(column -> {
            throw table.unreadable(column.name(), column.type());
        });
        ReadRequest stored = request.of(requireStored(storage));
        RowSelection rows = deletions == null
                ? RowSelection.ALL
                : RowSelection.without(new Kernel(table, List.of()).load(deletions));
        return new ParquetView(schema.columns(), partitionValues, rows).open(stored);
    }

    /** A storage reads only the version that it has named itself, which the log does not know. */
    private Entry.File requireStored(Storage storage) {
        Entry.File stored = storage.stat(logged.path()).orElseThrow(() -> TableFolder.gone(logged.path()));
        if (stored.size() != logged.size()) {
            throw ErrorCode.BAD_FILE.inFile(
                    logged.path(),
                    "it has %d bytes, but the Delta log says %d. Put back the file that was committed"
                            .formatted(stored.size(), logged.size()));
        }
        return stored;
    }
}
