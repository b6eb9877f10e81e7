package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Files with odd names, without headers, and with fields that the table does not want. */
class ExportedFilesTest extends ServiceTest {
    private static final String HOUR = "2024/03/01/07";
    private static final String CHANGES = "t/IncrementalData/" + HOUR;
    private static final String OP = "{name: 'op', type: 'integer', stored: false}";

    private static String hourly(String fields) {
        return "input: {type: 'hourly', root: 't', format: 'csv', %s}".formatted(fields);
    }

    @Test
    void furtherExtensionsLetFilesInWithoutAFullRefresh() {
        full("a.csv", "1,a,");
        upserts(HOUR, "u.TXT", "2,b,2024-03-01");
        upserts(HOUR, "0000_part_00", "3,c,2024-03-01");
        define("");
        assertThat(refresh().at("/warnings/0/message").stringValue()).contains("input.extensions");
        assertThat(rows()).containsExactly("1=a");

        api.put(table, definition(hourly("extensions: ['.csv', 'csv.gz', '*.tsv', '.tsv.gz', 'txt']")))
                .expect(200);
        provenRefresh("");
        assertThat(rows()).containsExactly("1=a", "2=b");

        api.put(table, definition(hourly("extensions: ['*']"))).expect(200);
        assertThat(warnings(provenRefresh(""))).isEmpty();
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");

        assertThat(api.put(table, definition("")).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("input");
    }

    @Test
    void eachFolderHasItsOwnHeaderSetting() {
        write("t/FullData/a.csv", "1,a,", "2,b,");
        write(CHANGES + "/Upserts/u.csv", "ts,id,v", "2024-03-01,1,new");
        write(CHANGES + "/Deletes/d.csv", "2");
        define(hourly("upsertsHeader: true") + ", csv: {header: false}");
        refresh();
        assertThat(rows()).containsExactly("1=new");

        String same = hourly("fullHeader: false, upsertsHeader: true, deletesHeader: false");
        api.put(table, definition(same)).expect(200);
        assertThat(verification()).containsOnly(0);
        assertThat(api.put(table, definition(hourly("deletesHeader: false"))).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("input");
        String moved =
                "columns: [{name: 'v', type: 'string'}, {name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime'}]";
        assertThat(api.put(table, definition(same + ", " + moved)).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns");
    }

    @Test
    void aColumnThatIsNotStoredOnlyTakesUpItsField() {
        write("t/FullData/a.csv", "no number,1,a,", ",2,b,");
        String fields = "csv: {header: false}, columns: [%s, %s]".formatted(OP, COLUMNS);
        define(fields);
        refresh();
        write(CHANGES + "/Upserts/u.csv", "U,3,c,2024-03-01");
        write(CHANGES + "/Deletes/d.csv", "D,2,b,2024-03-01");

        provenRefresh("");

        assertThat(rows()).containsExactly("1=a", "3=c");
        assertThat(query("select attname from pg_attribute where attrelid = '$t'::regclass"))
                .contains("id")
                .doesNotContain("op");
        assertThat(api.post(source + "/preview", definition(fields))
                        .expect(200)
                        .at("/rows/0")
                        .propertyNames())
                .containsExactly("id", "v", "ts");
        api.put(table, definition(fields.replace("'op'", "'operation'"))).expect(200);
        assertThat(api.put(table, definition("csv: {header: false}")).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns");
    }

    @Test
    void aFilterSeesItAndNoPolicyCallsItNew() {
        write("t/FullData/a.csv", "id,op,v,ts,extra", "1,0,a,,x", "2,1,b,,y");
        String fields = "onNewColumn: 'add', filter: [{column: 'op', op: 'eq', value: 0}], columns: [%s, %s]"
                .formatted(OP, COLUMNS);
        define(fields);
        refresh();
        write(CHANGES + "/Upserts/u.csv", "id,op,v,ts", "1,1,a,2024-03-01", "2,0,back,2024-03-01");

        provenRefresh("");

        assertThat(api.all(table + "/rows", 10)).singleElement().satisfies(row -> {
            assertThat(row.propertyNames()).containsExactly("id", "v", "ts", "extra");
            assertThat(row.path("v").stringValue()).isEqualTo("back");
        });
        assertThat(api.put(table, definition(fields.replace("stored: false", "stored: true")))
                        .problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns[0].stored");
    }

    @Test
    void aFileWithAHeaderMayLackAColumnThatNothingNeeds() {
        write("t/FullData/a.csv", "I,1,a,");
        upserts(HOUR, "u.csv", "2,b,2024-03-01");
        define(hourly("fullHeader: false") + ", columns: [%s, %s]".formatted(OP, COLUMNS));

        refresh();

        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @Test
    void aColumnCanStopBeingStoredAndStartAgain() {
        full("a.csv", "1,a,");
        define("");
        refresh();

        edit("columns: [%s]".formatted(COLUMNS.replace("'string'", "'string', stored: false")));
        assertThat(api.all(table + "/rows", 10).get(0).propertyNames()).containsExactly("id", "ts");

        edit("name: 't'");
        assertThat(rows()).containsExactly("1=a");
    }

    @ParameterizedTest
    @ValueSource(strings = {"name: 't'", "clusterBy: ['v']"})
    void deletesThatMatchNoKeyAreWarnedOf(String layout) {
        full("a.csv", "1,2,", "3,4,", "5,6,", "7,8,", "9,0,");
        write(CHANGES + "/Deletes/d.csv", "1,2");
        String fields = layout + ", " + hourly("deletesHeader: false")
                + ", columns: [%s], primaryKey: ".formatted(COLUMNS.replace("string", "integer"));
        define(fields + "['v', 'id']");
        assertThat(refresh().at("/warnings/0/relativePath").stringValue()).isEqualTo(CHANGES + "/Deletes/d.csv");
        write(CHANGES + "/Deletes/e.csv", "3,4");
        assertThat(warnings(refresh("dryRun: true"))).containsExactly("DELETES_UNMATCHED");
        assertThat(warnings(refresh())).containsExactly("DELETES_UNMATCHED");
        assertThat(warnings(refresh("mode: 'full', tables: ['t']"))).containsExactly("DELETES_UNMATCHED");

        assertThat(warnings(edit(fields + "['id', 'v']"))).isEmpty();
        assertThat(rows()).containsExactly("5=6", "7=8", "9=0");
    }

    @Test
    void oneKnownKeyAnywhereInAFileIsAMatch() {
        full("a.csv", "1,a,", "2,b,", "3,c,");
        deletes(HOUR, "first.csv", "1,");
        define("");
        assertThat(warnings(refresh())).isEmpty();

        deletes(HOUR, "again.csv", "1,");
        deletes(HOUR, "empty.csv");
        deletes(
                HOUR,
                "late.csv",
                IntStream.rangeClosed(-30, 2)
                        .filter(id -> id != 1)
                        .mapToObj(id -> id + ",")
                        .toArray(String[]::new));
        upserts(HOUR, "u.csv", "9,brief,2024-03-01");
        deletes(HOUR, "brief.csv", "9,");

        assertThat(warnings(refresh())).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            input: {type: 'hourly', root: 't', format: 'csv', extensions: []}              | input.extensions
            input: {type: 'hourly', root: 't', format: 'csv', extensions: ['.csv', 'a*b']} | input.extensions[1]
            input: {type: 'hourly', root: 't', format: 'parquet', fullHeader: false}       | input.fullHeader
            input: {type: 'fileset', pattern: '{*}', format: 'csv', extensions: ['*']}     | input.extensions
            csv: {backslashEscapes: true, escape: '^'}                                     | csv.escape
            columns: [{name: 'id', type: 'integer', binaryEncoding: 'hex'}, {name: 'ts', type: 'datetime'}] | columns[0].binaryEncoding
            columns: [{name: 'id', type: 'integer', stored: false}, {name: 'ts', type: 'datetime'}]         | primaryKey
            columns: [{name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime', stored: false}]         | lastUpdated
            """)
    void aSettingThatCannotApplyIsRefusedAtItsField(String fields, String field) {
        assertThat(api.put(table, definition(fields)).problem(400, "INVALID_REQUEST"))
                .containsExactly(field);
    }

    private JsonNode edit(String fields) {
        return result(
                api.put(table, definition(fields + ", fullRefresh: {}"))
                        .json()
                        .path("refreshId")
                        .stringValue(),
                "SUCCEEDED");
    }
}
