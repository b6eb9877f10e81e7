package dev.highwater.format.csv;

import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.compression.Compression;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CsvCompressionTest {
    private static final String TEXT = "id,name\n1,Zoë\n";
    private static final byte[] BYTES = TEXT.getBytes(UTF_8);

    private Sample people;

    @BeforeEach
    void declare(@TempDir Path folder) {
        people = new Sample(folder, "id;integer", "name");
    }

    @ParameterizedTest
    @EnumSource
    void aPackedFileGivesTheRowsOfThePlainOne(Compression compression) throws IOException {
        assertThat(people.rows(pack(compression, BYTES))).containsExactly("1|Zoë");
        assertThat(people.rows(pack(compression, TEXT.getBytes(UTF_16)))).containsExactly("1|Zoë");
        assertThat(people.rows(pack(compression, new byte[0]))).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ZIP")
    void everyMemberIsRead(Compression compression) throws IOException {
        byte[] content = concat(pack(compression, BYTES), pack(compression, "2,b\n".getBytes(UTF_8)));

        assertThat(people.rows(content)).containsExactly("1|Zoë", "2|b");
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "ZIP")
    void aFileThatIsCutOffFailsWhereverTheCutIs(Compression compression) throws IOException {
        byte[] first = pack(compression, BYTES);
        byte[] content = concat(first, pack(compression, "2,b\n".getBytes(UTF_8)));

        for (int length = compression == Compression.GZIP ? 2 : Compression.SIGNATURE_BYTES;
                length < content.length;
                length++) {
            if (length != first.length) {
                Failure failure = people.failure(Arrays.copyOf(content, length));
                assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
                assertThat(failure.message()).contains(compression.title());
            }
        }
    }

    @Test
    void anArchiveThatIsCutOffWithinItsFileOrDamagedFails() throws IOException {
        byte[] content = zip(BYTES, "a.csv");
        int endOfFile = HexFormat.of().formatHex(content).indexOf("504b0102") / 2;

        for (int length = 4; length < endOfFile; length++) {
            assertThat(people.failure(Arrays.copyOf(content, length)).message()).contains("ZIP");
        }
        content[endOfFile - 12] ^= 1; // in its checksum
        assertThat(people.failure(content).message()).contains("its ZIP data is damaged");
    }

    @Test
    void anArchiveHoldsOneFileBesideWhatDesktopsAdd() throws IOException {
        assertThat(people.rows(zip(BYTES, "out/", "out/.DS_Store", "out/a.csv", "__MACOSX/out/._a.csv")))
                .containsExactly("1|Zoë");
        assertThat(people.failure(zip(BYTES, "a.csv", "b.csv")).message())
                .contains("more than one file", "a.csv", "b.csv");
        assertThat(people.failure(zip(BYTES)).message()).contains("holds no file");
        assertThat(people.failure(zip(BYTES, "[Content_Types].xml", "xl/workbook.xml"))
                        .message())
                .contains("Excel workbook");
    }

    @Test
    void zstandardMayStartWithAFrameToSkip() throws IOException {
        byte[] skipped = HexFormat.of().parseHex("502a4d180400000001020304");

        assertThat(people.rows(concat(skipped, pack(Compression.ZSTD, BYTES)))).containsExactly("1|Zoë");
    }

    @Test
    void textThatStartsLikeBzip2IsText(@TempDir Path folder) {
        assertThat(new Sample(folder, "code").withoutHeader().rows("BZh91\nBZh92\nBZh93\n"))
                .hasSize(3);
    }

    @Test
    void whatIsNotUnpackedIsNamed() throws IOException {
        assertThat(people.failure(HexFormat.of().parseHex("fd377a585a000004")).message())
                .contains("xz");
        assertThat(people.failure(zip(pack(Compression.GZIP, BYTES), "a.csv.gz"))
                        .message())
                .contains("compressed twice");
    }

    private static byte[] zip(byte[] contentOfEach, String... names) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(packed)) {
            for (String name : names) {
                zip.putNextEntry(new ZipEntry(name));
                zip.write(name.endsWith("/") ? new byte[0] : contentOfEach);
            }
        }
        return packed.toByteArray();
    }

    static byte[] concat(byte[] first, byte[] second) {
        return ByteBuffer.allocate(first.length + second.length)
                .put(first)
                .put(second)
                .array();
    }
}
