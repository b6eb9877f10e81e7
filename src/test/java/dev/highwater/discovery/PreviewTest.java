package dev.highwater.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PreviewTest extends DiscoveringTest {

    private JsonNode preview(String fields) {
        return api.post(source + "/preview", definition(fields)).expect(200);
    }

    @Test
    void spellsEveryTypeAsStoredRowsAreSpelled() {
        write(
                "all.csv",
                "s,i,d,p,f,b,day,at,g,j,x",
                "a,+5,1.50,2.5,NaN,yes,1 May 2024,2024-05-01 10:00:00.1234567,{A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11},[1],\\x00ff",
                "\"\",,1e3,,0.1,,,,,,");
        JsonNode definition = Api.json("""
                {name: 'all', input: {type: 'fileset', pattern: 'all.csv', format: 'csv'}, timeZone: 'Europe/Berlin',
                 columns: [{name: 's', type: 'string', transforms: ['upper']}, {name: 'i', type: 'integer', default: 7},
                   {name: 'd', type: 'decimal'}, {name: 'p', type: 'decimal', precision: 5, scale: 2},
                   {name: 'f', type: 'double'}, {name: 'b', type: 'boolean'}, {name: 'day', type: 'date'},
                   {name: 'at', type: 'datetime'}, {name: 'g', type: 'guid'}, {name: 'j', type: 'json'},
                   {name: 'x', type: 'binary'}, {name: 'file', type: 'string', fromPath: 'relativePath'}]}""");

        JsonNode preview = api.post(source + "/preview", definition).expect(200);

        assertThat(api.get(source + "/tables").path("items")).isEmpty();
        assertThat(preview.path("complete").booleanValue()).isTrue();
        assertThat(preview.path("rows")).hasSize(2).containsExactlyElementsOf(load(definition));
    }

    @Test
    void showsBadRowsAndWarningsBesideTheRowsThatPassTheFilter() {
        write("t/FullData/a.csv", "id,v,ts,extra", "1,a,,", "x,b,,", "3,skip,,");
        write("t/FullData/readme.md", "text");
        upserts("2024/03/10/07", "u.csv", "4,d,2024-03-10");
        deletes("2024/03/10/07", "d.csv", "1,2024-03-10");
        upserts("2024/03/10/08", "open.csv", "5,e,2024-03-10");

        JsonNode preview = preview("filter: [{column: 'v', op: 'ne', value: 'skip'}]");

        assertThat(Api.texts(preview.path("rows"), "id")).containsExactly("1", "4");
        assertThat(preview.path("badRows"))
                .containsExactly(Api.json("{relativePath: 't/FullData/a.csv', line: 3, column: 'id',"
                        + " reason: \"'x' is not an integer\", raw: 'x,b,,'}"));
        assertThat(warnings(preview)).containsExactly("FILE_IGNORED", "UNDECLARED_COLUMN");
    }

    @Test
    void treatsNewColumnsAsTheTableWould() {
        write("t/FullData/a.csv", "id,v,ts,New One", "1,a,,n");

        assertThat(Api.texts(preview("onNewColumn: 'add'").path("rows"), "new_one"))
                .containsExactly("n");
        api.post(source + "/preview", definition("onNewColumn: 'fail'")).problem(422, "UNDECLARED_COLUMN");
    }

    @Test
    void stopsAtItsBoundsOfRowsAndBytes() {
        full("a.csv", IntStream.range(0, 101).mapToObj(id -> id + ",v,").toArray(String[]::new));
        JsonNode many = preview("");
        full(
                "a.csv",
                IntStream.range(0, 3)
                        .mapToObj(id -> id + "," + "v".repeat(3 << 20) + ",")
                        .toArray(String[]::new));
        JsonNode large = preview("");

        assertThat(List.of(many, large))
                .extracting(each -> each.path("rows").size())
                .containsExactly(100, 2);
        assertThat(List.of(many, large)).noneMatch(each -> each.path("complete").booleanValue());
    }

    @Test
    void warnsOfADeletesFileThatMatchesNoKeyEvenBeyondTheRowsShown() {
        full("a.csv", IntStream.range(0, 150).mapToObj(id -> id + ",v,").toArray(String[]::new));
        deletes("2024/03/10/07", "hit.csv", "149,", "900,");
        deletes("2024/03/10/07", "miss.csv", "901,");

        JsonNode preview = preview("");

        assertThat(warnings(preview)).containsExactly("DELETES_UNMATCHED");
        assertThat(preview.at("/warnings/0/relativePath").stringValue()).endsWith("miss.csv");
    }

    @Test
    void warnsOnPartOfTheRowsOnlyOfKeysInAnotherOrder() {
        IntStream.rangeClosed(0, 100)
                .forEach(file -> write("t/FullData/%03d.csv".formatted(file), file + ",1000,2024-01-01"));
        write("t/IncrementalData/2024/03/10/07/Deletes/swapped.csv", "1000,5");
        write("t/IncrementalData/2024/03/10/07/Deletes/unseen.csv", "100,1000");

        JsonNode preview = preview("csv: {header: false}, primaryKey: ['id', 'v']");

        assertThat(warnings(preview)).containsExactly("DELETES_UNMATCHED");
        assertThat(preview.at("/warnings/0/message").stringValue()).contains("swapped.csv", "another order");
    }

    @Test
    void listsEveryWrongField() {
        assertThat(api.post(source + "/preview", definition("name: 'T', primaryKey: ['nope'], colour: 1"))
                        .problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder("name", "primaryKey", "colour");
    }

    @Test
    void answersAFaultOfAFileWithItsPlace() {
        full("a.csv", "1,a,", "2,\"open,");

        JsonNode problem = api.post(source + "/preview", definition("")).expect(422);

        assertThat(Stream.of("code", "relativePath", "line")
                        .map(field -> problem.path(field).asString()))
                .containsExactly("BAD_FILE", "t/FullData/a.csv", "3");
    }
}
