package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.testing.ParquetFiles;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnCryptoMetaData;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.EncryptionWithFooterKey;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file fails by name. It never reads as a shorter or a different one. */
class ParquetDamageTest {

    private static final int ROWS = 50;
    private static final int MAGIC_BYTES = 4;
    private static final Column[] COLUMNS = {
        Column.of("id", ColumnType.INTEGER), Column.of("name", ColumnType.STRING), Column.of("tags", ColumnType.JSON)
    };

    @TempDir
    Path folder;

    private Path file;
    private byte[] whole;

    @BeforeEach
    void writeFile() throws IOException {
        file = ParquetFiles.write(
                folder.resolve("damaged.parquet"),
                "required int64 id; optional binary name (STRING); repeated int32 tags;",
                writer -> writer.withCompressionCodec(CompressionCodecName.SNAPPY),
                IntStream.range(0, ROWS)
                        .mapToObj(id -> row(id, "name " + id % 3, Collections.nCopies(id % 4, id)))
                        .toList());
        whole = Files.readAllBytes(file);
    }

    @Test
    void aFileCutAnywhereIsRefused() throws IOException {
        for (int length = 1; length < whole.length; length++) {
            assertThat(reading(Arrays.copyOf(whole, length)).failure().code()).isEqualTo(ErrorCode.BAD_FILE);
        }
        assertThat(reading("id,name\n1,Ada\n".getBytes(UTF_8)).failure().message())
                .contains("cut off", "another format");
    }

    @Test
    void aChangedByteFailsTheFileOrChangesNothing() throws IOException {
        List<List<String>> expected = reading(whole).all();
        int failures = 0;
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] = (byte) ~changed[at];
            try {
                assertThat(reading(changed).all()).as("byte %d", at).isEqualTo(expected);
            } catch (HighwaterException e) {
                assertThat(e.failure().code().category()).as("byte %d", at).isEqualTo(ErrorCode.Category.DATA);
                failures++;
            }
        }
        assertThat(failures).isGreaterThan(whole.length / 2);
    }

    @Test
    void aChecksumIsVerified() throws IOException {
        TypedReading reading = withFirstPage(page -> page.setCrc(page.getCrc() + 1));
        assertThat(reading.failure().message()).contains("'id'", "checksum");
    }

    @Test
    void anAbsurdPageIsRefusedBeforeItIsAllocated() throws IOException {
        Failure failure = withFirstPage(page -> page.setUncompressed_page_size(Integer.MAX_VALUE))
                .failure();
        assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failure.message()).contains("smaller pages");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, ROWS - 1, ROWS + 1})
    void aWrongRowCountIsNoticed(int rows) throws IOException {
        for (Column column : COLUMNS) {
            withFooter(footer -> footer.setNum_rows(rows).getRow_groups().get(0).setNum_rows(rows));
            assertThat(new TypedReading(file, column).failure().code()).isEqualTo(ErrorCode.BAD_FILE);
        }
    }

    @Test
    void earlyParquetMrsLengthOfAChunkWithADictionaryIsMadeUpFor() throws IOException {
        List<List<String>> expected = reading(whole).all();

        assertThat(asEarlyParquetMr(0).all()).isEqualTo(expected);
        assertThat(asEarlyParquetMr(1).failure().message()).contains("'name'", "does not fit");
    }

    @Test
    void anOffsetOfADictionaryThatIsNotThereIsIgnored() throws IOException {
        Path plain = ParquetFiles.write(
                folder.resolve("plain.parquet"),
                "required int64 a; required int64 b;",
                writer -> writer.withDictionaryEncoding(false),
                List.of(row(1, 2)));
        for (long offset : new long[] {0, MAGIC_BYTES, Integer.MAX_VALUE}) {
            ParquetFooters.edit(
                    plain,
                    footer -> footer.getRow_groups()
                            .get(0)
                            .getColumns()
                            .get(1)
                            .getMeta_data()
                            .setDictionary_page_offset(offset));
            assertThat(TypedReading.natural(plain).all()).containsExactly(List.of("1", "2"));
        }
    }

    @Test
    void aLostRowGroupIsNoticed() throws IOException {
        assertThat(withFooter(footer -> footer.getRow_groups().clear())
                        .failure()
                        .message())
                .contains("50 rows");
    }

    @Test
    void anUnsupportedCodecIsNamed() throws IOException {
        assertThat(withFooter(footer -> firstChunk(footer).getMeta_data().setCodec(CompressionCodec.LZO))
                        .failure()
                        .message())
                .contains("LZO is not supported");
    }

    @Test
    void encryptionIsNamed() throws IOException {
        ColumnCryptoMetaData key = ColumnCryptoMetaData.ENCRYPTION_WITH_FOOTER_KEY(new EncryptionWithFooterKey());
        assertThat(withFooter(footer -> firstChunk(footer).setCrypto_metadata(key))
                        .failure()
                        .message())
                .contains("encrypted");
        whole[whole.length - 1] = 'E';
        assertThat(reading(whole).failure().message()).contains("encrypted");
    }

    private static ColumnChunk firstChunk(FileMetaData footer) {
        return footer.getRow_groups().get(0).getColumns().get(0);
    }

    /** It gives the dictionary's offset as that of the values, and does not count the dictionary's header. */
    private TypedReading asEarlyParquetMr(int shorterStill) throws IOException {
        return withFooter(footer -> {
            ColumnMetaData names =
                    footer.getRow_groups().get(0).getColumns().get(1).getMeta_data();
            int start = (int) names.getDictionary_page_offset();
            ByteArrayInputStream pages = new ByteArrayInputStream(whole, start, whole.length - start);
            assertThat(assertDoesNotThrow(() -> Util.readPageHeader(pages)).isSetDictionary_page_header())
                    .isTrue();
            int headerBytes = whole.length - start - pages.available();
            names.unsetDictionary_page_offset();
            names.setData_page_offset(start)
                    .setTotal_compressed_size(names.getTotal_compressed_size() - headerBytes - shorterStill);
        });
    }

    /** Reads the first column alone, because a header that grows moves the others. */
    private TypedReading withFirstPage(Consumer<PageHeader> change) throws IOException {
        InputStream rest = new ByteArrayInputStream(whole, MAGIC_BYTES, whole.length - MAGIC_BYTES);
        PageHeader header = Util.readPageHeader(rest);
        change.accept(header);
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        changed.write(whole, 0, MAGIC_BYTES);
        Util.writePageHeader(header, changed);
        rest.transferTo(changed);
        int growth = changed.size() - whole.length;
        whole = changed.toByteArray();
        withFooter(footer -> {
            ColumnMetaData chunk = firstChunk(footer).getMeta_data();
            chunk.setTotal_compressed_size(chunk.getTotal_compressed_size() + growth);
        });
        return new TypedReading(file, COLUMNS[0]);
    }

    private TypedReading withFooter(Consumer<FileMetaData> change) throws IOException {
        return new TypedReading(ParquetFooters.edit(Files.write(file, whole), change), COLUMNS);
    }

    private TypedReading reading(byte[] content) throws IOException {
        return new TypedReading(Files.write(file, content), COLUMNS);
    }
}
