package dev.highwater.discovery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The steps of an admin who accepts what is proposed. */
abstract class DiscoveringTest extends ServiceTest {

    JsonNode discover(String path) {
        return api.post(source + "/discover", JsonMapper.shared().writeValueAsString(Map.of("path", path)))
                .expect(200);
    }

    static JsonNode onlyTable(JsonNode discovery) {
        assertThat(discovery.path("tables")).as("%s", discovery).hasSize(1);
        return discovery.path("tables").path(0);
    }

    /** The definition that is held back, after a check that its note says all this. */
    static JsonNode onlyDraft(JsonNode discovery, String... decisions) {
        assertThat(discovery.path("tables")).as("%s", discovery).isEmpty();
        List<JsonNode> notes = discovery
                .path("notes")
                .valueStream()
                .filter(note -> note.has("draft"))
                .toList();
        assertThat(notes).as("%s", discovery).hasSize(1);
        assertThat(notes.get(0).path("message").stringValue()).contains(decisions);
        return notes.get(0).path("draft");
    }

    static List<String> key(JsonNode definition) {
        return definition
                .path("primaryKey")
                .valueStream()
                .map(JsonNode::stringValue)
                .toList();
    }

    /** Writes a file in whose text {@code ~} ends a line, unless there is none. */
    void writeText(String path, @Nullable String text) {
        if (text != null) {
            write(path, text.split("~", -1));
        }
    }

    /** Discovers the hourly table {@code t} with these three files. Its deletes come an hour before its upserts. */
    JsonNode discoverHourly(String full, @Nullable String upserts, @Nullable String deletes) {
        writeText("t/FullData/a.csv", full);
        writeText("t/IncrementalData/2024/03/01/09/Upserts/u.csv", upserts);
        writeText("t/IncrementalData/2024/03/01/08/Deletes/d.csv", deletes);
        return discover("t");
    }

    /** Posts the definition as it is, refreshes it, and gives its rows. */
    List<JsonNode> load(JsonNode definition) {
        api.post(source + "/tables", definition).expect(201);
        String name = definition.path("name").stringValue();
        refresh("tables: ['" + name + "']");
        return api.all(source + "/tables/" + name + "/rows", 1000);
    }

    /** The same, with each row as its values between bars. */
    List<String> loadAsText(JsonNode definition) {
        return asText(load(definition));
    }

    static List<String> asText(List<JsonNode> rows) {
        return rows.stream()
                .map(row -> row.valueStream()
                        .map(value ->
                                value.isNull() ? "null" : value.isString() ? value.stringValue() : value.toString())
                        .collect(joining("|")))
                .toList();
    }

    static List<String> columns(JsonNode definition) {
        return definition
                .path("columns")
                .valueStream()
                .map(column -> column.path("name").stringValue() + " "
                        + column.path("type").stringValue()
                        + (column.path("optional").asBoolean(false) ? "?" : ""))
                .toList();
    }

    static String notes(JsonNode discovery) {
        return discovery
                .path("notes")
                .valueStream()
                .map(note -> note.path("column").asString("") + ": "
                        + note.path("message").stringValue())
                .collect(joining("\n"));
    }
}
