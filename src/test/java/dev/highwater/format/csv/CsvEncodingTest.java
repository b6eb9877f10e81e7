package dev.highwater.format.csv;

import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.compression.Compression;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CsvEncodingTest {

    private static final String TEXT = "id,name\n1,Zoë\n2,€ 😀\n";
    private static final List<String> ROWS = List.of("1|Zoë", "2|€ 😀");

    private Sample people;

    @BeforeEach
    void defineTable(@TempDir Path folder) {
        people = new Sample(folder, "id;integer", "name");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkNamesTheEncodingEvenAgainstTheSetting(String encoding) throws IOException {
        byte[] content = ("\uFEFF" + TEXT).getBytes(encoding);

        assertThat(people.rows(content)).isEqualTo(ROWS);
        assertThat(people.rows(pack(Compression.GZIP, content))).isEqualTo(ROWS);
        assertThat(people.encoding("windows-1252").rows(content)).isEqualTo(ROWS);
    }

    @Test
    void surrogatePairsSurviveEveryBufferBoundary() {
        String name = "😀x".repeat(20_000);

        assertThat(people.rows(("id,name\n1," + name).getBytes(StandardCharsets.UTF_16)))
                .containsExactly("1|" + name);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void anyLineEndWillDoAndTheLastIsOptional(String lineEnd) {
        Sample.Result result = people.read(TEXT.strip().replace("\n", lineEnd));

        assertThat(result.rows()).isEqualTo(ROWS);
        assertThat(result.lines()).containsExactly(2L, 3L);
    }

    @Test
    void lineEndsMayBeMixed() {
        assertThat(people.read("id,name\r\n1,a\n2,\"b\r\nc\"\r3,d\n\r4,e").lines())
                .containsExactly(2L, 3L, 5L, 7L);
    }

    @Test
    void otherBytesNeedTheSetting() throws IOException {
        byte[] content = "id,name\n1,\"a\nZoë\"\n2,€\n".getBytes("windows-1252");

        Failure failure = people.failure(content);
        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.line()).isEqualTo(3);
        assertThat(failure.message()).contains("0xEB", "csv.encoding", "windows-1252");
        assertThat(people.encoding("windows-1252").rows(content)).containsExactly("1|a\nZoë", "2|€");
    }

    @Test
    void anUndecodableHeaderIsNotCalledAMissingColumn() {
        assertThat(people.failure("id,näme\n".getBytes(StandardCharsets.ISO_8859_1))
                        .message())
                .contains("line 1", "csv.encoding");
    }

    @ParameterizedTest
    @ValueSource(strings = {"c080", "e08080", "eda080", "f4908080", "80", "e282", "ff"})
    void onlyWellFormedUtf8IsText(String hex) {
        byte[] content = CsvCompressionTest.concat(
                "id,name\n1,".getBytes(UTF_8), HexFormat.of().parseHex(hex));

        assertThat(people.failure(content).message()).contains("line 2", "not valid UTF-8");
    }

    @Test
    void bytesOutsideTheDeclaredEncodingFailTheFile() {
        byte[] content = CsvCompressionTest.concat("id,name\n1,a\n2,".getBytes(UTF_8), new byte[] {(byte) 0x81});

        assertThat(people.encoding("windows-1252").failure(content).message())
                .contains("line 3", "not valid windows-1252");
    }

    @Test
    void utf16WithoutAMarkIsRecognizedAndAsksForTheSetting() {
        byte[] content = TEXT.getBytes(StandardCharsets.UTF_16LE);

        assertThat(people.failure(content).message()).contains("csv.encoding to UTF-16LE");
        assertThat(people.encoding("UTF-16").rows(content)).isEqualTo(ROWS);
    }
}
