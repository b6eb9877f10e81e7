package dev.highwater.format.avro;

import static dev.highwater.format.TypedReading.at;
import static dev.highwater.model.ColumnType.INTEGER;
import static dev.highwater.model.ColumnType.JSON;
import static dev.highwater.testing.AvroFiles.record;
import static dev.highwater.testing.ParquetFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.Limits;
import dev.highwater.testing.AvroFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.xerial.snappy.Snappy;

class AvroContainerTest {

    private static final String PERSON = record("Person", "id", "'long'", "name", "'string'");
    private static final String NUMBER = record("R", "id", "'long'");
    private static final byte[] SYNC = "sixteen sync byt".getBytes(UTF_8);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
    void everyCodecIsReadThroughBlocksOfAnySize(String codec) {
        List<List<Object>> people = IntStream.range(0, 300)
                .mapToObj(id -> row(id, "n".repeat(id == 150 ? 300_000 : id)))
                .toList();
        Path file = AvroFiles.write(
                folder.resolve("a.avro"),
                PERSON,
                AvroFiles.codec(codec).andThen(writer -> writer.setSyncInterval(10_000)),
                people);

        assertThat(TypedReading.natural(file).all()).hasToString(people.toString());
    }

    @ParameterizedTest
    @ValueSource(strings = {"deflate", "snappy", "zstandard", "bzip2", "xz"})
    void aBlockThatIsPackedWronglyFailsTheFile(String codec) throws IOException {
        Failure failure = failure(container(NUMBER, codec, 1, new byte[] {7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7}));

        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.message()).contains("cannot be unpacked with " + codec);
    }

    @Test
    void aCutAnywhereButBetweenBlocksFailsTheFile() throws IOException {
        byte[] whole = container(NUMBER, "null", 2, numbers(1, 2));
        int header = container(NUMBER, "null").length;

        for (int length = 1; length < whole.length; length++) {
            if (length != header) {
                Failure failure = failure(Arrays.copyOf(whole, length));
                assertThat(failure.message()).contains(length < 4 ? "does not start as" : "cut off");
            }
        }
    }

    static Stream<Arguments> damage() throws IOException {
        byte[] otherMarker = container(NUMBER, "null", 1, numbers(1));
        otherMarker[otherMarker.length - 1]++;
        return Stream.of(
                Arguments.of("file's marker", otherMarker),
                Arguments.of("past the end of its block", container(NUMBER, "null", 2, numbers(1))),
                Arguments.of("more than the records", container(NUMBER, "null", 1, numbers(1, 2))),
                Arguments.of("impossible number", container(NUMBER, "null", -1, numbers(1))),
                Arguments.of("more records than", container(record("R", "id", "'null'"), "null", 1 << 30, numbers())),
                Arguments.of("past the end of its block", container(PERSON, "null", 1, numbers(1, 1L << 40))),
                Arguments.of("past the end of its block", container(PERSON, "null", 1, numbers(1, -1))),
                Arguments.of(
                        "none of those", container(record("R", "id", "['null', 'long']"), "null", 1, numbers(2, 1))),
                Arguments.of("over 32 bits", container(record("R", "id", "'int'"), "null", 1, numbers(1L << 31))),
                Arguments.of("checksum", container(NUMBER, "snappy", 1, new byte[] {1, 0, 2, 0, 0, 0, 0})),
                Arguments.of("schema is not valid", container(record("R", "id", "'Unknown'"), "null")),
                Arguments.of("codec 'lz4' is not supported", container(NUMBER, "lz4")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("damage")
    void damageIsNamed(String finding, byte[] content) throws IOException {
        Failure failure = failure(content);

        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.message()).contains(finding);
    }

    @Test
    void anArrayMayComeInSeveralRunsWithTheirSizes() throws IOException {
        String schema = record("R", "v", "{'type': 'array', 'items': 'int'}", "id", "'long'");
        Path file = save(container(schema, "null", 1, numbers(-2, 2, 10, 11, 2, 12, 13, 0, 7)));

        assertThat(new TypedReading(file, at("v", JSON), at("/v/1", INTEGER), at("/v/3", INTEGER), at("id", INTEGER))
                        .all())
                .containsExactly(List.of("[10,11,12,13]", "11", "13", "7"));
    }

    @Test
    void endlessItemsWithoutBytesArePassedOverOrRefused() throws IOException {
        String schema = record(
                "R", "v", "{'type': 'array', 'items': " + record("Empty", "none", "'null'") + "}", "id", "'long'");
        Path file = save(container(schema, "null", 1, numbers(Long.MAX_VALUE, 0, 7)));

        assertThat(new TypedReading(file, at("id", INTEGER), at("/v/2000000000", JSON)).all())
                .containsExactly(List.of("7", "{\"none\":null}"));
        assertThat(new TypedReading(file, at("v", JSON))
                        .within(new Limits(1000, 1000, 10, 10, 1))
                        .failure()
                        .message())
                .contains("HIGHWATER_LIMITS_MAX_FIELD_BYTES");
    }

    static Stream<Arguments> excess() throws IOException {
        byte[] tooMany = new byte[66 << 20];
        byte[] unchecked = Snappy.compress(tooMany);
        byte[] snappy = Arrays.copyOf(unchecked, unchecked.length + Integer.BYTES);
        ByteArrayOutputStream zeros = new ByteArrayOutputStream();
        try (OutputStream packer = new DeflaterOutputStream(zeros, new Deflater(Deflater.BEST_SPEED, true))) {
            packer.write(tooMany);
        }
        return Stream.of(
                Arguments.of("a block has over 65 MB", container(NUMBER, "deflate", 1, zeros.toByteArray())),
                Arguments.of("a block has over 65 MB", container(NUMBER, "snappy", 1, snappy)),
                Arguments.of("header has over 4 MB", container(NUMBER + " ".repeat(4 << 20), "null")),
                Arguments.of("its schema is nested over 200 deep", container(chain(250), "null")),
                Arguments.of("defines 10000 records", container(chain(10_000), "null")),
                Arguments.of(
                        "a value is nested over 200 deep", container(record("R", "id", "'R'"), "null", 1, numbers())));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("excess")
    void whatAFewBytesCanAnnounceIsRefused(String finding, byte[] content) throws IOException {
        Failure failure = failure(content);

        assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failure.message()).contains(finding);
    }

    /** Of records that each name the next. */
    private static String chain(int length) {
        return IntStream.rangeClosed(1, length)
                .mapToObj(i -> record("R" + i, "id", i == length ? "'long'" : "'R" + (i + 1) + "'"))
                .collect(joining(",", "[", "]"));
    }

    private Failure failure(byte[] content) throws IOException {
        return new TypedReading(save(content), at("id", INTEGER)).failure();
    }

    private Path save(byte[] content) throws IOException {
        return Files.write(folder.resolve("a.avro"), content);
    }

    private static byte[] container(String schema, String codec) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(file, null);
        encoder.writeFixed(new byte[] {'O', 'b', 'j', 1});
        encoder.writeLong(2);
        for (String text : List.of("avro.codec", codec, "avro.schema", schema.replace('\'', '"'))) {
            encoder.writeString(text);
        }
        encoder.writeLong(0);
        encoder.writeFixed(SYNC);
        return file.toByteArray();
    }

    private static byte[] container(String schema, String codec, long records, byte[] block) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (byte[] piece : List.of(container(schema, codec), numbers(records, block.length), block, SYNC)) {
            file.write(piece);
        }
        return file.toByteArray();
    }

    private static byte[] numbers(long... values) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (long value : values) {
            EncoderFactory.get().directBinaryEncoder(bytes, null).writeLong(value);
        }
        return bytes.toByteArray();
    }
}
