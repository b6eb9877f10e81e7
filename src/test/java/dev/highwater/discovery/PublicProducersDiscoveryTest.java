package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** Lakes that other programs wrote in the producers' layouts, each beside the table that it stands for. */
@EnabledIfSystemProperty(named = "highwater.publicData", matches = ".+")
class PublicProducersDiscoveryTest extends ProducerTest {

    private static Path published(String path) {
        return Path.of(System.getProperty("highwater.publicData"), path);
    }

    @ParameterizedTest
    @CsvSource({
        "dms_csv_default, awsDms",
        "dms_csv_header, awsDms",
        "dms_parquet, awsDms",
        "dms_parquet_during_load, awsDms",
        "debezium_json, debezium",
        "debezium_avro, debezium",
        "debezium_parquet, debezium",
        "debezium_flat_parquet, debezium",
        "datastream, datastream",
        "fabric_open_mirroring, fabricMirroring",
        "firehose, firehose",
        "hive_parquet, hive"
    })
    void givesTheUpstreamTable(String name, String producer) throws IOException {
        FileSystemUtils.copyRecursively(published("producers/" + name + "/lake"), lake);
        List<String> expected = Files.readAllLines(published("producers/" + name + "/expected.csv"));

        JsonNode definition = proposal("", producer);
        accept(definition);

        String columns = name.equals("dms_csv_default") ? "column_1,column_2,column_3" : expected.get(0);
        assertThat(query("select array_to_string(array[%s::text], ',', '') from %s.%s"
                        .formatted(
                                columns.replace(",", "::text,"),
                                schema,
                                definition.path("name").stringValue())))
                .containsExactlyInAnyOrderElementsOf(expected.subList(1, expected.size()));
    }

    @Test
    void convertsTheTypesOfARealEventOfDebeziums() throws IOException {
        write(
                "topics/t/partition=0/t+0+0000000000.json",
                Files.readAllBytes(published("debezium/mysql_all_types.json")));

        JsonNode definition = proposal("", "debezium");
        assertThat(notes(discover(""))).doesNotContain("no schema");
        JsonNode row = load(definition).get(0);

        assertThat(Stream.of("date", "datetime6", "numeric")
                        .map(column -> row.path(column).stringValue()))
                .containsExactly("2023-03-23", "2023-03-23T14:30:05.123456Z", "12345.110");
    }
}
