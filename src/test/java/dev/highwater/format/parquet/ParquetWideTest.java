package dev.highwater.format.parquet;

import static dev.highwater.testing.ParquetFiles.row;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.OpenFile;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.TypedReading;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Row groups whose columns do not fit into memory side by side. */
class ParquetWideTest {

    private static final int TEXTS = 12;
    private static final int ROWS = 9000;
    private static final long MEMORY = 1 << 20;
    private static final String OTHERS = """
            required int64 id; optional boolean flag; optional int96 at; optional fixed_len_byte_array(9) price (DECIMAL(20,2));
            repeated group items { optional binary name (STRING); repeated int32 sizes; }""";

    @TempDir
    Path folder;

    /** The pages outgrow the memory at the first row, or only in the middle of a row group. */
    @ParameterizedTest
    @ValueSource(ints = {0, 2500})
    void theyGiveTheSameRowsAsWithRoom(int longFrom) {
        Path file = write(longFrom);
        TypedReading withRoom = TypedReading.natural(file).read();

        TypedReading without =
                TypedReading.natural(file).openedBy(within(MEMORY)).read();

        assertThat(withRoom.rows).hasSize(ROWS - ROWS / 1000);
        assertThat(without.rows).isEqualTo(withRoom.rows);
        assertThat(without.lines).isEqualTo(withRoom.lines);
        assertThat(without.badRows).hasSize(ROWS / 1000).isEqualTo(withRoom.badRows);
    }

    @Test
    void aWrongRowCountIsStillNoticed() throws IOException {
        Path file = ParquetFooters.edit(
                write(0), footer -> footer.setNum_rows(0).getRow_groups().get(0).setNum_rows(10));

        assertThat(TypedReading.natural(file).openedBy(within(MEMORY)).failure().message())
                .contains("do not line up");
    }

    @Test
    void aSinglePageMustFit() {
        Failure failure =
                TypedReading.natural(write(0)).openedBy(within(MEMORY / 8)).failure();

        assertThat(failure.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
        assertThat(failure.message()).contains("smaller pages");
    }

    /** A page of long texts has over 100 KB, so twelve of them are too many. */
    private Path write(int longFrom) {
        String texts = IntStream.range(0, TEXTS)
                .mapToObj("optional binary t%d (STRING);"::formatted)
                .collect(joining());
        return ParquetFiles.write(
                folder.resolve("wide.parquet"),
                OTHERS + texts,
                writer -> writer.withPageRowCountLimit(1250)
                        .withDictionaryPageSize(4096)
                        .withRowGroupRowCountLimit(5000)
                        .withCompressionCodec(CompressionCodecName.SNAPPY),
                IntStream.range(0, ROWS)
                        .mapToObj(id -> rowOf(id, id >= longFrom))
                        .toList());
    }

    private static List<Object> rowOf(int id, boolean isLong) {
        List<Object> values = new ArrayList<>(row(
                id,
                id % 3 == 0 ? null : id % 2 == 0,
                Instant.ofEpochSecond(id),
                BigDecimal.valueOf(id, 2),
                Collections.nCopies(id % 4, row(id % 5 == 0 ? null : "n" + id % 7, Collections.nCopies(id % 3, id)))));
        values.add(id % 1000 == 999 ? "\0" : id == 4500 ? "large".repeat(5000) : "");
        for (int text = 1; text < TEXTS; text++) {
            values.add(id % 50 == text ? null : id + "-" + text + (isLong ? "x".repeat(90) : ""));
        }
        return values;
    }

    private static Function<ReadRequest, OpenFile> within(long bytes) {
        return request -> ParquetFile.open(request, null, bytes);
    }
}
