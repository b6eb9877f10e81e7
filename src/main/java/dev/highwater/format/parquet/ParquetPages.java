package dev.highwater.format.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;
import shaded.parquet.org.apache.thrift.TException;

/** Hands out the pages of a column chunk one at a time, where parquet-java's own reader loads a whole row group. */
final class ParquetPages implements ParquetPage.Source {

    /** Up to version 1.2.8, parquet-mr leaves the header of a dictionary out of its chunk's length. */
    static final int MAX_UNCOUNTED_BYTES = 100;

    private final ColumnDescriptor column;
    private final InputStream chunk;
    private final CompressionCodec codec;
    private final ParquetPageBudget budget;
    private ParquetEncodings.@Nullable Dictionary dictionary;
    private byte[] page = {};
    private byte[] levels = {};
    /** What the decoder of the present page's values has allocated. */
    private long decoderBytes;

    /** What the stream holds after the end of the chunk. */
    private int beyond;

    /** @param beyond by how much the stream is longer than the footer says that the chunk is */
    ParquetPages(
            ColumnDescriptor column, InputStream chunk, int beyond, CompressionCodec codec, ParquetPageBudget budget) {
        this.beyond = beyond;
        this.column = column;
        this.chunk = chunk;
        this.codec = codec;
        this.budget = budget;
    }

    @Override
    public ParquetPage next() throws IOException {
        budget.release(decoderBytes);
        decoderBytes = 0;
        ParquetPage next = null;
        while (next == null || next.entries() == 0) {
            int left = chunk.available();
            ParquetDamage.check(left > beyond, "its pages end before its last value");
            PageHeader header = header();
            if (header.getType() == PageType.DICTIONARY_PAGE) {
                beyond = Math.max(0, beyond - (left - chunk.available()));
            }
            byte[] body = body(header);
            switch (header.getType()) {
                case DATA_PAGE -> next = version1(header, body);
                case DATA_PAGE_V2 -> next = version2(header, body);
                case DICTIONARY_PAGE -> readDictionary(header, body);
                case INDEX_PAGE -> {}
            }
        }
        return next;
    }

    private PageHeader header() throws IOException {
        try {
            return new ParquetThrift(chunk, budget).readBriefly(new PageHeader());
        } catch (TException e) {
            throw new IOException(e);
        }
    }

    private byte[] body(PageHeader header) throws IOException {
        int length = header.getCompressed_page_size();
        ParquetDamage.check(
                length >= 0 && length <= chunk.available() - beyond && header.getUncompressed_page_size() >= 0,
                "a page does not fit into its column");
        byte[] body = budget.scratch(length);
        ParquetDamage.check(chunk.readNBytes(body, 0, length) == length, "a page is cut off");
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(body, 0, length);
            ParquetDamage.check((int) crc.getValue() == header.getCrc(), "a page does not match its checksum");
        }
        return body;
    }

    private void readDictionary(PageHeader header, byte[] body) throws IOException {
        ParquetDamage.check(dictionary == null, "it has two dictionaries");
        int size = header.getUncompressed_page_size();
        int count = header.getDictionary_page_header().getNum_values();
        ParquetDamage.check(count >= 0 && count <= size, "a dictionary claims more entries than fit into it");
        budget.take((long) count * Long.BYTES);
        byte[] bytes = budget.grow(new byte[0], size);
        ParquetCodecs.decompress(codec, body, 0, header.getCompressed_page_size(), bytes, size);
        dictionary = new ParquetEncodings.Dictionary(column, bytes, size, count);
    }

    private ParquetPage version1(PageHeader header, byte[] body) throws IOException {
        DataPageHeader data = header.getData_page_header();
        int entries = entries(data.getNum_values());
        ByteBuffer content = decompress(header, body, 0, codec);
        return new ParquetPage(
                entries,
                levels(ValuesType.REPETITION_LEVEL, data.getRepetition_level_encoding(), content, entries),
                levels(ValuesType.DEFINITION_LEVEL, data.getDefinition_level_encoding(), content, entries),
                () -> values(data.getEncoding(), content, entries));
    }

    /** The levels of such a page are never compressed. */
    private ParquetPage version2(PageHeader header, byte[] body) throws IOException {
        DataPageHeaderV2 data = header.getData_page_header_v2();
        int entries = entries(data.getNum_values());
        int middle = data.getRepetition_levels_byte_length();
        int end = middle + data.getDefinition_levels_byte_length();
        ParquetDamage.check(
                0 <= middle && middle <= end && end <= header.getCompressed_page_size(),
                "a page's levels do not fit into it");
        levels = budget.grow(levels, end);
        System.arraycopy(body, 0, levels, 0, end);
        ByteBuffer content =
                decompress(header, body, end, data.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED);
        return new ParquetPage(
                entries,
                runs(column.getMaxRepetitionLevel(), levels, 0, middle),
                runs(column.getMaxDefinitionLevel(), levels, middle, end),
                () -> values(data.getEncoding(), content, entries));
    }

    private ParquetStored values(Encoding encoding, ByteBuffer content, int entries) {
        return ParquetEncodings.values(column, encoding, content, entries, dictionary, bytes -> {
            budget.take(bytes);
            decoderBytes += bytes;
        });
    }

    /** Moves the content's position past the levels. */
    private ParquetPage.Levels levels(ValuesType of, Encoding encoding, ByteBuffer content, int entries) {
        int max = of == ValuesType.REPETITION_LEVEL ? column.getMaxRepetitionLevel() : column.getMaxDefinitionLevel();
        if (max == 0) {
            return ParquetPage.Levels.NONE;
        }
        int width = BytesUtils.getWidthFromMaxInt(max);
        if (encoding == Encoding.RLE) {
            return ParquetRuns.afterLength(content, width);
        }
        ParquetDamage.check(encoding == Encoding.BIT_PACKED, "a page has levels in an impossible encoding");
        ParquetDamage.check((long) entries * width <= (long) content.remaining() * Byte.SIZE, ParquetDamage.SHORT_PAGE);
        ValuesReader reader = ParquetEncodings.reader(column, of, encoding, content, entries);
        return (into, count) -> {
            for (int i = 0; i < count; i++) {
                into[i] = reader.readInteger();
            }
        };
    }

    private static int entries(int announced) {
        ParquetDamage.check(announced >= 0, "a page has a negative number of values");
        return announced;
    }

    private static ParquetPage.Levels runs(int max, byte[] bytes, int from, int to) {
        return max == 0
                ? ParquetPage.Levels.NONE
                : new ParquetRuns(bytes, from, to, BytesUtils.getWidthFromMaxInt(max));
    }

    private ByteBuffer decompress(PageHeader header, byte[] body, int from, CompressionCodec used) throws IOException {
        int size = header.getUncompressed_page_size() - from;
        ParquetDamage.check(size >= 0, "a page's levels do not fit into it");
        page = budget.grow(page, size);
        ParquetCodecs.decompress(used, body, from, header.getCompressed_page_size() - from, page, size);
        return ByteBuffer.wrap(page, 0, size);
    }
}
