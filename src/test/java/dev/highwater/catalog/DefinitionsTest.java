package dev.highwater.catalog;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class DefinitionsTest extends ServiceTest {

    @Test
    void aDefinitionIsReturnedAsItWasSentAndSendingItAgainDoesNothing() {
        JsonNode sent = definition(
                "maxBadPercent: 5, filter: [{column: 'id', op: 'gt', value: 1.0}], csv: {header: true}, timeZone: 'UTC'");
        Api.Answer created = api.post(source + "/tables", sent);

        assertThat(created.expect(201)).isEqualTo(sent);
        assertThat(created.header("Location")).isEqualTo("/api/v1" + table);
        assertThat(api.call("GET", table, null).body()).contains("\"value\":1.0}");
        assertThat(api.put(table, api.get(table)).header("ETag")).isEqualTo(created.header("ETag"));
        assertThat(api.get(source)).isEqualTo(sourceDefinition("name: '" + schema + "'"));
        api.post(source + "/tables", sent).problem(409, "ALREADY_EXISTS");
        api.post("/sources", api.get(source)).problem(409, "ALREADY_EXISTS");
    }

    @Test
    void anEditOfAVersionThatIsNoLongerCurrentIsRefused() {
        String first = api.put(table, definition("")).header("ETag");
        api.call("PUT", table, definition("onBadRow: 'quarantine'"), "If-Match", first)
                .expect(200);

        api.call("PUT", table, definition(""), "If-Match", first).problem(412, "PRECONDITION_FAILED");
        api.call("DELETE", table, null, "If-Match", first).problem(412, "PRECONDITION_FAILED");
        api.call("PUT", source, sourceDefinition(""), "If-Match", first).problem(412, "PRECONDITION_FAILED");
    }

    @Test
    void everyWrongFieldOfATableIsListed() {
        String wrong = """
                {name: 'Big', colour: 'red', input: {type: 'hourly', root: '../up', pattern: 'x'}, csv: {delimiter: '::', encoding: 'klingon'},
                 columns: [{name: 'xmin', type: 'integer'}, {name: 'a', type: 'text'}, {name: 'a', type: 'decimal', scale: 2},
                           {name: '_hw_x', type: 'integer', default: 'one'}, {name: '%s', type: 'json', fromPath: 'nope'}],
                 primaryKey: ['missing'], lastUpdated: 'xmin', timeZone: 'Mars', maxBadPercent: 101,
                 filter: [{column: 'xmin', op: 'in', value: 3}], partitionBy: {column: 'xmin'}, distributeBy: {column: 'xmin', buckets: 0}}""";

        assertThat(api.post(source + "/tables", wrong.formatted("é".repeat(32))).problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder(
                        "name",
                        "colour",
                        "input.root",
                        "input.pattern",
                        "input.format",
                        "csv.delimiter",
                        "csv.encoding",
                        "columns[0].name",
                        "columns[1].type",
                        "columns[2].name",
                        "columns[2].precision",
                        "columns[3].name",
                        "columns[3].default",
                        "columns[4].name",
                        "columns[4].fromPath",
                        "primaryKey",
                        "lastUpdated",
                        "timeZone",
                        "maxBadPercent",
                        "filter[0].value",
                        "partitionBy.column",
                        "partitionBy.grain",
                        "distributeBy.column",
                        "distributeBy.buckets");
        assertThat(api.post(source + "/tables", "{}").problem(400, "INVALID_REQUEST"))
                .containsExactly("name", "input", "columns");
        assertThat(api.put(source + "/tables/other", definition("")).problem(400, "INVALID_REQUEST"))
                .containsExactly("name");
    }

    @Test
    void everyWrongFieldOfASourceIsListed() {
        String wrong = """
                {name: 'pg_catalog', storage: {type: 'tape', path: '/'},
                 schedule: {cron: '0 0 30 2 *', timeZone: 'Mars', lookback: '48h'}, partitionedCompute: {maxParallelism: 0}}""";

        assertThat(api.post("/sources", wrong).problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder(
                        "name",
                        "storage.type",
                        "storage.path",
                        "schedule.cron",
                        "schedule.timeZone",
                        "schedule.lookback",
                        "partitionedCompute.maxParallelism");
    }

    @Test
    void aFolderOutsideTheAllowedRootsIsRefusedHoweverItIsSpelled(@TempDir Path outside) throws IOException {
        Path link = Files.createSymbolicLink(lake.resolve("link"), outside);
        for (Path path : List.of(
                outside,
                lake.resolve("../.."),
                link,
                link.resolve("new"),
                link.resolve(".."),
                lake.resolve("new/../link"),
                Path.of(lake.getParent() + "x"))) {
            JsonNode definition = sourceDefinition("");
            definition.withObject("storage").put("path", path.toString());

            assertThat(api.put(source, definition).problem(400, "INVALID_REQUEST"))
                    .as("%s", path)
                    .containsExactly("storage.path");
        }
    }

    @Test
    void tooManyColumnsAreOverTheLimit() {
        String columns = IntStream.range(0, 1498)
                .mapToObj(i -> "{name: 'c" + i + "', type: 'boolean'}")
                .collect(joining(", "));

        api.post(source + "/tables", definition("columns: [" + COLUMNS + ", " + columns + "]"))
                .problem(400, "LIMIT_EXCEEDED");
    }

    @Test
    void deletingKeepsTheRowsUnlessAskedAndNeverDropsAView() {
        full("a.csv", "1,a,");
        define("");
        refresh();
        api.delete(source).problem(409, "SOURCE_NOT_EMPTY");
        sql("create view $t_view as select id from $t");
        api.delete(table + "?dropData=true").problem(409, "DEPENDENT_OBJECTS");

        api.delete(table).expect(204);
        api.call("GET", table, null).problem(404, "NOT_FOUND");
        api.delete(source).expect(204);

        assertThat(query("select id from $t_view")).containsExactly("1");
    }
}
