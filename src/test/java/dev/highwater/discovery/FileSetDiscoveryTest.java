package dev.highwater.discovery;

import static dev.highwater.testing.ParquetFiles.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ParquetFiles;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class FileSetDiscoveryTest extends DiscoveringTest {

    private static List<String> patterns(JsonNode discovery) {
        return discovery
                .path("tables")
                .valueStream()
                .map(each -> each.path("name").stringValue() + " "
                        + each.at("/input/pattern").stringValue())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            a.csv                       ; b.csv                       ; {*}.csv ; 1
            part-0001-ab.csv            ; part-0002-cd.csv            ; {*}.csv ; 1
            s_2024-01-31.csv            ; s_2024-02-01.csv            ; s_{file_date:yyyy}-{file_date:MM}-{file_date:dd}.csv ; 1|2024-01-31
            s_20240131_101500.csv       ; s_20240201_000000.csv       ; s_{file_time:yyyy}{file_time:MM}{file_time:dd}_{file_time:HH}{file_time:mm}{file_time:ss}.csv ; 1|2024-01-31T10:15:00Z
            van1_09142014.csv           ; van2_09152014.csv           ; van{van_number}_{file_date:MM}{file_date:dd}{file_date:yyyy}.csv ; 1|1|2014-09-14
            x_01022024.csv              ; x_01032024.csv              ; x_{x_number}.csv ; 1|01022024
            2024/01/31/a.csv            ; 2024/02/01/b.csv            ; {file_date:yyyy}/{file_date:MM}/{file_date:dd}/{*}.csv ; 1|2024-01-31
            2023/a.csv                  ; 2024/a.csv                  ; {file_year}/a.csv ; 1|2023
            day=2024-01-31/C=A%2FB/p.csv; day=2024-02-01/C=x/p.csv    ; day={day}/C={c}/p.csv ; 1|2024-01-31|A/B
            k=7/p.csv                   ; k=__HIVE_DEFAULT_PARTITION__/p.csv ; k={k}/p.csv ; 1|7
            id=1/p.csv                  ; id=2/p.csv                  ; id={id}/p.csv ; 1
            a{1}.csv                    ; b.CSV                       ; {*}.{*} ; 1
            """)
    void proposesOnePatternForLikeFiles(String one, String two, String pattern, String firstRow) {
        write("in/" + one, "id", "1");
        write("in/" + two, "id", "2");
        write("in/_SUCCESS", "");

        JsonNode found = discover("");

        assertThat(patterns(found)).containsExactly("in in/" + pattern);
        assertThat(loadAsText(onlyTable(found))).hasSize(2).startsWith(firstRow);
    }

    @Test
    void keepsUnlikeFilesApart() {
        write("sales_north.csv", "id,amount", "1,5");
        write("sales_south.csv", "amount,id", "6.5,2");
        write("products.csv", "sku,name", "1,a");
        write("log1.csv", "a,b", "1,2");
        write("log2.csv", "c,d", "1,2");
        write("notes.txt", "Some words, and more.", "Others");
        write("broken.parquet", "not Parquet");
        write("delta/_delta_log/0.json", "{}");
        write("delta/part-0.csv", "a", "1");

        JsonNode found = discover("");

        assertThat(patterns(found))
                .containsExactlyInAnyOrder(
                        "sales sales_{*}.csv", "products products.csv", "log1 log1.csv", "log2 log2.csv");
        assertThat(notes(found)).contains("broken.parquet", "notes.txt", "delta is a Delta table");
    }

    @Test
    void neverProposesAPatternThatPicksAnotherTablesFiles() {
        write("in/orders_1.csv", "id", "1");
        write("in/orders_2.csv", "id", "2");
        write("in/orders_items.csv", "id,sku", "1,a");

        assertThat(patterns(discover("in")))
                .containsExactlyInAnyOrder(
                        "orders_1 in/orders_1.csv", "orders_2 in/orders_2.csv", "orders_items in/orders_items.csv");
    }

    @ParameterizedTest
    @CsvSource({
        "export_1.csv, export_2.csv",
        "export1.csv, export2.csv",
        "0001.csv, 0002.csv",
        "day7_eu.csv, day8_eu.csv"
    })
    void readsTheNextOfNumberedFilesThoughThereIsOnlyOneYet(String first, String next) {
        write("in/" + first, "id,v", "1,a");
        write("in/products.tsv", "sku\tname", "1\ta");
        JsonNode definition = discover("in")
                .path("tables")
                .valueStream()
                .filter(each -> columns(each).contains("v string"))
                .findFirst()
                .orElseThrow();
        write("in/" + next, "id,v", "2,b");

        assertThat(loadAsText(definition)).containsExactly("1|a", "2|b");
    }

    @ParameterizedTest
    @CsvSource({"in/export_17.csv, in/export_17.csv", "in/run_17/a.csv, in"})
    void saysWhereAPatternSpellsOutANumber(String file, String path) {
        write(file, "id,v", "1,a");

        assertThat(notes(discover(path))).contains("spells out 17");
    }

    @Test
    void givesADraftWhereThePatternPicksAFileThatFails() {
        write("in/part_1.csv", "id,v", "1,a");
        write("in/part_2.csv", new byte[] {0x1f, (byte) 0x8b, 8});

        assertThat(columns(onlyDraft(discover("in"), "in/part_2.csv", "BAD_FILE")))
                .containsExactly("id integer", "v string");
    }

    @Test
    void givesADraftWhereFilesWithoutAHeaderDifferInTheirOrder() {
        write("in/part_1.csv", "1,a");
        write("in/part_2.csv", "b,2");

        assertThat(columns(onlyDraft(discover("in"), "another order"))).hasSize(2);
    }

    @Test
    void takesNoChanceLikenessOfValuesForAnotherOrder() {
        write("in/part_1.csv", "1,DE,FR", "2,DE,FR");
        write("in/part_2.csv", "3,FR,DE");

        assertThat(loadAsText(onlyTable(discover("in")))).containsExactly("1|DE|FR", "2|DE|FR", "3|FR|DE");
    }

    @Test
    void neitherRoundsLongNumbersNorHeedsTheTypeOfNulls() {
        ParquetFiles.write(
                lake.resolve("in/part_1.parquet"),
                "required int64 n; optional int32 day (DATE);",
                row(1582218195625938945L, 1));
        ParquetFiles.write(
                lake.resolve("in/part_2.parquet"), "required double n; optional double day;", row(0.5, null));

        assertThat(loadAsText(onlyTable(discover("in")))).containsExactly("1582218195625938945|1970-01-02", "0.5|null");
    }

    @Test
    void keepsFilesApartThatNeedDifferentEncodings() {
        write("in/a1.csv", "id,name\n1,Müller\n".getBytes(UTF_8));
        write("in/a2.csv", "id,name\n2,Müller\n".getBytes(StandardCharsets.ISO_8859_1));

        assertThat(discover("in").path("tables").valueStream().map(this::loadAsText))
                .containsExactly(List.of("1|Müller"), List.of("2|Müller"));
    }

    @Test
    void takesOneFileWhateverItsExtension() {
        write("in/export.out", "a|b", "1|x");
        write("in/other.out", "a|b", "2|y");

        assertThat(loadAsText(onlyTable(discover("in/export.out")))).containsExactly("1|x");
        api.post(source + "/discover", "{path: 'in/missing'}").problem(404, "NOT_FOUND");
        assertThat(api.post(source + "/discover", "{path: '../x', deep: true}").problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder("path", "deep");
    }

    @Test
    void widensParquetTypesAcrossFiles() {
        ParquetFiles.write(lake.resolve("in/p1.parquet"), "required int32 n; required binary s;", row(1, "a"));
        ParquetFiles.write(
                lake.resolve("in/p2.parquet"),
                "required double n; required binary s; required boolean b;",
                row(0.5, "b", true));

        JsonNode definition = onlyTable(discover("in"));

        assertThat(columns(definition)).containsExactly("n double", "s string", "b boolean?", "p_number integer");
        assertThat(loadAsText(definition)).containsExactly("1.0|a|null|1", "0.5|b|true|2");
    }

    @Test
    void keepsEveryRowAndOnlySuggestsAKey() {
        write("a.csv", "id,modified", "1,2024-01-01T00:00Z", "2,2024-01-01T00:00Z");

        JsonNode found = discover("");

        assertThat(onlyTable(found).has("primaryKey")).isFalse();
        assertThat(notes(found)).contains("primaryKey to (id)");
    }

    @Test
    void stopsAtItsBoundOfTablesAndSaysSo() {
        IntStream.range(0, 201).forEach(each -> write("f" + each + "/a.csv", "a", "1"));

        JsonNode found = discover("");

        assertThat(found.path("tables")).hasSize(200);
        assertThat(notes(found)).contains("reached its bounds");
    }
}
