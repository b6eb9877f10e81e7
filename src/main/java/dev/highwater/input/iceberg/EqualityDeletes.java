package dev.highwater.input.iceberg;

import dev.highwater.format.RowSelection;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.storage.Storage;

/** A file whose rows each delete all older rows with the same values in some fields. It is read in slices, so it may have any size. */
record EqualityDeletes(String tableUuid, CommittedFile file, EqualityFields fields) implements Deletes {

    private static final long SLICE_ROWS = 1 << 17;

    private record Slice(EqualityDeletes of, long first) {}

    private static final DeleteCache<Slice, KeySet> READ = new DeleteCache<>(KeySet::bytes);

    @Override
    public String path() {
        return file.path();
    }

    @Override
    public void markIn(DeletedRows deleted) {
        long first = 0;
        do {
            Slice slice = new Slice(this, first);
            deleted.addEqualTo(
                    fields, READ.get(deleted.storage(), slice, () -> read(deleted.storage(), deleted.limits(), slice)));
            first += SLICE_ROWS;
        } while (first < file.records());
    }

    private KeySet read(Storage storage, Limits limits, Slice slice) {
        KeySet keys = new KeySet();
        KeyBytes key = new KeyBytes();
        RowSelection rows = new RowSelection.Range(slice.first(), slice.first() + SLICE_ROWS);
        file.scan(storage, limits, fields.columns(), fields.values(), rows, (row, position) -> {
            keys.add(key.of(row));
            if (keys.bytes() > DeleteCache.MAX_BYTES) {
                throw ErrorCode.LIMIT_EXCEEDED.inFile(
                        path(),
                        "%d of its equality deletes take over %d MB. Compact the table, or give the service a larger heap"
                                .formatted(position - slice.first() + 1, DeleteCache.MAX_BYTES >> 20));
            }
        });
        return keys;
    }
}
