package dev.highwater.format.json;

import static dev.highwater.format.json.JsonSample.json;
import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.highwater.format.compression.Compression;
import dev.highwater.format.csv.Sample;
import dev.highwater.model.BadRow;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.Limits;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where records start and end. In the texts, {@code ~} ends a line. */
class JsonRecordsTest {

    private static final int[] BLOCK_SIZES = {24, 31, 40, 64, 1 << 20};

    @TempDir
    Path folder;

    private Sample table() {
        return JsonSample.of(folder, "id;integer", "v");
    }

    private static String text(String written) {
        return json(written).replace("~", "\n").replace("^", "\r");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            A~B~C~                              | 1 2 3
            A^~B^~^~C                           | 1 2 4
            A^B^C^                              | 1 2 3
            ~  A ~null~null~B~~C~null           | 2 5 7
            ABC                                 | 1 2 3
            A B~C                               | 1 2 3
            AnullB~nullC                        | 1 2 3
            A~\uFEFFB\uFEFFC                    | 1 2 3
            [A,B,C]                             | 1 2 3
            [~  A,~  null,~  B,~  C~]~          | 2 4 5
            ~[ A , B~, C ]                      | 2 3 4
            {~ 'id': 1,~ 'v': '}{'~}~B~C        | 1 5 6
            [{~ 'id': 1,~ 'v': '}{'~}, B,~C]    | 1 4 5
            """)
    void eachLayoutGivesTheSameRowsWhereverItIsCut(String layout, String lines) {
        String file = text(layout)
                .replace("A", json("{'id':1,'v':'}{'}"))
                .replace("B", json("{'v':'\\'],\\\\','x':[{'id':9},null],'id':2}"))
                .replace("C", json("{'id':3}"));

        for (int size : BLOCK_SIZES) {
            Sample.Result read = table().blockBytes(size).read(file);

            assertThat(read.rows()).as("in blocks of %d", size).containsExactly("1|}{", "2|\"],\\", "3|null");
            assertThat(read.lines().stream().map(String::valueOf).collect(joining(" ")))
                    .isEqualTo(lines);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " ~", "null", "null~null~", "[]", "[ null ]~"})
    void aFileMayHaveNoRecords(String file) {
        assertThat(table().rows(text(file))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'id':2,'v':'cut",
                "{'id':2,'v':",
                "{'id':2,'x':{'a':1}",
                "{'id':2,v:1}",
                "{'id':2,'v':'\\q'}",
                "{'id':2,}",
                "oops",
                "42",
                "[1]",
                "nullify"
            })
    void aBrokenLineIsOneBadRow(String broken) {
        for (int size : BLOCK_SIZES) {
            Sample.Result read =
                    table().blockBytes(size).read(text("{'id':1}~" + broken + "~{'id':3}{'id':4}~{'id':5}~"));

            assertThat(read.rows()).containsExactly("1|null", "3|null", "4|null", "5|null");
            assertThat(read.lines()).containsExactly(1L, 3L, 4L, 5L);
            assertThat(read.badRows()).extracting(BadRow::line, BadRow::raw).containsExactly(tuple(2L, json(broken)));
            assertThat(read.badRows().get(0).reason()).doesNotContain("Feature", "Source");
        }
    }

    @Test
    void aBrokenLineHasAKeyOnlyIfThatIsWhole() {
        Sample keyed = table().keyed(null, "id");

        assertThat(keyed.read(text("{'id':1}~{'id':12,'v':'a~{'id':12~{'id':3}~"))
                        .badRows())
                .extracting(bad -> bad.key() != null)
                .containsExactly(true, false);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'id':1}~{'id':2,'v':'a                     | 2 | cut off
            {'id':1}{'id':2,}{'id':3}~                  | 2 | not valid JSON
            {'id':1}~{'id':2,}{'id':3}~                 | 2 | not valid JSON
            {'id':1},~{'id':2}~                         | 2 | is not a JSON object
            {~'id':1,~'x':~{'id':7}~'v':2~}~{'id':3}~   | 5 | not valid JSON
            {'id':1}~{~'id':2~'x':~{'id':7}~}~          | 4 | not valid JSON
            [~{'id':1},~{'id':2,},~{'id':3}]            | 3 | not valid JSON
            [~{'id':1},~{'id':2}~                       | 3 | cut off
            [~{'id':1},~{'id':2                         | 3 | cut off
            [~{'id':1}~{'id':2}]                        | 3 | needs a comma
            [{'id':1},~]                                | 2 | comma after the last
            [[1,'a'],[2,'b']]                           | 1 | needs an object
            [{'id':1}]~{'id':2}                         | 2 | more text follows
            id,v~1,a~                                   | 1 | check input.format
            """)
    void otherDamageFailsTheFile(String file, long line, String cause) {
        Failure failure = table().failure(text(file));

        assertThat(failure.code()).isEqualTo(ErrorCode.BAD_FILE);
        assertThat(failure.message()).contains(cause);
        assertThat(failure.line()).isEqualTo(line);
    }

    @ParameterizedTest
    @EnumSource(Compression.class)
    void packedFilesAreUnpacked(Compression compression) throws IOException {
        assertThat(table().rows(pack(compression, json("\uFEFF{'id':1,'v':'ä'}").getBytes(UTF_8))))
                .containsExactly("1|ä");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "UTF-16BE"})
    void utf16NeedsNoSetting(String encoding) {
        assertThat(table().rows(json("[{'id':1,'v':'ä'}]").getBytes(Charset.forName(encoding))))
                .containsExactly("1|ä");
    }

    @Test
    void otherEncodingsAreNotGuessed() {
        assertThat(table().read(text("{'id':1,'v':'Zoë Ö'}~").getBytes(ISO_8859_1))
                        .badRows())
                .singleElement()
                .satisfies(bad -> assertThat(bad.reason()).contains("UTF-8"));
    }

    @Test
    void inputOverALimitIsRefusedAtItsLine() {
        Sample table = table().limits(new Limits(100, 400, 5, 4, 1)).blockBytes(64);
        String manyNames =
                IntStream.range(0, 6).mapToObj(i -> "'n%d':1".formatted(i)).collect(joining(",", "{", "}"));

        assertThat(List.of(
                        "{'v':'" + "x".repeat(101) + "'}",
                        "{'id':" + "1".repeat(101) + "}",
                        "{'x':'" + "x".repeat(10_000),
                        "{'x':" + "[".repeat(50) + "}",
                        manyNames))
                .map(record -> table.failure(text("{'id':1}~" + record + "~")))
                .allMatch(failure -> failure.code() == ErrorCode.LIMIT_EXCEEDED && failure.line() == 2)
                .map(failure -> failure.message().replaceAll(".*LIMITS_MAX_", ""))
                .containsExactly("FIELD_BYTES", "FIELD_BYTES", "RECORD_BYTES", "JSON_DEPTH", "COLUMNS");
    }

    @Test
    void onlyARecordCountsAgainstTheLimitOnRecords() {
        Sample table = table().limits(new Limits(100, 100, 5, 4, 1)).blockBytes(64);

        assertThat(table.rows(text("null~".repeat(200) + "{'id':1}".repeat(200))))
                .hasSize(200);
    }
}
