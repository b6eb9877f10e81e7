package dev.highwater.input.iceberg;

import dev.highwater.format.RowSelection;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.storage.Storage;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.roaringbitmap.RoaringBitmap;

/**
 * Works out which positions of one data file are deleted. The keys of equality deletes wait until they fill their share of
 * the heap, and then the file's own keys are read and held against them, so any number of deletes fits.
 */
final class DeletedRows {

    private static final long MAX_WAITING_BYTES = Runtime.getRuntime().maxMemory() / 32;

    private final Storage storage;
    private final Limits limits;
    private final IcebergFile file;
    private final RoaringBitmap positions = new RoaringBitmap();
    private final Map<EqualityFields, List<KeySet>> waiting = new HashMap<>();
    private long waitingBytes;

    private DeletedRows(Storage storage, Limits limits, IcebergFile file) {
        this.storage = storage;
        this.limits = limits;
        this.file = file;
    }

    static RoaringBitmap of(Storage storage, Limits limits, IcebergFile file, Collection<Deletes> deletes) {
        if (!deletes.isEmpty() && file.data().records() > Integer.MAX_VALUE) {
            throw ErrorCode.LIMIT_EXCEEDED.inFile(
                    file.data().path(),
                    "it has deletes and over %d rows. Compact the table into smaller files"
                            .formatted(Integer.MAX_VALUE));
        }
        DeletedRows rows = new DeletedRows(storage, limits, file);
        deletes.forEach(each -> each.markIn(rows));
        rows.matchWaiting();
        return rows.positions;
    }

    Storage storage() {
        return storage;
    }

    Limits limits() {
        return limits;
    }

    /** Of the data file, as its manifest spells it. */
    String address() {
        return file.address();
    }

    void add(RoaringBitmap others) {
        positions.or(others);
    }

    void addEqualTo(EqualityFields fields, KeySet keys) {
        waiting.computeIfAbsent(fields, first -> new ArrayList<>()).add(keys);
        waitingBytes += keys.bytes();
        if (waitingBytes > MAX_WAITING_BYTES) {
            matchWaiting();
        }
    }

    private void matchWaiting() {
        waiting.forEach((fields, sets) -> match(fields, sets.size() == 1 ? sets.get(0) : union(sets)));
        waiting.clear();
        waitingBytes = 0;
    }

    private void match(EqualityFields fields, KeySet deleted) {
        KeyBytes key = new KeyBytes();
        file.data()
                .scan(
                        storage,
                        limits,
                        file.withPartitionValues(fields.columns()),
                        fields.values(),
                        RowSelection.ALL,
                        (row, position) -> {
                            if (deleted.contains(key.of(row))) {
                                positions.add(Math.toIntExact(position));
                            }
                        });
    }

    private static KeySet union(List<KeySet> sets) {
        KeySet all = new KeySet();
        sets.forEach(all::addAll);
        return all;
    }
}
