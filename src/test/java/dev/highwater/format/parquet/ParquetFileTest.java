package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.format.OpenFile;
import dev.highwater.format.RowSink;
import dev.highwater.format.TypedReading;
import dev.highwater.format.WatchedStorage;
import dev.highwater.model.BadRow;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnSource;
import dev.highwater.model.ColumnType;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.FileRole;
import dev.highwater.model.Limits;
import dev.highwater.model.Operation;
import dev.highwater.model.PathValue;
import dev.highwater.model.Row;
import dev.highwater.storage.Storage;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ParquetFileTest {

    private static final String PEOPLE =
            "optional int64 ID; optional binary Full_Name (STRING); optional int64 modified (TIMESTAMP(MILLIS,true));";
    private static final Column ID = Column.of("id", ColumnType.INTEGER);
    private static final Column NAME = Column.of("fullname", ColumnType.STRING);
    private static final Column MODIFIED = Column.of("modified", ColumnType.DATETIME);

    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"UNCOMPRESSED", "SNAPPY", "GZIP", "ZSTD", "LZ4_RAW"})
    void everyCodecAndEncodingGivesTheSameRows(CompressionCodecName codec) {
        String schema =
                "required int32 a; optional int64 b; optional double c; optional binary d (STRING); optional boolean e;";
        List<List<Object>> rows = IntStream.range(0, 3000)
                .mapToObj(i ->
                        i % 7 == 0 ? row(i, null, null, null, null) : row(i, i % 10L, i / 4.0, "text " + i, i % 3 == 0))
                .toList();
        List<List<String>> expected = rows.stream()
                .map(row ->
                        row.stream().map(value -> Objects.toString(value, null)).toList())
                .toList();
        for (WriterVersion version : WriterVersion.values()) {
            for (boolean dictionary : new boolean[] {true, false}) {
                Path file = ParquetFiles.write(
                        folder.resolve("encoded.parquet"),
                        schema,
                        writer -> writer.withCompressionCodec(codec)
                                .withWriterVersion(version)
                                .withDictionaryEncoding(dictionary)
                                .withByteStreamSplitEncoding(!dictionary)
                                .withPageRowCountLimit(500),
                        rows);
                assertThat(TypedReading.natural(file).all())
                        .as("%s, dictionary %s", version, dictionary)
                        .isEqualTo(expected);
            }
        }
    }

    @Test
    void rowGroupsAreReadByManyThreadsAndNumberedAcrossTheFile() throws Exception {
        Path file = ParquetFiles.write(
                folder.resolve("groups.parquet"),
                PEOPLE,
                writer -> writer.withRowGroupRowCountLimit(1000),
                LongStream.rangeClosed(1, 20_000)
                        .mapToObj(id -> row(id, "name " + id, id))
                        .toList());
        List<Callable<TypedReading>> tasks = new ArrayList<>();
        long bytes = 0;
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try (OpenFile open = new TypedReading(file, ID, NAME).open()) {
            for (OpenFile.Part part :
                    Stream.generate(open::nextPart).takeWhile(Objects::nonNull).toList()) {
                bytes += part.bytes();
                tasks.add(() -> {
                    TypedReading sink = new TypedReading(file);
                    part.read(sink);
                    return sink;
                });
            }
            List<Long> lines = new ArrayList<>();
            for (Future<TypedReading> done : threads.invokeAll(tasks)) {
                TypedReading part = done.get();
                assertThat(part.rows)
                        .isEqualTo(part.lines.stream()
                                .map(line -> List.of("" + line, "name " + line))
                                .toList());
                lines.addAll(part.lines);
            }
            assertThat(lines)
                    .isEqualTo(LongStream.rangeClosed(1, 20_000).boxed().toList());
        } finally {
            threads.shutdown();
        }
        assertThat(tasks).hasSize(20);
        assertThat(bytes).isEqualTo(Files.size(file));
    }

    @Test
    void pagesAreReadAsTheRowsNeedThemAndOnlyOfDeclaredColumns() {
        Path file = ParquetFiles.write(
                folder.resolve("large.parquet"),
                PEOPLE,
                writer -> writer.withPageSize(64 << 10),
                LongStream.range(0, 8000)
                        .mapToObj(id -> row(id, (id + " ").repeat(200), id))
                        .toList());
        List<SeekableByteChannel> channels = new ArrayList<>();
        Storage watched = new WatchedStorage(folder, channels);
        List<Long> positions = new ArrayList<>();
        new TypedReading(file, NAME)
                .open(watched)
                .nextPart()
                .read(eachRow(() -> positions.add(positionOf(channels.get(1)))));
        assertThat(positions.get(0)).isLessThan(2 << 20);
        assertThat(positions.get(positions.size() - 1)).isGreaterThan(7 << 20);

        new TypedReading(file, ID)
                .open(watched)
                .nextPart()
                .read(eachRow(() -> assertThat(positionOf(channels.get(3))).isLessThan(100_000)));
        assertThat(channels).hasSize(4).noneMatch(SeekableByteChannel::isOpen);
    }

    @Test
    void aSmallFileIsOpenedOnce() {
        Path file = people(row(1, "Ada", 0));
        List<SeekableByteChannel> channels = new ArrayList<>();
        TypedReading reading = new TypedReading(file, ID, NAME);
        reading.open(new WatchedStorage(folder, channels)).nextPart().read(reading);
        assertThat(reading.rows).hasSize(1);
        assertThat(channels).hasSize(1);
    }

    @Test
    void columnsAreMatchedByName() {
        Path file = people(row(1, "Ada", 0));
        Column absent = Column.of("absent", ColumnType.STRING);
        Column path = new Column(
                "path",
                ColumnType.STRING,
                new ColumnSource.PathVariable(PathValue.RELATIVE_PATH),
                null,
                null,
                null,
                false,
                null,
                List.of(),
                null);
        Column idAsText = Column.found("id_text", ColumnType.STRING, "id");
        TypedReading reading = new TypedReading(file, NAME, ID, absent.asOptional(), path, idAsText);
        assertThat(reading.all()).containsExactly(Arrays.asList("Ada", "1", null, "people.parquet", "1"));
        assertThat(reading.open().undeclaredColumns())
                .containsExactly(new OpenFile.UndeclaredColumn("modified", ColumnType.DATETIME));
        assertThat(new TypedReading(file, ID, absent).failure().code()).isEqualTo(ErrorCode.MISSING_COLUMN);
    }

    @Test
    void aBadRowShowsItsColumnsAsJson() {
        TypedReading reading = new TypedReading(
                        people(row(1, "Ada", 0), row(null, "\"Bo\"", 0), row(3, "Cy", 0)), ID, NAME, MODIFIED)
                .keyed(FileRole.UPSERTS, "id", "modified")
                .read();
        assertThat(reading.lines).containsExactly(1L, 3L);
        assertThat(reading.badRows).singleElement().satisfies(bad -> {
            assertThat(bad.line()).isEqualTo(2);
            assertThat(bad.column()).isEqualTo("id");
            assertThat(bad.raw())
                    .isEqualTo("{\"ID\":null,\"Full_Name\":\"\\\"Bo\\\"\",\"modified\":\"1970-01-01T00:00:00Z\"}");
        });
    }

    @Test
    void aLongBadRowIsCut() {
        assertThat(new TypedReading(people(row(1, "\0".repeat(5 << 20), 0)), NAME)
                        .read()
                        .badRows
                        .get(0)
                        .raw())
                .hasSize(BadRow.MAX_RAW_CHARS)
                .doesNotContain("\0");
    }

    @Test
    void ofADeletesFileOnlyKeyAndTimestampAreRead() {
        TypedReading reading = new TypedReading(people(row(1, "\0", null)), ID, NAME, MODIFIED)
                .keyed(FileRole.DELETES, "id", "modified");
        assertThat(reading.all()).containsExactly(Arrays.asList("1", null, null));
    }

    @Test
    void emptyFilesHaveNoRows() throws IOException {
        assertThat(new TypedReading(Files.createFile(folder.resolve("zero.parquet")), ID).all())
                .isEmpty();
        assertThat(new TypedReading(people(), Column.of("id", ColumnType.GUID)).all())
                .isEmpty();
    }

    @Test
    void limitsFailTheFile() {
        Path file = ParquetFiles.write(
                folder.resolve("limits.parquet"),
                "required binary a; required binary b (STRING);",
                row("x".repeat(20), "y".repeat(30)));
        assertThat(TypedReading.natural(file)
                        .within(new Limits(30, 50, 2, 1, 1))
                        .all())
                .hasSize(1);
        assertThat(Stream.of(
                                new Limits(19, 50, 2, 1, 1),
                                new Limits(29, 50, 2, 1, 1),
                                new Limits(30, 49, 2, 1, 1),
                                new Limits(30, 50, 1, 1, 1))
                        .map(limits -> TypedReading.natural(file).within(limits).failure()))
                .allMatch(failure -> failure.code() == ErrorCode.LIMIT_EXCEEDED)
                .extracting(Failure::column)
                .containsExactly("a", "b", null, null);
    }

    @Test
    void anExceptionOfTheSinkIsPassedOn() {
        RuntimeException stop = new IllegalStateException("stop");
        OpenFile.Part part =
                new TypedReading(people(row(1, "Ada", 0)), ID).open().nextPart();
        assertThatThrownBy(() -> part.read(eachRow(() -> {
                    throw stop;
                })))
                .isSameAs(stop);
    }

    private static long positionOf(SeekableByteChannel channel) {
        try {
            return channel.position();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static RowSink eachRow(Runnable action) {
        return new RowSink() {
            @Override
            public void row(Row row, long line) {
                action.run();
            }

            @Override
            public void badRow(BadRow badRow, Operation operation) {
                throw new AssertionError(badRow);
            }
        };
    }

    private Path people(List<?>... rows) {
        return ParquetFiles.write(folder.resolve("people.parquet"), PEOPLE, rows);
    }
}
