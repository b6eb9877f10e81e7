package dev.highwater.discovery;

import static dev.highwater.testing.Packed.pack;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.compression.Compression;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class JsonDiscoveryTest extends DiscoveringTest {

    private void writeJson(String path, String text) {
        write(path, text.replace('\'', '"'));
    }

    @Test
    void typesFollowTheValuesAsTheyAreWritten() {
        writeJson("in/a.jsonl", """
                {'id': 1, 'price': 2, 'code': '12', 'at': '2024-05-01T10:00:00Z', 'ok': true, 'tags': ['a'], 'created_at': 1714557600000}
                {'id': 2, 'price': 2.50, 'code': '34', 'at': null, 'tags': 'b', 'amount': 'MDk=', 'none': null}""");

        JsonNode found = discover("");

        assertThat(columns(onlyTable(found)))
                .containsExactly(
                        "id integer",
                        "price decimal",
                        "code string",
                        "at datetime",
                        "ok boolean",
                        "tags json",
                        "created_at integer",
                        "amount string",
                        "none string");
        assertThat(notes(found)).contains("epochMillis").doesNotContain("csv.");
        assertThat(loadAsText(onlyTable(found)))
                .containsExactly(
                        "1|2|12|2024-05-01T10:00:00Z|true|[\"a\"]|1714557600000|null|null",
                        "2|2.50|34|null|null|b|null|MDk=|null");
    }

    @Test
    void aSchemaGivesTheTypes() {
        writeJson("in/a.json", """
                {'schema': {'type': 'struct', 'fields': [{'field': 'n', 'type': 'int32'},
                  {'field': 'day', 'type': 'int32', 'name': 'io.debezium.time.Date'}]}, 'payload': {'n': null, 'day': 1}}""");

        JsonNode table = onlyTable(discover(""));

        assertThat(columns(table)).containsExactly("n integer", "day date");
        assertThat(loadAsText(table)).containsExactly("null|1970-01-02");
    }

    @Test
    void filesWithoutATypeInTheirNamesAreKnownByTheirContent() throws IOException {
        write("plain/events-1", "{\"id\":1}{\"id\":2}".getBytes(UTF_8));
        write("packed/events-1.gz", pack(Compression.GZIP, "{\"id\":1,\"v\":2}{\"id\":2,\"v\":3}".getBytes(UTF_8)));

        assertThat(discover("").path("tables"))
                .hasSize(2)
                .allSatisfy(table ->
                        assertThat(table.at("/input/format").stringValue()).isEqualTo("json"))
                .allSatisfy(table -> assertThat(load(table)).hasSize(2));
    }

    @Test
    void settingsAndMetadataAreNoTablesButFilesOfOneRecordEachAre() {
        writeJson("app/config.json", "{'debug': true, 'level': 3}");
        writeJson("app/2023/table.metadata.json", "{'a': 1}");
        writeJson("app/2024/table.metadata.json", "{'a': 1}");
        writeJson("orders/order_1.json", "{\n'id': 1\n}");
        writeJson("orders/order_2.json", "{\n'id': 2\n}");

        JsonNode found = discover("");

        assertThat(loadAsText(onlyTable(found))).hasSize(2);
        assertThat(notes(found)).contains("app/config.json holds one object", "table.metadata.json");
        assertThat(columns(onlyTable(discover("app/config.json")))).containsExactly("debug boolean", "level integer");
    }

    @Test
    void hourlyFoldersMayHoldJsonAndCountTheirTimes() {
        writeJson("t/FullData/a.json", """
                [{'id': 1, 'v': 'a', 'updated_at': 1709200000000}, {'id': 2, 'v': 'a', 'updated_at': 1709200001000},
                 {'id': 3, 'v': 'a', 'updated_at': 1709200001000}]""");
        writeJson(
                "t/IncrementalData/2024/03/01/09/Upserts/u.jsonl", "{'id': 1, 'v': 'b', 'updated_at': 1709284000000}");
        writeJson("t/IncrementalData/2024/03/01/09/Deletes/d.ndjson", "{'id': 2}");

        JsonNode table = onlyTable(discover("t"));

        assertThat(loadAsText(table)).containsExactly("1|b|2024-03-01T09:06:40Z", "3|a|2024-02-29T09:46:41Z");
    }
}
