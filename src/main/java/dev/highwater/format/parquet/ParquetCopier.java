package dev.highwater.format.parquet;

import static dev.highwater.format.parquet.ParquetCopy.BLOCK_ENTRIES;
import static dev.highwater.format.parquet.ParquetCopy.BYTES_AT;
import static dev.highwater.format.parquet.ParquetCopy.DEFINITIONS_AT;
import static dev.highwater.format.parquet.ParquetCopy.REPETITIONS_AT;
import static dev.highwater.format.parquet.ParquetCopy.VALUES_AT;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Function;

/** Writes the entries of one leaf into a {@link ParquetSpill}, in blocks that are small and need no dictionary. */
final class ParquetCopier {

    /** A block is larger only for a single value that is. */
    private static final int BLOCK_BYTES = BYTES_AT + (8 << 10);

    private final ParquetSpill spill;
    private final ParquetPageBudget budget;
    private final int definedAt;
    private final boolean holdsBytes;
    private byte[] bytes;
    private ByteBuffer block;
    private int size = BYTES_AT;
    private int entries;
    private int values;

    /** The cursor's value. */
    private long stored;

    private byte[] buffer = {};

    ParquetCopier(ParquetLeaf leaf, ParquetSpill spill, ParquetPageBudget budget) {
        this.spill = spill;
        this.budget = budget;
        definedAt = leaf.descriptor().getMaxDefinitionLevel();
        holdsBytes = leaf.holdsBytes();
        bytes = budget.grow(new byte[0], BLOCK_BYTES);
        block = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    /**
     * Copies a half-open range of rows, counted from 0.
     *
     * @param open gives a cursor before the leaf's first entry
     * @param isLast whether the leaf must end with these rows
     */
    ParquetCopy copy(Function<ParquetDecoder, ParquetCursor> open, long from, long to, boolean isLast) {
        ParquetCursor cursor = open.apply((value, itsBuffer, unused) -> {
            stored = value;
            buffer = itsBuffer;
        });
        long start = spill.end();
        long copied = 0;
        cursor.next();
        for (long row = 0; row < to; row++) {
            if (cursor.isPastEnd() || cursor.repetition() != 0) {
                throw cursor.mismatch();
            }
            do {
                if (row >= from) {
                    add(cursor.repetition(), cursor.definition());
                    copied++;
                }
                cursor.next();
            } while (cursor.repetition() != 0);
        }
        if (isLast && !cursor.isPastEnd()) {
            throw cursor.mismatch();
        }
        flush();
        return new ParquetCopy(spill, start, copied, budget);
    }

    private void add(int repetition, int definition) {
        boolean hasValue = definition == definedAt;
        int length = hasValue && holdsBytes ? ParquetStored.length(stored) : 0;
        if (entries == BLOCK_ENTRIES || length > BLOCK_BYTES - size) {
            flush();
        }
        if (length > bytes.length - size) {
            bytes = budget.grow(bytes, size + length);
            block = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
        block.putInt(REPETITIONS_AT + entries * Integer.BYTES, repetition);
        block.putInt(DEFINITIONS_AT + entries * Integer.BYTES, definition);
        entries++;
        if (hasValue) {
            block.putLong(VALUES_AT + values++ * Long.BYTES, holdsBytes ? ParquetStored.slice(size, length) : stored);
        }
        if (length > 0) {
            block.put(size, buffer, ParquetStored.offset(stored), length);
            size += length;
        }
    }

    private void flush() {
        if (entries > 0) {
            block.putInt(0, entries);
            spill.write(bytes, size, budget);
        }
        size = BYTES_AT;
        entries = 0;
        values = 0;
    }
}
