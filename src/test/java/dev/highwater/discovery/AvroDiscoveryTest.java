package dev.highwater.discovery;

import static dev.highwater.testing.AvroFiles.record;
import static dev.highwater.testing.ParquetFiles.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.AvroFiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class AvroDiscoveryTest extends DiscoveringTest {

    private static final String PERSON = record(
            "Person",
            "id",
            "'long'",
            "home",
            "['null', " + record("Home", "city", "'string'") + "]",
            "modified",
            "{'type': 'long', 'logicalType': 'timestamp-millis'}");

    @ParameterizedTest
    @ValueSource(strings = {".avro", ""})
    void filesAreProposedAsAFileSetWithOrWithoutAnExtension(String extension) {
        AvroFiles.write(lake.resolve("t/part-0" + extension), PERSON, row(1, row("York"), 1000));
        AvroFiles.write(lake.resolve("t/part-1" + extension), PERSON, row(2, null, 2000));

        JsonNode definition = onlyTable(discover("t"));

        assertThat(definition.at("/input/format").stringValue()).isEqualTo("avro");
        assertThat(loadAsText(definition))
                .containsExactlyInAnyOrder("1|{\"city\":\"York\"}|1970-01-01T00:00:01Z", "2|null|1970-01-01T00:00:02Z");
    }

    @Test
    void hourlyFoldersAreProposedWithTheirKey() {
        AvroFiles.write(lake.resolve("t/FullData/a.avro"), PERSON, row(1, null, 1000), row(2, null, 1000));
        AvroFiles.write(
                lake.resolve("t/IncrementalData/2024/03/01/08/Deletes/d.avro"), record("Key", "id", "'long'"), row(2));
        AvroFiles.write(lake.resolve("t/IncrementalData/2024/03/01/09/Upserts/u.avro"), PERSON, row(1, null, 2000));

        JsonNode definition = onlyTable(discover("t"));

        assertThat(key(definition)).containsExactly("id");
        assertThat(loadAsText(definition)).containsExactly("1|null|1970-01-01T00:00:02Z");
    }
}
