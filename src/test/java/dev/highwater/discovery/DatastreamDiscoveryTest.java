package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.AvroFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class DatastreamDiscoveryTest extends ProducerTest {

    private static final String BACKFILL = "shop_people/2024/03/01/07/00/a1_oracle-backfill_0_0.jsonl";

    private static String event(String sortKeys, String type, String key, String code, String name) {
        return ("{'read_method': 'oracle-cdc-logminer', 'sort_keys': %s, 'payload': {'id': 1, 'CODE': '%s', 'NAME': '%s'},"
                        + " 'source_metadata': {'table': 'people', 'change_type': '%s', 'is_deleted': %s, 'primary_keys': %s}}")
                .formatted(sortKeys, code, name, type, type.endsWith("DELETE"), key);
    }

    @Test
    void followsTheStatedKeyInTheOrderOfTheSortKeys() {
        String key = "['CODE']";
        writeJson(
                BACKFILL,
                event("[5, 9, '', 0]", "INSERT", key, "a", "Ada"),
                event("[5, 9, '', 0]", "INSERT", key, "b", "Bob"));
        JsonNode definition = proposal("", "datastream");
        assertThat(accept(definition)).containsExactly("1|a|Ada", "1|b|Bob");

        writeJson(
                "shop_people/2024/03/02/11/59/a1_oracle-cdc-logminer_0_0.jsonl",
                event("[5, 10, '0x2', 10]", "UPDATE", key, "a", "Alan"),
                event("[5, 10, '0x2', 9]", "UPDATE", key, "a", "Al"),
                event("[6, 11, '0x3', 0]", "UPDATE-INSERT", key, "c", "Bob"),
                event("[6, 11, '0x3', 0]", "UPDATE-DELETE", key, "b", "Bob"));

        assertThat(follow(definition)).containsExactly("1|a|Alan", "1|c|Bob");
    }

    @Test
    void readsAvroWhoseSortKeysAreAUnion() {
        String metadata = AvroFiles.record(
                "metadata",
                "is_deleted",
                "['null', 'boolean']",
                "primary_keys",
                "{'type': 'array', 'items': 'string'}");
        String schema = AvroFiles.record(
                "event",
                "read_method",
                "'string'",
                "sort_keys",
                "{'type': 'array', 'items': ['string', 'long']}",
                "source_metadata",
                metadata,
                "payload",
                AvroFiles.record("payload", "n", "'long'", "name", "'string'"));
        List<Object> kept = List.of(false, List.of("n"));
        AvroFiles.write(
                lake.resolve(BACKFILL.replace(".jsonl", ".avro")),
                schema,
                List.of("cdc", List.of(5L, "bin.1", 10L), kept, List.of(1L, "Al")),
                List.of("cdc", List.of(5L, "bin.1", 9L), kept, List.of(1L, "Ada")),
                List.of("cdc", List.of(5L, "bin.1", 4L), List.of(true, List.of("n")), List.of(2L, "Bob")),
                List.of("backfill", List.of(5L, "", 0L), kept, List.of(2L, "Bob")));

        assertThat(accept(proposal("", "datastream"))).containsExactly("1|Al");
    }

    @Test
    void holdsBackATableWhoseSampleLeavesASortKeyNull() {
        writeJson(BACKFILL, event("[5, null]", "INSERT", "['id']", "a", "Ada"));

        onlyDraft(discover("shop_people"), "/sort_keys/1 is null in every sampled event");
    }

    @Test
    void holdsBackATableWithoutAKey() {
        writeJson(BACKFILL, event("[5, 9, '', 0]", "INSERT", "[]", "a", "Ada"));

        onlyDraft(discover("shop_people"), "The events name no key");
    }

    @Test
    void findsATableWithMoreFoldersThanTheSearchWouldList() throws IOException {
        writeJson(BACKFILL, event("[5]", "INSERT", "['id']", "a", "Ada"));
        for (int hour = 0; hour < 4 * 24; hour++) {
            for (int minute = 0; minute < 60; minute++) {
                Files.createDirectories(
                        lake.resolve("shop_people/2024/02/%02d/%02d/%02d".formatted(1 + hour / 24, hour % 24, minute)));
            }
        }

        JsonNode found = discover("");

        assertThat(input(onlyTable(found), "pattern"))
                .isEqualTo("shop_people/{at:yyyy}/{at:MM}/{at:dd}/{at:HH}/{at:mm}/{*}.jsonl");
        assertThat(notes(found)).doesNotContain("Only part of the lake");
    }
}
