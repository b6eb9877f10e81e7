package dev.highwater.format;

import dev.highwater.table.Column;
import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import dev.highwater.table.Row;
import java.util.List;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReaderImpl;
import org.apache.parquet.io.api.PrimitiveConverter;
import org.jspecify.annotations.Nullable;

/** Steps through the entries of one leaf in one row group. Whatever the decoders choke on is a damaged file. */
final class ParquetCursor implements ParquetValues {

    /** Values are pulled from the reader, so it never calls its converter. */
    private static final PrimitiveConverter UNUSED = new PrimitiveConverter() {};

    private final ParquetBytes file;
    private final ParquetLeaf leaf;
    private final ParquetKind kind;
    private final ParquetDecoder decoder;
    private final ColumnReader reader;
    private final int definedAt;
    private final Row value;
    private final long count;
    private long index = -1;

    ParquetCursor(
            ParquetBytes file,
            ParquetLeaf leaf,
            ParquetPages pages,
            ParquetTimes times,
            @Nullable ParsedVersion writer) {
        this.file = file;
        this.leaf = leaf;
        kind = leaf.kind();
        decoder = ParquetDecoders.of(leaf.descriptor().getPrimitiveType(), times);
        definedAt = leaf.descriptor().getMaxDefinitionLevel();
        value = new Row(List.of(Column.of(leaf.name(), kind.naturalType())));
        count = pages.getTotalValueCount();
        try {
            reader = new ColumnReaderImpl(leaf.descriptor(), pages, UNUSED, writer);
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failure(e);
        }
    }

    ParquetKind kind() {
        return kind;
    }

    /** Of a flat column, each entry is a row. The bytes of a value stay as they are after the move. */
    @Override
    public void next() {
        if (++index >= count) {
            return;
        }
        try {
            if (index > 0) {
                reader.consume();
            }
            int level = reader.getCurrentDefinitionLevel();
            if (level == definedAt) {
                decoder.decode(reader, value);
            } else if (level < definedAt) {
                value.setNull(0);
            } else {
                throw mismatch();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            throw failure(e);
        }
    }

    @Override
    public Row value() {
        return value;
    }

    @Override
    public void requireEnd() {
        if (index != count - 1) {
            throw mismatch();
        }
    }

    boolean isPastEnd() {
        return index >= count;
    }

    /** Zero at the start of a row, and after the last entry. */
    int repetition() {
        return isPastEnd() ? 0 : reader.getCurrentRepetitionLevel();
    }

    int definition() {
        if (isPastEnd()) {
            throw mismatch();
        }
        return reader.getCurrentDefinitionLevel();
    }

    HighwaterException mismatch() {
        return file.corrupt(
                "the values of column %s do not line up with its rows".formatted(Excerpt.quoted(leaf.name())), null);
    }

    /** The decoders size their arrays by counts in the page, so a damaged count shows as one refused allocation. */
    private HighwaterException failure(Throwable cause) {
        if (cause instanceof HighwaterException own) {
            return own;
        }
        if (cause instanceof OutOfMemoryError) {
            return file.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    "a page of column %s does not fit into memory; unless the file is damaged, give the service a larger heap"
                            .formatted(Excerpt.quoted(leaf.name())),
                    cause);
        }
        String detail =
                cause instanceof ParquetPages.Unsound unsound ? unsound.getMessage() : "a page cannot be decoded";
        return file.corrupt("in column %s, %s".formatted(Excerpt.quoted(leaf.name()), detail), cause);
    }
}
