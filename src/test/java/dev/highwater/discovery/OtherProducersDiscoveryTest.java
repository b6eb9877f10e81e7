package dev.highwater.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.compression.Compression;
import dev.highwater.testing.Api;
import dev.highwater.testing.Packed;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Producers of file sets, and what must not be taken for one. */
class OtherProducersDiscoveryTest extends ProducerTest {

    private static final String RANDOM = "-0a1b2c3d-0000-4000-8000-0123456789ab";

    @Test
    void followsFirehoseThroughAChangeOfItsSettings() throws IOException {
        writeJson("clicks/2024/03/01/07/web-1-2024-03-01-07-01-02" + RANDOM, "{'n': 1}{'n': 2}");
        JsonNode definition = proposal("", "firehose");

        write(
                "clicks/2024/03/02/00/web-2-2024-03-02-00-00-09" + RANDOM + ".gz",
                Packed.pack(Compression.GZIP, "{\"n\": 3}".getBytes(UTF_8)));

        assertThat(accept(definition))
                .containsExactlyInAnyOrder(
                        "1|2024-03-01T07:00:00Z", "2|2024-03-01T07:00:00Z", "3|2024-03-02T00:00:00Z");
    }

    @Test
    void followsAnOverwriteOfHiveFoldersOnceItIsWhole() throws IOException {
        Path old = write("orders/day=2024-03-01/part-00000" + RANDOM + ".csv", "id,n", "1,5", "2,6", "3,7");
        Path marker = write("orders/_SUCCESS", new byte[0]);
        JsonNode definition = proposal("", "hive");
        assertThat(accept(definition)).hasSize(3);

        Files.delete(old);
        Files.delete(marker);
        write("orders/day=2024-03-01/part-00000" + RANDOM.replace('a', 'f') + ".csv", "id,n", "1,5", "2,6", "3,8");
        refresh();
        assertThat(query("select sum(n) from " + schema + ".orders")).containsExactly("18");

        write("orders/_SUCCESS", new byte[0]);
        assertThat(follow(definition)).containsExactlyInAnyOrder("1|5|2024-03-01", "2|6|2024-03-01", "3|8|2024-03-01");
    }

    @ParameterizedTest
    @CsvSource({
        ".hoodie/hoodie.properties, day=1/a.csv, Hudi",
        "schema/schema-0 snapshot/snapshot-1, bucket-0/a.csv, Paimon"
    })
    void proposesNothingForATableFormatThatItCannotRead(String metadata, String data, String format) {
        Stream.of(metadata.split(" ")).forEach(path -> write("t/" + path, "{}"));
        write("t/" + data, "id,v", "1,a");

        for (String path : List.of("", "t/" + data)) {
            JsonNode found = discover(path);
            assertThat(found.path("tables")).isEmpty();
            assertThat(notes(found)).contains("t is a table of Apache " + format);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "op,id,v~X,1,a~Y,1,b",
                "id,__$operation~1,2~1,4",
                "id,change_type~1,INSERT~1,MERGE",
                "I,1,a~U,1,b"
            })
    void givesOnlyADraftForAnOperationOfNoKnownProducer(String text) {
        writeText("log/1.csv", text);

        assertThat(input(onlyDraft(discover(""), "looks like the operation of a change log"), "type"))
                .isEqualTo("changes");
    }

    @Test
    void givesOnlyADraftForTheEnvelopeOfAnotherProducer() {
        String event = Api.json("{database: 'shop', table: 'people', type: 'insert', data: {id: 1}}")
                .toString();
        write("log/1.json", event, event.replace("insert", "delete"));

        assertThat(input(onlyDraft(discover(""), "type looks like the operation"), "type"))
                .isEqualTo("changes");
    }

    @Test
    void fillsInTheUsualWordsOfSuchADraft() {
        writeText("log/1.csv", "id,v,operation~1,a,insert~2,b,insert~1,c,update~2,,delete");

        assertThat(accept(onlyDraft(discover(""), "operation looks like"))).containsExactly("1|c|update");
    }

    @Test
    void leavesAnOrdinaryColumnOfThatNameAlone() {
        writeText("surgery/1.csv", "id,operation~1,hip~2,knee");

        assertThat(input(onlyTable(discover("")), "type")).isEqualTo("fileset");
    }
}
