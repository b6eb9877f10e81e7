package dev.highwater.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.compression.Compression;
import dev.highwater.testing.Packed;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class DmsDiscoveryTest extends ProducerTest {

    private static final String LOAD = "hr/people/LOAD00000001.csv";
    private static final String CHANGES = "hr/people/20240301-070512345.csv";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,Ada~2,Bob~3,NULL                | U,1,Al~D,2,Bob~I,4,Di         | U,4,Dee~D,1,Al
            I,1,Ada~I,2,Bob~I,3,NULL          | U,1,Al~D,2,~I,4,Di            | U,4,Dee~D,1,
            id,op~1,Ada~2,Bob~3,NULL          | Op,id,op~U,1,Al~D,2,~I,4,Di   | Op,id,op~U,4,Dee~D,1,
            id,name~1,Ada~2,Bob~3,NULL        | Op,id,name~U,1,Al~D,2,~I,4,Di | Op,id,name~U,4,Dee~D,1,
            Op,id,name~I,1,Ada~I,2,Bob~I,3,   | Op,id,name~U,1,Al~D,2,~I,4,Di | Op,id,name~U,4,Dee~D,1,
            """)
    void followsCsvWithAndWithoutHeaderAndOp(String load, String changes, String later) {
        writeText(LOAD, load);
        writeText(CHANGES, changes);

        JsonNode definition = proposal("", "awsDms");

        assertThat(definition.path("name").stringValue()).isEqualTo("people");
        assertThat(accept(definition)).containsExactly("1|Al", "3|null", "4|Di");
        writeText("hr/people/20240302-000000001.csv", later);
        assertThat(follow(definition)).containsExactly("3|null", "4|Dee");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024/03/01    | 2024/11/30    | {at:yyyy}/{at:MM}/{at:dd}
            2024/03/01/07 | 2024/11/30/00 | {at:yyyy}/{at:MM}/{at:dd}/{at:HH}
            2024-03       | 2024-11       | {at:yyyy}-{at:MM}
            01032024      | 30112024      | {at:dd}{at:MM}{at:yyyy}
            03_2024_01    | 11_2024_30    | {at:MM}_{at:yyyy}_{at:dd}
            """)
    void followsEachKindOfDateFolder(String first, String later, String folders) throws IOException {
        writeText(LOAD, "1,Ada~2,Bob");
        writeText("hr/people/" + first + "/20240301-070512345.csv", "U,1,Al");

        JsonNode definition = proposal("hr/people/" + first, "awsDms");

        assertThat(input(definition, "pattern")).isEqualTo("hr/people/" + folders + "/{*}.csv{*}");
        clock.set("2024-12-01T00:00:00Z");
        write(
                "hr/people/" + later + "/20241130-000000001.csv.gz",
                Packed.pack(Compression.GZIP, "U,1,Alan\n".getBytes(UTF_8)));
        assertThat(accept(definition)).containsExactly("1|Alan", "2|Bob");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            1,Ada~2,Bob         | D,1,Ada~I,3,NULL            | 20240301-070512345.csv
            I,1,Ada~I,2,Bob     | D,1,Ada~I,3,NULL            | 2024/03/01/20240301-070512345.csv
            id,name~1,Ada~2,Bob | Op,id,name~D,1,Ada~I,3,NULL | 01-03-2024/20240301-070512345.csv
            """)
    void isReadyForChangesWhileThereIsOnlyTheFullLoad(String load, String changes, String path) {
        writeText(LOAD, load);
        JsonNode definition = proposal(LOAD, "awsDms");
        assertThat(accept(definition)).containsExactly("1|Ada", "2|Bob");

        writeText("hr/people/" + path, changes);
        writeText("hr/people/LOAD0000000A.csv", load.replace("2,Bob", "9,Zed"));

        assertThat(follow(definition)).containsExactly("2|Bob", "3|null", "9|Zed");
    }

    @Test
    void holdsBackFewRowsWithoutNamesThatStartWithTwoIntegers() {
        writeText(LOAD, "1,1,nut~2,1,bolt~3,1,nut");

        onlyDraft(discover(""), "column_2 may belong to it");
    }

    @Test
    void readsChangesWithoutAFullLoad() {
        writeText(CHANGES, "I,1,Ada~I,2,Ada~U,1,Al~D,2,Ada~I,2,Bo");

        assertThat(notes(discover(""))).contains("Recognised: AWS DMS", "There is no full load");
        assertThat(accept(proposal("hr", "awsDms"))).containsExactly("1|Al", "2|Bo");
    }

    @Test
    void ranksAChangeOverALoadedRowWithALaterStamp() {
        String columns = "optional binary ts (STRING); optional int32 id; optional binary name (STRING);";
        ParquetFiles.write(
                lake.resolve("hr/people/LOAD00000001.parquet"),
                columns,
                ParquetFiles.row("2024-03-01 07:30:00.000000", 1, "Ada"),
                ParquetFiles.row("2024-03-01 07:30:00.000001", 2, "Bob"));
        ParquetFiles.write(
                lake.resolve("hr/people/20240301-073112345.parquet"),
                "optional binary Op (STRING); " + columns,
                ParquetFiles.row("U", "2024-03-01 07:01:00.000000", 1, "Al"),
                ParquetFiles.row("D", "2024-03-01 07:02:00.000000", 2, null));

        JsonNode definition = proposal("", "awsDms");

        assertThat(key(definition)).containsExactly("id");
        assertThat(accept(definition)).containsExactly("2024-03-01 07:01:00.000000|1|Al");
    }

    @Test
    void readsAParallelLoadAndAColumnThatWasAdded() {
        writeText("hr/people/north/LOAD00000001.csv", "1,Ada");
        writeText("hr/people/south/LOAD00000001.csv", "2,Bob~3,Cy");
        writeText(CHANGES, "U,1,Al");
        writeText("hr/people/20240302-070512345.csv", "U,2,Bo,York");

        assertThat(accept(proposal("", "awsDms"))).containsExactly("1|Al|null", "2|Bo|York", "3|Cy|null");
    }

    @Test
    void proposesEachTableAndLeavesOtherFilesAlone() {
        writeText(LOAD, "1,Ada~2,Bob");
        writeText("hr/people/notes.csv", "id,text~1,a");
        writeText("hr/teams/LOAD00000001.csv", "1,Red~2,Blue");
        writeText("clicks/20240301-070512345.csv", "id,page~1,a");

        assertThat(discover("").path("tables").valueStream())
                .map(each -> each.path("name").stringValue() + " " + input(each, "type"))
                .containsExactlyInAnyOrder("people changes", "teams changes", "people_2 fileset", "clicks fileset");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            order_id,line_no,n~1,1,5~1,2,5  | Op,order_id,line_no,n~U,1,1,6          | order_id,line_no
            region,town,n~a,x,5~b,y,6       | Op,region,town,n~D,a,x,                | region,town
            1,Ada,5~2,Bob,7                 | U,2,Bob,7~D,1,Ada,0                    | column_1
            code,people_id~a,1~b,2          | Op,code,people_id~U,c,1                | people_id
            """)
    void findsTheKeyByItsNameItsPlaceOrTheDeletes(String load, String changes, String key) {
        writeText(LOAD, load);
        writeText(CHANGES, changes);

        assertThat(key(proposal("", "awsDms"))).containsExactly(key.split(","));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,n~Ada,1~Bob,1             | Op,name,n~U,Ada,2           | It may be (name), but it may be unique in the sample by chance
            order_id,line_no~1,1~2,1       | Op,order_id,line_no~I,3,1   | It may be (order_id), but line_no may belong to it
            id,name~1,Ada~1,Bob            | Op,id,name~U,1,Ada          | It may be
            1,a~1,a                        | I,1,a                       | no columns of the sample tell its rows apart
            1,a~2,b                        | 3,c                         | does not start with the operation
            id,name~1,a~2,b                | Op,id,name~U,1,a~X,2,b      | line 3
            """)
    void holdsBackWhatItIsNotSureOf(String load, String changes, String decision) {
        writeText(LOAD, load);
        writeText(CHANGES, changes);

        onlyDraft(discover(""), decision);
    }

    @Test
    void proposesNothingForTheTransactionsOfSeveralTables() {
        writeText("cdc/CDC_TXN-20240301070512345.csv", "I,people,hr,1,Ada~I,teams,hr,1,Red");

        JsonNode found = discover("");

        assertThat(found.path("tables")).isEmpty();
        assertThat(notes(found)).contains("PreserveTransactions");
    }
}
