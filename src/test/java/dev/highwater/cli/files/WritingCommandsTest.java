package dev.highwater.cli.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.cli.CommandTest;
import dev.highwater.cli.Ran;
import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

class WritingCommandsTest extends CommandTest {

    private static final String SECRET = "a-secret-of-sixteen-bytes";

    @Test
    void applyingAnExportChangesNothingAndKeepsItsSecrets() {
        api.put(
                        source,
                        sourceDefinition(
                                "webhooks: [{url: 'http://127.0.0.1:%d/hook?a=$$', secret: '%s', events: ['source.stale']}]"
                                        .formatted(api.port(), SECRET)))
                .expect(200);
        api.post(source + "/tables", """
                {"name": "no", "input": {"type": "fileset", "pattern": "in/${*}.csv", "format": "csv"},
                 "csv": {"delimiter": "\\t", "nullValues": ["null", "~", "010", "${HOME}"]},
                 "columns": [{"name": "on", "type": "decimal", "default": 1.10, "optional": true},
                             {"name": "doc", "type": "json", "default": {"<<": [1e3, null]}, "optional": true}],
                 "filter": [{"column": "on", "op": "in", "value": [1e3, "1e3", 0.00000001]}], "maxBadPercent": 1e1}""").expect(201);

        Ran export = highwater("export", schema).expect(0);

        assertThat(export.err()).isEmpty();
        assertThat(export.out())
                .doesNotContain(SECRET)
                .contains("# secret: ${%s_WEBHOOK_1_SECRET}".formatted(schema.toUpperCase(Locale.ROOT)));
        assertThat(FileSchemaTest.errorsOf(export.out())).isEmpty();
        assertThat(read(export.out()).get(0).tables().toString())
                .isEqualTo("[" + api.call("GET", source + "/tables/no", null).body() + "]");
        assertThat(apply(export.out()).findValuesAsString("action")).containsExactly("none", "none");
    }

    @Test
    void exportsEveryPageOfEverySourceThatTheTokenSees() {
        String other = schema + "_other";
        api.put("/sources/" + other, sourceDefinition("")).expect(201);
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        request.putArray("tables")
                .addAll(IntStream.range(0, 101)
                        .<JsonNode>mapToObj(i -> definition("name: 't%d'".formatted(i)))
                        .toList());
        api.post(source + "/apply", request).expect(200);
        environment.put(
                "HIGHWATER_TOKEN",
                api.withToken("name: '%1$s', scopes: ['admin'], sources: ['%1$s', '%2$s']".formatted(schema, other))
                        .token());

        List<SourceFiles> sources = read(highwater("export").expect(0).out());

        assertThat(sources).extracting(SourceFiles::name).containsExactly(schema, other);
        assertThat(sources).allMatch(files -> files.source().isPresent());
        assertThat(sources).extracting(files -> files.tables().size()).containsExactly(101, 0);
    }

    @Test
    void anExportTellsOfAnEditThatItLacks() throws Exception {
        full("a.csv", "1,2,2024-01-01T00:00:00Z");
        define("");
        refresh();
        String refreshId;
        try (OpenTransaction ignored = hold("select from $t")) {
            refreshId = api.put(
                            table,
                            definition(
                                    "columns: [%s], fullRefresh: {}".formatted(COLUMNS.replace("'string'", "'json'"))))
                    .json()
                    .path("refreshId")
                    .asString();

            Ran export = highwater("export", schema).expect(0);

            assertThat(export.out()).contains("{name: v, type: string}");
            assertThat(export.err()).contains("An edit of " + schema + ".t waits for its full refresh");
        }
        awaitEnd(refreshId);
    }

    @Test
    void discoversWhatTheSourceLacksWithDraftsCommentedOut() {
        full("a.csv", "1,a,2024-01-01T00:00:00Z");
        define("input: {type: 'hourly', root: './t/', format: 'csv', extensions: ['csv']}");
        write("prices/all.csv", "sku,Price in ${USD}", "a,1.5");
        write("visits/FullData/a.csv", "id,modified", "1,01/02/2024 10:00", "2,03/04/2024 10:00");

        Ran found = highwater("discover", schema).expect(0);

        assertThat(found.err()).startsWith("Proposed 1 table and 1 draft.").contains("Left out 1 table");
        assertThat(found.out())
                .contains(
                        "# Left out: the files that the table t already loads", "  # To decide: The dates of modified");
        SourceFiles files = read(found.out()).get(0);
        assertThat(files.source()).isEmpty();
        assertThat(files.tables())
                .singleElement()
                .satisfies(prices ->
                        assertThat(prices.findValuesAsString("sourceName")).containsExactly("Price in ${USD}"));
        String settled = found.out().replace("\n# ", "\n");
        assertThat(FileSchemaTest.errorsOf(settled)).isEmpty();
        assertThat(Api.texts(apply(settled).get("tables"), "name")).contains("visits");
        assertThat(highwater("discover", schema, "visits").expect(0).err())
                .isEqualToIgnoringNewLines("Proposed 0 tables and 0 drafts. Left out 1 table that the source has.");
    }

    @Test
    void discoverySaysWhyItProposesNothing() {
        Ran found = highwater("discover", schema).expect(0);

        assertThat(found.out()).contains("  # There are no ");
        assertThat(read(found.out()).get(0).tables()).isEmpty();
    }

    @Test
    void aRefusalLeavesTheOutputEmpty() {
        for (Ran refused : List.of(
                highwater("export", "absent"),
                highwater("discover", "absent"),
                highwater("discover", schema, "absent"))) {
            assertThat(refused.expect(1).out()).isEmpty();
            assertThat(refused.err()).contains("NOT_FOUND");
        }
    }

    private List<SourceFiles> read(String yaml) {
        return DefinitionFiles.read(FilesTest.shell(environment, folder, yaml), List.of("-"));
    }

    private JsonNode apply(String yaml) {
        SourceFiles files = read(yaml).get(0);
        ObjectNode request = JsonNodeFactory.instance.objectNode();
        files.source().ifPresent(definition -> request.set("source", definition));
        request.putArray("tables").addAll(files.tables());
        return api.post(source + "/apply", request.toString()).expect(200);
    }
}
