package dev.highwater.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.highwater.format.TypedReading;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The files of Apache's parquet-testing, which other writers made. */
class ParquetPublicFilesTest {

    private static Path folder;

    @BeforeAll
    static void findFiles() {
        String root = System.getProperty("highwater.publicData", "");
        assumeTrue(!root.isEmpty(), "highwater.publicData is not set");
        folder = Path.of(root, "parquet-testing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"delta_binary_packed", "delta_byte_array"})
    void deltaEncodingsGiveTheExpectedValues(String name) throws IOException {
        List<List<String>> expected = Files.readAllLines(folder.resolve(name + "_expect.csv")).stream()
                .skip(1)
                .map(line -> Stream.of(line.split(",(?=([^\"]*\"[^\"]*\")*[^\"]*$)", -1))
                        .map(field -> field.isEmpty() ? null : field.replace("\"", ""))
                        .toList())
                .toList();
        assertThat(read(name).all()).isNotEmpty().isEqualTo(expected);
    }

    @Test
    void int96FromSparkSurvivesItsOverflow() {
        List<String> expected = Stream.of(
                        1704141296123456L,
                        1704070800000000L,
                        253402225200000000L,
                        1735599600000000L,
                        null,
                        9089380393200000000L)
                .map(micros -> micros == null
                        ? null
                        : Instant.EPOCH.plus(micros, ChronoUnit.MICROS).toString())
                .toList();
        assertThat(read("int96_from_spark").values()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"int32_decimal", "int64_decimal", "fixed_length_decimal", "byte_array_decimal"})
    void decimalsAreExact(String name) {
        assertThat(read(name).values())
                .isEqualTo(IntStream.rangeClosed(1, 24)
                        .mapToObj(whole -> whole + ".00")
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            alltypes_dictionary    | 2    | [1, false, 1, 1, 1, 10, 1.100000023841858, 10.1, MDEvMDEvMDk=, MQ==, 2009-01-01T00:01:00Z]
            alltypes_plain         | 8    | [1, false, 1, 1, 1, 10, 1.100000023841858, 10.1, MDEvMDEvMDk=, MQ==, 2009-01-01T00:01:00Z]
            alltypes_tiny_pages    | 7300 | [6174, true, 4, 4, 4, 40, 4.400000095367432, 40.4, 09/10/10, 4, 2010-09-09T23:34:04.110Z, 2010, 9]
            binary                 | 12   | [Cw==]
            byte_stream_split.zstd | 300  | [0.3700558841228485, -0.17858909208732915]
            concatenated_gzip_members | 513 | [513]
            datapage_v2.snappy     | 5    | [abc, 5, 2.0, true, [1,2]]
            int32_with_null_pages  | 1000 | [303403251]
            list_columns           | 3    | [[4], ["efg",null,"hij","xyz"]]
            lz4_raw_compressed     | 4    | [1593604801, ZGVm, 7.7]
            nested_lists.snappy    | 3    | [[[["a","b"],["c","d"],["e"]],[null,["f"]]], 1]
            single_nan             | 1    | [null]
            """)
    void filesEndWithTheRightRow(String name, int rowCount, String lastRow) {
        assertThat(read(name).all()).hasSize(rowCount).last().hasToString(lastRow);
    }

    @Test
    void unmarkedStringsOfImpalaAreReadAsText() {
        assertThat(new TypedReading(file("alltypes_dictionary"), Column.of("date_string_col", ColumnType.STRING))
                        .values())
                .containsExactly("01/01/09", "01/01/09");
    }

    @Test
    void mapsBecomeObjects() {
        assertThat(read("nested_maps.snappy").values())
                .containsExactly(
                        "{\"a\":{\"1\":true,\"2\":false}}",
                        "{\"b\":{\"1\":true}}",
                        "{\"c\":null}",
                        "{\"d\":{}}",
                        "{\"e\":{\"1\":true}}",
                        "{\"f\":{\"3\":true,\"4\":false,\"5\":true}}");
    }

    @Test
    void nullsAndEmptyCollectionsStayApartAtEveryDepth() {
        assertThat(read("nullable.impala").all().stream()
                        .map(row -> row.toString().replace("\"", "")))
                .containsExactlyElementsOf("""
                        [1, [1,2,3], [[1,2],[3,4]], {k1:1,k2:100}, [{k1:1}], \
                        {A:1,b:[1],C:{d:[[{E:10,F:aaa},{E:-10,F:bbb}],[{E:11,F:c}]]},g:{foo:{H:{i:[1.1]}}}}]
                        [2, [null,1,2,null,3,null], [[null,1,2,null],[3,null,4],[],null], {k1:2,k2:null}, \
                        [{k3:null,k1:1},null,{}], {A:null,b:[null],C:{d:[[{E:null,F:null},{E:10,F:aaa},{E:null,F:null},\
                        {E:-10,F:bbb},{E:null,F:null}],[{E:11,F:c},null],[],null]},\
                        g:{g1:{H:{i:[2.2,null]}},g2:{H:{i:[]}},g3:null,g4:{H:{i:null}},g5:{H:null}}}]
                        [3, [], [null], {}, [null,null], {A:null,b:null,C:{d:[]},g:{}}]
                        [4, null, [], {}, [], {A:null,b:null,C:{d:null},g:null}]
                        [5, null, null, {}, null, {A:null,b:null,C:null,g:{foo:{H:{i:[2.2,3.3]}}}}]
                        [6, null, null, null, null, null]
                        [7, null, [null,[5,6]], {k1:null,k3:null}, null, {A:7,b:[2,3,null],C:{d:[[],[null],null]},g:null}]
                        """.lines().toList());
    }

    private static TypedReading read(String name) {
        return TypedReading.natural(file(name));
    }

    private static Path file(String name) {
        return folder.resolve(name + ".parquet");
    }
}
