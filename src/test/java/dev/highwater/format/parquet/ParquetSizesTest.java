package dev.highwater.format.parquet;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Small files that announce more than the heap holds. In their bytes, {@code 8080808007} is nearly two billion. */
class ParquetSizesTest {

    private static final byte[] MAGIC = "PAR1".getBytes(US_ASCII);

    @TempDir
    Path folder;

    /** Numbers in a delta encoding start with the size of a block, its miniblocks, their count and the first. */
    @ParameterizedTest
    @CsvSource({
        "INT64, DELTA_BINARY_PACKED, 1, 8001 04 8080808007 00, BAD_FILE, more values than it has entries",
        "INT64, DELTA_BINARY_PACKED, 1879048192, 8001 04 8080808007 00, LIMIT_EXCEEDED, MB at once",
        "INT64, DELTA_BINARY_PACKED, 1, 8080808007 01 01 00, LIMIT_EXCEEDED, MB at once",
        "INT64, DELTA_BINARY_PACKED, 1, 8001 8080808007 01 00, BAD_FILE, blocks of an impossible size",
        "BYTE_ARRAY, DELTA_LENGTH_BYTE_ARRAY, 1, 8001 04 8080808007 00, BAD_FILE, more values than it has entries",
        "BYTE_ARRAY, DELTA_LENGTH_BYTE_ARRAY, 1, 8001 04 01 808080800e, BAD_FILE, ends before its last value",
        "BYTE_ARRAY, DELTA_BYTE_ARRAY, 1, 8001 04 01 808080800e 8001 04 01 00, BAD_FILE, shares more",
        "INT64, RLE, 1, 06000000 01 8180808007, BAD_FILE, an encoding that its type cannot have"
    })
    void aPageIsNotTakenAtItsWord(Type type, Encoding encoding, int rows, String body, ErrorCode code, String finding)
            throws IOException {
        ByteArrayOutputStream page = new ByteArrayOutputStream();
        int length = hex(body).length;
        DataPageHeader data = new DataPageHeader(rows, encoding, Encoding.RLE, Encoding.RLE);
        Util.writePageHeader(new PageHeader(PageType.DATA_PAGE, length, length).setData_page_header(data), page);
        page.write(hex(body));

        assertRefused(oneColumn(type, rows, page.toByteArray()), code, finding);
    }

    /** A list of fields, a name of a writer, and a struct within a struct without end. */
    @ParameterizedTest
    @CsvSource({"29 fc 80c2d72f, 1, announces more", "68 80c2d72f, 1, announces more", "fc, 100000, nested too deep"})
    void metadataIsNotTakenAtItsWord(String start, int times, String finding) throws IOException {
        assertRefused(file(new byte[0], hex(start.repeat(times))), ErrorCode.BAD_FILE, finding);
    }

    @Test
    void aPageHeaderIsNotTakenAtItsWord() throws IOException {
        assertRefused(oneColumn(Type.INT64, 1, hex("f8 80c2d72f")), ErrorCode.BAD_FILE, "announces more");
    }

    @Test
    void aSchemaThatRepeatsALongNameInEveryPathIsRefused() throws IOException {
        List<SchemaElement> schema = new ArrayList<>(List.of(
                new SchemaElement("m").setNum_children(1),
                required("n".repeat(100_000)).setNum_children(10_000)));
        schema.addAll(Collections.nCopies(10_000, required("v").setType(Type.INT32)));

        assertRefused(
                file(new byte[0], new FileMetaData(1, schema, 0, List.of())), ErrorCode.LIMIT_EXCEEDED, "its schema");
    }

    private static void assertRefused(Path file, ErrorCode code, String finding) {
        Failure failure = new TypedReading(file, Column.of("v", ColumnType.STRING)).failure();
        assertThat(failure.message()).contains(finding);
        assertThat(failure.code()).isEqualTo(code);
    }

    private Path oneColumn(Type type, int rows, byte[] pages) throws IOException {
        ColumnMetaData chunk = new ColumnMetaData(
                type,
                List.of(),
                List.of("v"),
                CompressionCodec.UNCOMPRESSED,
                rows,
                pages.length,
                pages.length,
                MAGIC.length);
        List<SchemaElement> schema =
                List.of(new SchemaElement("m").setNum_children(1), required("v").setType(type));
        RowGroup group = new RowGroup(List.of(new ColumnChunk(0).setMeta_data(chunk)), pages.length, rows);
        return file(pages, new FileMetaData(1, schema, rows, List.of(group)));
    }

    private Path file(byte[] pages, FileMetaData metadata) throws IOException {
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileMetaData(metadata, footer);
        return file(pages, footer.toByteArray());
    }

    private Path file(byte[] pages, byte[] footer) throws IOException {
        ByteBuffer whole = ByteBuffer.allocate(pages.length + footer.length + 2 * MAGIC.length + Integer.BYTES)
                .order(LITTLE_ENDIAN)
                .put(MAGIC)
                .put(pages)
                .put(footer)
                .putInt(footer.length)
                .put(MAGIC);
        return Files.write(folder.resolve("file.parquet"), whole.array());
    }

    private static SchemaElement required(String name) {
        return new SchemaElement(name).setRepetition_type(FieldRepetitionType.REQUIRED);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }
}
