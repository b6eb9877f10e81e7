package dev.highwater.discovery;

import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ParquetFiles;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class HourlyDiscoveryTest extends DiscoveringTest {

    private static final String UPSERTS = "t/IncrementalData/2024/03/01/05/Upserts/";
    private static final String DELETES = "t/IncrementalData/2024/03/01/06/Deletes/";

    @Test
    void learnsFromIncrementalFilesToo() {
        write(
                "CRM/Kunden 2024/fulldata/a.csv",
                "Full Name;ID;Amount;Created;Modified On",
                "Ada;1;5;2020-01-01T00:00Z;",
                "Bob;2;6;2020-01-01T00:00Z;");
        write(
                "CRM/Kunden 2024/incrementaldata/2024/03/01/05/upserts/u.csv",
                "id;full name;Amount;Created;Modified On;Zip",
                "3;Cy;7,25;2020-01-01T00:00Z;2024-03-01T05:00Z;01067");
        write("CRM/Kunden 2024/incrementaldata/2024/03/01/06/deletes/d.csv", "ID", "2");

        JsonNode found = discover("");
        JsonNode definition = onlyTable(found);

        assertThat(definition.path("name").stringValue()).isEqualTo("kunden_2024");
        assertThat(columns(definition))
                .containsExactly(
                        "full_name string",
                        "id integer",
                        "amount decimal",
                        "created datetime",
                        "modified_on datetime",
                        "zip string?");
        assertThat(key(definition)).containsExactly("id");
        assertThat(definition.path("lastUpdated").stringValue()).isEqualTo("modified_on");
        assertThat(notes(found)).contains("judged on a sample", "zip: It is optional");
        assertThat(loadAsText(definition))
                .containsExactly(
                        "Ada|1|5|2020-01-01T00:00:00Z|null|null",
                        "Cy|3|7.25|2020-01-01T00:00:00Z|2024-03-01T05:00:00Z|01067");
    }

    @Test
    void givesEachFolderItsFormatAndWidensAcrossThem() {
        ParquetFiles.write(
                lake.resolve("t/FullData/a.parquet"),
                "required int64 id (DECIMAL(10,0)); required int32 n; required binary updated (STRING);",
                row(BigDecimal.ONE, 5, "2024-01-01T00:00:00Z"),
                row(BigDecimal.TEN, 5, "2024-01-01T00:00:00Z"));
        write(UPSERTS + "u.csv", "id,n,updated", "1,5.5,2024-03-01T05:00:00Z");
        ParquetFiles.write(lake.resolve(DELETES + "d.parquet"), "required int64 id;", row(10));

        JsonNode definition = onlyTable(discover("t"));

        assertThat(definition.path("input"))
                .isEqualTo(Api.json(
                        "{type: 'hourly', root: 't', format: 'csv', fullFormat: 'parquet', deletesFormat: 'parquet'}"));
        assertThat(columns(definition)).containsExactly("id integer", "n decimal", "updated datetime");
        assertThat(loadAsText(definition)).containsExactly("1|5.5|2024-03-01T05:00:00Z");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,customer_id,id  | a,1,1 | b,2,2 |            | id
            id,code,name         | 1,a,x | 1,b,y |            | code
            id,sku,name          | 1,a,x | ,b,y  |            | sku
            order_id,line,name   | 1,1,x | 1,2,y | 2,1,z      | order_id line
            region,id,name       | n,1,x | s,1,y | n,2,z      | region id
            """)
    void proposesTheLikeliestKeyThatIsUniqueAndNeverNull(
            String header, String one, String two, String three, String key) {
        write(
                "t/FullData/a.csv",
                header + ",modified",
                one + ",2024-01-01",
                two + ",2024-01-02",
                three == null ? "" : three + ",2024-01-03");

        assertThat(key(onlyTable(discover("t")))).containsExactly(key.split(" ", -1));
    }

    @Test
    void prefersTheColumnsThatDeletesHold() {
        write("t/FullData/a.csv", "id,shop,item,modified", "1,n,a,2024-01-01", "2,n,b,2024-01-01");
        write(DELETES + "d.csv", "shop,item,modified", "n,a,2024-03-01");

        JsonNode definition = onlyTable(discover("t"));

        assertThat(key(definition)).containsExactly("shop", "item");
        assertThat(loadAsText(definition)).containsExactly("2|n|b|2024-01-01T00:00:00Z");
    }

    @Test
    void findsTheKeyOfFilesWithoutAHeaderByTheValuesThatAreDeleted() {
        write("t/FullData/a.csv", "7,k1,2024-01-01T00:00Z", "8,k2,2024-01-01T00:00Z");
        write(DELETES + "d.csv", "k1,2024-03-01T06:00Z");
        write(DELETES + "e.csv", "k9");

        JsonNode definition = onlyTable(discover("t"));

        assertThat(key(definition)).containsExactly("column_2");
        assertThat(loadAsText(definition)).containsExactly("8|k2|2024-01-01T00:00:00Z");
    }

    @Test
    void draftsATableInWhichTheLatestHourWinsWhereNoColumnSaysWhenARowChanged() {
        write("FullData/a.csv", "id,v", "1,old", "2,gone");
        write("IncrementalData/2024/03/01/05/Upserts/u.csv", "id,v", "1,new");
        write("IncrementalData/2024/03/01/06/Deletes/d.csv", "id", "2");

        JsonNode found = discover("");

        assertThat(loadAsText(onlyDraft(found, "No column says when a row changed")))
                .containsExactly("1|new|1970-01-01T00:00:00Z");
    }

    @Test
    void givesADraftWhereThereIsNoKey() {
        full("a.csv", "1,a,2024-01-01T00:00Z", "1,a,2024-01-02T00:00Z");

        JsonNode found = discover("t");

        assertThat(found.path("tables")).isEmpty();
        assertThat(notes(found)).contains("primaryKey");
        JsonNode draft = found.findValue("draft");
        draft.withArray("primaryKey").add("id");
        assertThat(loadAsText(draft)).containsExactly("1|a|2024-01-02T00:00:00Z");
    }

    @Test
    void givesADraftWhereAFileCannotBeRead() {
        full("a.csv", "1,a,2024-01-01T00:00Z");
        upserts("2024/03/01/05", "u.csv", "2,\"never closed,2024-01-01T00:00Z");

        JsonNode found = discover("");

        assertThat(columns(onlyDraft(found, UPSERTS + "u.csv, line 2: a quote opens here")))
                .containsExactly("id integer", "v string", "ts datetime");
        assertThat(notes(found)).containsOnlyOnce("a quote opens here");
    }

    @Test
    void reachesTheNewestHoursOfALongHistory() {
        full("a.csv", "1,a,2024-01-01T00:00Z");
        IntStream.range(0, 240)
                .forEach(hour -> upserts(
                        "2024/02/%02d/%02d".formatted(1 + hour / 24, hour % 24), "u.csv", "1,a,2024-02-01T00:00Z"));
        write(UPSERTS + "u.csv", "id,v,ts,late", "1,a,2024-03-01T00:00Z,true");

        assertThat(columns(onlyTable(discover("")))).endsWith("late boolean?");
    }

    @Test
    void givesTablesValidNamesThatAreFree() {
        define("");
        for (String root : List.of("t", "a/t", "2024", "日本", "Größe", "x".repeat(60), "x".repeat(61))) {
            write(root + "/FullData/a.csv", "id,ts", "1,2024-01-01T00:00Z");
        }

        JsonNode found = discover("");

        assertThat(Api.texts(found.path("tables"), "name"))
                .containsExactlyInAnyOrder(
                        "t_2", "t_3", "data_2024", "data", "grosse", "x".repeat(48), "x".repeat(46) + "_2");
        assertThat(notes(found)).contains("Table t already loads these files");
        found.path("tables").forEach(each -> api.post(source + "/tables", each).expect(201));
    }
}
