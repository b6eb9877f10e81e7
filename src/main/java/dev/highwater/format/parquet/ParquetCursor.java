package dev.highwater.format.parquet;

import static java.util.Objects.requireNonNull;

import dev.highwater.format.typed.StoredType;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Row;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Steps through the entries of one leaf in one row group. Whatever the decoders choke on is a damaged file. */
final class ParquetCursor implements TypedValues {

    /** Long enough for tight loops, and short enough for the batches of all columns to stay in the cache. */
    private static final int BATCH = 256;

    /** What one takes in memory, without its pages. */
    static final int BYTES = 24 * BATCH;

    private final ParquetBytes file;
    private final ParquetLeaf leaf;
    private final StoredType type;
    private final ParquetPage.Source pages;
    private final ParquetDecoder decoder;
    private final int definedAt;
    private final Row value;

    private @Nullable ParquetPage page;
    private @Nullable ParquetStored pageValues;
    private long leftInChunk;
    private int leftInPage;

    private final int[] repetitions;
    private final int[] definitions;
    private int entry = -1;
    private int entryCount;

    private final long[] stored;
    private byte[] buffer = {};
    private int nextStored;
    private int storedCount;
    private int storedToCome;

    ParquetCursor(ParquetBytes file, ParquetLeaf leaf, ParquetPage.Source pages, long entries, ParquetDecoder decoder) {
        this.file = file;
        this.leaf = leaf;
        this.pages = pages;
        type = leaf.type();
        this.decoder = decoder;
        definedAt = leaf.descriptor().getMaxDefinitionLevel();
        value = type.newValue();
        leftInChunk = entries;
        int batch = (int) Math.min(BATCH, entries);
        repetitions = new int[batch];
        definitions = new int[batch];
        stored = new long[batch];
    }

    @Override
    public StoredType type() {
        return type;
    }

    /** Moves to the next entry, which in a flat column is the next row. */
    @Override
    public void next() {
        try {
            if (++entry >= entryCount && !readLevels()) {
                return;
            }
            if (definitions[entry] != definedAt) {
                value.setNull(0);
                return;
            }
            if (nextStored == storedCount) {
                readValues();
            }
            decoder.decode(stored[nextStored++], buffer, value);
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    @Override
    public boolean skip(long rows) {
        try {
            for (long left = rows; left > 0; ) {
                if (entry + 1 >= entryCount) {
                    ParquetDamage.check(readLevels(), "the values do not line up with the rows");
                    entry = -1;
                }
                int entries = (int) Math.min(left, entryCount - 1 - entry);
                int values = 0;
                for (int i = entry + 1; i <= entry + entries; i++) {
                    values += definitions[i] == definedAt ? 1 : 0;
                }
                skipValues(values);
                entry += entries;
                left -= entries;
            }
            return true;
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    @Override
    public Row value() {
        return value;
    }

    @Override
    public void requireEnd() {
        if (leftInChunk > 0 || entry != entryCount - 1) {
            throw mismatch();
        }
    }

    boolean isPastEnd() {
        return entry >= entryCount;
    }

    /** Zero at the start of a row, and after the last entry. */
    int repetition() {
        return isPastEnd() ? 0 : repetitions[entry];
    }

    int definition() {
        requireEntry();
        return definitions[entry];
    }

    void requireEntry() {
        if (isPastEnd()) {
            throw mismatch();
        }
    }

    HighwaterException mismatch() {
        return failure(new ParquetDamage("the values do not line up with the rows"));
    }

    /** False at the end of the chunk. */
    private boolean readLevels() throws IOException {
        if (leftInChunk == 0) {
            return false;
        }
        if (page == null || leftInPage == 0) {
            page = pages.next();
            pageValues = null;
            leftInPage = page.entries();
            ParquetDamage.check(
                    leftInPage > 0 && leftInPage <= leftInChunk, "its pages hold more values than the footer states");
        }
        entry = 0;
        entryCount = Math.min(definitions.length, leftInPage);
        leftInPage -= entryCount;
        leftInChunk -= entryCount;
        page.repetition().read(repetitions, entryCount);
        page.definition().read(definitions, entryCount);
        storedToCome = countValues();
        return true;
    }

    private int countValues() {
        int count = 0;
        for (int i = 0; i < entryCount; i++) {
            ParquetDamage.check(definitions[i] >= 0 && definitions[i] <= definedAt, "a page has an impossible level");
            count += definitions[i] == definedAt ? 1 : 0;
        }
        return count;
    }

    private void skipValues(int count) {
        for (int left = count; left > 0; ) {
            if (nextStored == storedCount) {
                readValues();
            }
            int skipped = Math.min(left, storedCount - nextStored);
            nextStored += skipped;
            left -= skipped;
        }
    }

    private void readValues() {
        if (pageValues == null) {
            pageValues = requireNonNull(page).values().get();
        }
        nextStored = 0;
        storedCount = pageValues.read(stored, storedToCome);
        storedToCome -= storedCount;
        buffer = pageValues.buffer();
    }

    private HighwaterException failure(Exception cause) {
        if (cause instanceof HighwaterException own) {
            return own;
        }
        String finding = cause instanceof ParquetDamage damage ? damage.finding() : "a page cannot be decoded";
        return file.corrupt("in column %s, %s".formatted(Excerpt.quoted(leaf.name()), finding), cause);
    }
}
