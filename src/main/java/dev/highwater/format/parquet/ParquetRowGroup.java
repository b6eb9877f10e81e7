package dev.highwater.format.parquet;

import dev.highwater.format.ReadingMemory;
import dev.highwater.format.typed.TypedValues;
import dev.highwater.format.value.Excerpt;
import dev.highwater.model.ErrorCode;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Opens columns of one row group for one thread. They share a channel and a budget of memory. */
final class ParquetRowGroup implements AutoCloseable {

    private static final int READ_AHEAD_BYTES = 8 << 20;
    private static final int MIN_READ_AHEAD_BYTES = 8 << 10;
    private static final int MAX_READ_AHEAD_BYTES = 1 << 20;

    private final ParquetBytes file;
    private final ParquetFooter.Group group;
    private final int readAhead;
    private final ParquetTimes times;
    private final ParquetPageBudget budget;
    private @Nullable RowGroup described;

    /**
     * Takes the file and the claim over, and closes them.
     *
     * @param chunks how many will be read side by side
     */
    ParquetRowGroup(
            ParquetBytes file,
            ParquetFooter.Group group,
            int chunks,
            ParquetTimes times,
            long memoryLimit,
            ReadingMemory.Claim claim) {
        this.file = file;
        this.group = group;
        this.times = times;
        readAhead =
                Math.max(MIN_READ_AHEAD_BYTES, Math.min(MAX_READ_AHEAD_BYTES, READ_AHEAD_BYTES / Math.max(1, chunks)));
        budget = new ParquetPageBudget(file, memoryLimit, claim);
    }

    TypedValues open(ParquetField field) {
        return field.valuesOf(
                field.leaves().stream()
                        .map(leaf -> open(leaf, decoderOf(leaf, field)))
                        .toList(),
                budget);
    }

    /** The values of some rows, counted from 0, by way of a copy that takes little memory to read. */
    TypedValues openCopy(ParquetField field, ParquetSpill spill, long from, long to) {
        List<ParquetCursor> cursors = new ArrayList<>();
        for (ParquetLeaf leaf : field.leaves()) {
            // The description of the row group outlasts the copying.
            readable(leaf);
            ParquetCopy copy = budget.briefly(() -> new ParquetCopier(leaf, spill, budget)
                    .copy(decoder -> open(leaf, decoder), from, to, to == group.rows()));
            budget.take(ParquetCursor.BYTES);
            cursors.add(new ParquetCursor(file, leaf, copy, copy.entries(), decoderOf(leaf, field)));
        }
        return field.valuesOf(cursors, budget);
    }

    boolean isOutOfMemory() {
        return budget.isExhausted();
    }

    /** Decodes every entry, and counts the chunk as if it were held whole. */
    void audit(ParquetLeaf leaf) {
        ParquetCursor cursor = open(leaf, ParquetDecoder.of(leaf, times));
        budget.take(readable(leaf).getTotal_compressed_size());
        do {
            cursor.next();
        } while (!cursor.isPastEnd());
    }

    @Override
    public void close() {
        budget.close();
        file.close();
    }

    private ParquetDecoder decoderOf(ParquetLeaf leaf, ParquetField field) {
        return ParquetDecoder.of(leaf, new ParquetTimes(field.bound().zone(), times.calendar()));
    }

    private ParquetCursor open(ParquetLeaf leaf, ParquetDecoder decoder) {
        ColumnMetaData chunk = readable(leaf);
        long start = startOf(chunk);
        long length = chunk.getTotal_compressed_size();
        if (start < 0 || length < 0 || length > file.size() - start) {
            throw file.corrupt("column %s lies outside the file".formatted(Excerpt.quoted(leaf.name())), null);
        }
        budget.take(ParquetCursor.BYTES);
        int beyond = (int) Math.min(ParquetPages.MAX_UNCOUNTED_BYTES, file.size() - start - length);
        InputStream bytes = ParquetChunkStream.open(file, start, length + beyond, readAhead, budget);
        ParquetPages pages = new ParquetPages(leaf.descriptor(), bytes, beyond, chunk.getCodec(), budget);
        return new ParquetCursor(file, leaf, pages, chunk.getNum_values(), decoder);
    }

    /**
     * Where they have no dictionary, some writers give its offset as zero, or as that of an earlier chunk's. A true one
     * lies before the first page of values, and so near that the chunk holds both.
     */
    private static long startOf(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        long values = chunk.getData_page_offset();
        return dictionary > 0 && dictionary < values && values - dictionary < chunk.getTotal_compressed_size()
                ? dictionary
                : values;
    }

    private ColumnMetaData readable(ParquetLeaf leaf) {
        if (described == null) {
            described = group.describe(file, budget);
        }
        ColumnChunk chunk = described.getColumns().get(leaf.chunk());
        if (chunk.isSetCrypto_metadata()) {
            throw ParquetFooter.encrypted(file);
        }
        if (chunk.isSetFile_path() && !chunk.getFile_path().isEmpty()) {
            throw file.failure(
                    ErrorCode.BAD_FILE,
                    "it only describes other Parquet files, and holds no rows; move it out of the table's folder",
                    null);
        }
        ColumnMetaData metadata = chunk.getMeta_data();
        if (metadata == null || !leaf.isStoredAs(metadata)) {
            throw file.corrupt(
                    "column %s is not stored as its schema says".formatted(Excerpt.quoted(leaf.name())), null);
        }
        if (!ParquetCodecs.supports(metadata.getCodec())) {
            throw file.failure(
                    ErrorCode.BAD_FILE,
                    "its compression %s is not supported; write it with Snappy, Zstandard, gzip, LZ4 or Brotli"
                            .formatted(metadata.getCodec()),
                    null);
        }
        return metadata;
    }
}
