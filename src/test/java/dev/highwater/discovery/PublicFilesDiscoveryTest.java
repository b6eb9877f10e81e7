package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Files that others wrote, through discovery and a refresh. */
@EnabledIfSystemProperty(named = "highwater.publicData", matches = ".+")
class PublicFilesDiscoveryTest extends DiscoveringTest {

    private static Path published(String path) {
        return Path.of(System.getProperty("highwater.publicData"), path);
    }

    private List<Path> copy(String folder) throws IOException {
        try (Stream<Path> listed = Files.list(published(folder))) {
            List<Path> files = listed.sorted().toList();
            for (Path file : files) {
                write("in/" + file.getFileName(), Files.readAllBytes(file));
            }
            return files;
        }
    }

    @Test
    void proposesEachEntityOfMicrosoftsSampleManifest() throws IOException {
        try (Stream<Path> paths = Files.walk(published("cdm"))) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                write("cdm/" + published("cdm").relativize(file), Files.readAllBytes(file));
            }
        }

        JsonNode found = discover("cdm");

        assertThat(found.path("tables")).as("%s", found.path("notes")).hasSize(10);
        JsonNode concept = found.path("tables").path(3);
        assertThat(columns(concept))
                .hasSize(23)
                .startsWith("codeable_concept_id guid", "created_on datetime", "created_by guid");
        assertThat(key(concept)).containsExactly("codeable_concept_id");
    }

    @Test
    void loadsCsvSpectrumByValue() throws IOException {
        List<Path> files = copy("csv-spectrum/csvs");
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            Path answer = published(
                    "csv-spectrum/json/" + file.getFileName().toString().replace(".csv", ".json"));

            assertThat(load(onlyTable(discover("in/" + file.getFileName()))))
                    .as("%s", file.getFileName())
                    .containsExactlyElementsOf(JsonMapper.shared().readTree(answer));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv-spectrum/csvs", "parquet-testing"})
    void loadsEachFileOfAMixedFolderIntoExactlyOneTable(String folder) throws IOException {
        List<String> dataFiles = copy(folder).stream()
                .map(file -> "in/" + file.getFileName())
                .filter(path -> !path.endsWith(".txt"))
                .toList();

        List<String> loaded = new ArrayList<>();
        for (JsonNode definition : discover("in").path("tables")) {
            assertThat(load(definition)).as("%s", definition).isNotEmpty();
            String files = source + "/tables/" + definition.path("name").stringValue() + "/files";
            loaded.addAll(Api.texts(api.get(files).path("items"), "relativePath"));
        }

        assertThat(loaded).containsExactlyInAnyOrderElementsOf(dataFiles);
    }

    @ParameterizedTest
    @ValueSource(strings = {"vendor_snapshot", "vendor_zip", "vendor_zstd"})
    void loadsDailyExportsHoweverTheyArePacked(String vendor) throws IOException {
        copy("producers/" + vendor + "/lake");

        JsonNode definition = onlyTable(discover("in"));

        assertThat(columns(definition)).containsExactly("id integer", "name string", "city string");
        List<String> expected = Files.readAllLines(published("producers/" + vendor + "/expected.csv"));
        assertThat(loadAsText(definition).stream().map(row -> row.replace('|', ',')))
                .containsExactlyInAnyOrderElementsOf(expected.subList(1, expected.size()));
    }

    @Test
    void loadsTheAmbulanceFilesAsOneTable() throws IOException {
        copy("ambulance");

        JsonNode definition = onlyTable(discover("in"));
        api.post(source + "/tables", definition).expect(201);
        refresh();

        assertThat(definition.at("/input/type").stringValue()).isEqualTo("fileset");
        assertThat(Api.texts(definition.path("columns"), "type"))
                .containsExactly(
                        "integer",
                        "integer",
                        "datetime",
                        "decimal",
                        "decimal",
                        "integer",
                        "string",
                        "integer",
                        "integer",
                        "date");
        assertThat(query("select count(*) from " + schema + ".in group by vehicle_number, file_date"))
                .hasSize(8)
                .containsOnly("28799");
    }
}
