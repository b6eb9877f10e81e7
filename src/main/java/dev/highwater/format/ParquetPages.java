package dev.highwater.format;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Hands out the pages of a column chunk one at a time, where parquet-java's own reader loads a whole row group. */
final class ParquetPages implements PageReader {

    /** Pages that contradict themselves or the footer. The message is fit for users. */
    static final class Unsound extends RuntimeException {
        Unsound(String finding) {
            super(finding);
        }
    }

    private final ParquetChunkStream chunk;
    private final CompressionCodec codec;
    private final long valueCount;
    private final ParquetPageBudget budget;
    private @Nullable PageHeader peeked;
    private long valuesHandedOut;
    private int heldBytes;

    ParquetPages(ParquetChunkStream chunk, ColumnMetaData metadata, ParquetPageBudget budget) {
        this.chunk = chunk;
        this.budget = budget;
        codec = metadata.getCodec();
        valueCount = metadata.getNum_values();
    }

    @Override
    public long getTotalValueCount() {
        return valueCount;
    }

    @Override
    public @Nullable DictionaryPage readDictionaryPage() {
        try {
            PageHeader header = nextHeader();
            if (header.getType() != PageType.DICTIONARY_PAGE) {
                peeked = header;
                return null;
            }
            DictionaryPageHeader dictionary = header.getDictionary_page_header();
            require(
                    dictionary.getNum_values() <= header.getUncompressed_page_size(),
                    "a dictionary claims more entries than fit into it");
            budget.take(header.getUncompressed_page_size());
            return new DictionaryPage(
                    decompress(header, body(header), 0, codec),
                    dictionary.getNum_values(),
                    encoding(dictionary.getEncoding()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public DataPage readPage() {
        try {
            DataPage page = null;
            while (page == null || page.getValueCount() == 0) {
                PageHeader header = nextHeader();
                budget.release(heldBytes);
                heldBytes = header.getUncompressed_page_size();
                budget.take(heldBytes);
                byte[] body = body(header);
                page = switch (header.getType()) {
                    case DATA_PAGE -> version1(header, body);
                    case DATA_PAGE_V2 -> version2(header, body);
                    case INDEX_PAGE -> null;
                    case DICTIONARY_PAGE -> throw new Unsound("a dictionary follows other pages");
                };
            }
            valuesHandedOut += page.getValueCount();
            require(
                    page.getValueCount() > 0 && valuesHandedOut <= valueCount,
                    "its pages do not hold the number of values that the footer states");
            return page;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private PageHeader nextHeader() throws IOException {
        PageHeader header = peeked;
        peeked = null;
        if (header == null) {
            require(chunk.remaining() > 0, "its pages end before its last value");
            header = Util.readPageHeader(chunk);
        }
        int stored = header.getCompressed_page_size();
        require(
                stored >= 0 && stored <= chunk.remaining() && header.getUncompressed_page_size() >= 0,
                "a page does not fit into its column");
        return header;
    }

    private byte[] body(PageHeader header) throws IOException {
        int length = header.getCompressed_page_size();
        budget.checkSize(length);
        byte[] body = new byte[length];
        require(chunk.readNBytes(body, 0, length) == length, "a page is cut off");
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(body);
            require((int) crc.getValue() == header.getCrc(), "a page does not match its checksum");
        }
        return body;
    }

    private DataPage version1(PageHeader header, byte[] body) throws IOException {
        DataPageHeader data = header.getData_page_header();
        return new DataPageV1(
                decompress(header, body, 0, codec),
                data.getNum_values(),
                header.getUncompressed_page_size(),
                null,
                encoding(data.getRepetition_level_encoding()),
                encoding(data.getDefinition_level_encoding()),
                encoding(data.getEncoding()));
    }

    /** The levels of such a page are never compressed. */
    private DataPage version2(PageHeader header, byte[] body) throws IOException {
        DataPageHeaderV2 data = header.getData_page_header_v2();
        int repetition = data.getRepetition_levels_byte_length();
        int definition = data.getDefinition_levels_byte_length();
        require(
                repetition >= 0 && definition >= 0 && (long) repetition + definition <= body.length,
                "a page's levels do not fit into it");
        CompressionCodec used = data.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
        return DataPageV2.uncompressed(
                data.getNum_rows(),
                data.getNum_nulls(),
                data.getNum_values(),
                BytesInput.from(ByteBuffer.wrap(body, 0, repetition)),
                BytesInput.from(ByteBuffer.wrap(body, repetition, definition)),
                encoding(data.getEncoding()),
                decompress(header, body, repetition + definition, used),
                null);
    }

    private static BytesInput decompress(PageHeader header, byte[] body, int from, CompressionCodec codec)
            throws IOException {
        int length = body.length - from;
        int size = header.getUncompressed_page_size() - from;
        return BytesInput.from(ParquetCodecs.decompress(codec, body, from, length, size));
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    private static void require(boolean sound, String finding) {
        if (!sound) {
            throw new Unsound(finding);
        }
    }
}
