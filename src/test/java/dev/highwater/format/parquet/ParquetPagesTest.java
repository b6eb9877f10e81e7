package dev.highwater.format.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.format.ReadingMemory;
import dev.highwater.format.TypedReading;
import dev.highwater.model.Limits;
import dev.highwater.storage.Storage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Pages that are damaged, or that only old writers make, put together by hand. */
class ParquetPagesTest {

    @Test
    void emptyPagesArePassedOverAndBitPackedLevelsAreRead(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        writePage(chunk, 0, new byte[0]);
        writePage(
                chunk,
                3,
                ByteBuffer.allocate(9)
                        .order(LITTLE_ENDIAN)
                        .put((byte) 0b1010_0000)
                        .putInt(7)
                        .putInt(-8)
                        .array());

        ParquetPage page = firstPage(folder, chunk);
        int[] levels = new int[page.entries()];
        page.definition().read(levels, levels.length);
        long[] values = new long[2];
        page.values().get().read(values, values.length);
        assertThat(levels).containsExactly(1, 0, 1);
        assertThat(values).containsExactly(7, -8);
    }

    /** Its array goes on beyond the page, as one does that held a larger page before. */
    @ParameterizedTest
    @ValueSource(strings = {"int64", "double", "binary", "fixed_len_byte_array(8)", "int96"})
    void aPlainValueIsNotReadBeyondItsPage(String type) {
        ColumnDescriptor column = MessageTypeParser.parseMessageType("message m { required %s v; }".formatted(type))
                .getColumns()
                .get(0);
        ByteBuffer page =
                ByteBuffer.allocate(64).order(LITTLE_ENDIAN).putInt(0, 4).limit(7);

        ParquetStored values = ParquetEncodings.values(column, Encoding.PLAIN, page, 1, null, allocated -> {});

        assertThatThrownBy(() -> values.read(new long[1], 1)).hasMessage(ParquetDamage.SHORT_PAGE);
    }

    /** Both hold eight values, all true. The run announces sixteen. */
    @ParameterizedTest
    @CsvSource({"PLAIN, ff", "RLE, 0200000005ff"})
    void booleansThatAPageLacksAreNotTakenForFalse(Encoding encoding, String bytes) {
        ColumnDescriptor column = MessageTypeParser.parseMessageType("message m { required boolean v; }")
                .getColumns()
                .get(0);

        byte[] content = HexFormat.of().parseHex(bytes);
        ByteBuffer page = ByteBuffer.allocate(content.length + ParquetRuns.PADDING)
                .put(content)
                .flip();

        ParquetStored values = ParquetEncodings.values(column, encoding, page, 16, null, allocated -> {});
        long[] present = new long[8];
        values.read(present, present.length);

        assertThat(present).containsOnly(1);
        assertThatThrownBy(() -> values.read(new long[1], 1)).hasMessage(ParquetDamage.SHORT_PAGE);
    }

    @Test
    void bitPackedLevelsThatAPageLacksAreNotTakenForNulls(@TempDir Path folder) throws IOException {
        ByteArrayOutputStream chunk = new ByteArrayOutputStream();
        writePage(chunk, 9, new byte[1]);

        assertThatThrownBy(() -> firstPage(folder, chunk)).hasMessage(ParquetDamage.SHORT_PAGE);
    }

    private static ParquetPage firstPage(Path folder, ByteArrayOutputStream chunk) throws IOException {
        Storage storage = TypedReading.storageOf(Files.write(folder.resolve("chunk"), chunk.toByteArray()));
        ColumnDescriptor column = MessageTypeParser.parseMessageType("message m { optional int32 v; }")
                .getColumns()
                .get(0);
        try (ParquetBytes file = new ParquetBytes(storage, storage.stat("chunk").orElseThrow());
                ParquetPageBudget budget = new ParquetPageBudget(
                        file, ReadingMemory.limitOfReader(Limits.DEFAULT), ReadingMemory.HEAP.claim())) {
            return new ParquetPages(
                            column,
                            ParquetChunkStream.open(file, 0, file.size(), 4, budget),
                            0,
                            CompressionCodec.UNCOMPRESSED,
                            budget)
                    .next();
        }
    }

    private static void writePage(ByteArrayOutputStream chunk, int entries, byte[] body) throws IOException {
        DataPageHeader data = new DataPageHeader(entries, Encoding.PLAIN, Encoding.BIT_PACKED, Encoding.BIT_PACKED);
        Util.writePageHeader(
                new PageHeader(PageType.DATA_PAGE, body.length, body.length).setData_page_header(data), chunk);
        chunk.write(body);
    }
}
