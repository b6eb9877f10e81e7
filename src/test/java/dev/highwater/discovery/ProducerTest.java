package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The steps of an admin who points at a producer's lake, accepts the proposal, and lets the producer go on. */
abstract class ProducerTest extends DiscoveringTest {

    /** The one table that is proposed, after a check that its producer is named. */
    JsonNode proposal(String path, String producer) {
        JsonNode found = discover(path);
        JsonNode definition = onlyTable(found);
        assertThat(found.path("producers").valueStream())
                .map(each -> each.path("table").stringValue() + " "
                        + each.path("producer").stringValue())
                .containsExactly(definition.path("name").stringValue() + " " + producer);
        return definition;
    }

    /** The rows after one more refresh, which must have nothing to warn of. */
    List<String> follow(JsonNode definition) {
        String name = definition.path("name").stringValue();
        assertThat(warnings(refresh("tables: ['" + name + "']"))).isEmpty();
        return asText(api.all(source + "/tables/" + name + "/rows", 1000));
    }

    /** Defines the table, and gives its rows. */
    List<String> accept(JsonNode definition) {
        api.post(source + "/tables", definition).expect(201);
        return follow(definition);
    }

    /** Writes lines of JSON whose quotes are single. */
    void writeJson(String path, String... records) {
        write(path, Stream.of(records).map(line -> line.replace('\'', '"')).toArray(String[]::new));
    }

    static String input(JsonNode definition, String field) {
        JsonNode value = definition.path("input").path(field);
        return value.isString() ? value.stringValue() : value.toString().replace('"', '\'');
    }
}
