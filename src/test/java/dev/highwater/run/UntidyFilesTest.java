package dev.highwater.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** What a table does about bad rows, rows that its filter keeps out, and columns that come and go. */
class UntidyFilesTest extends ServiceTest {

    private static final String HOUR = "2024/03/01/07";
    private static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 50";

    @Test
    void badRowsAreKeptUntilTheirFileIsMended() {
        full("a.csv", "1,a,", "x,b,");
        upserts(HOUR, "u.csv", "2,b,2024-03-01", "3,c,", "4,d,2024-03-01,extra", "5,e,2024-03-01");
        define(QUARANTINE);

        assertThat(refresh().path("badRowCount").intValue()).isEqualTo(3);

        assertThat(rows()).containsExactly("1=a", "2=b", "5=e");
        List<JsonNode> bad = api.all(table + "/bad-rows", 1);
        assertThat(bad)
                .extracting(row ->
                        row.path("line").intValue() + " " + row.path("raw").stringValue())
                .containsExactly("3 x,b,", "3 3,c,", "4 4,d,2024-03-01,extra");
        assertThat(bad.get(0).path("column").stringValue()).isEqualTo("id");
        assertThat(bad.get(0).path("relativePath").stringValue()).isEqualTo("t/FullData/a.csv");

        full("a.csv", "1,a,", "6,f,");
        upserts(HOUR, "u.csv", "2,b,2024-03-01", "3,c,2024-03-01", "5,e,2024-03-01");
        refresh();
        assertThat(api.all(table + "/bad-rows", 10)).hasSize(1);
        refresh("mode: 'full', tables: ['t']");
        assertThat(api.all(table + "/bad-rows", 10)).isEmpty();
    }

    @Test
    void aFileFailsForTooManyBadRowsABadDeleteOrAnOpenQuote() {
        full("a.csv", "1,a,");
        define(QUARANTINE);
        refresh();

        upserts(HOUR, "u.csv", "2,b,2024-03-01", "3,c,", "4,d,");
        assertThat(failure("BAD_ROW", "").path("message").stringValue())
                .contains("line 3", "2 of the file's 3 rows", "maxBadPercent");
        upserts(HOUR, "u.csv", "2,b,2024-03-01", "3,\"c,2024-03-01", "4,d,2024-03-01");
        assertThat(failure("BAD_FILE", "").path("line").intValue()).isEqualTo(3);
        upserts(HOUR, "u.csv");
        deletes(HOUR, "d.csv", "1,", "2,", "x,");
        failure("BAD_ROW", "");

        assertThat(rows()).containsExactly("1=a");
        assertThat(api.all(table + "/bad-rows", 10)).isEmpty();
    }

    @Test
    void aFullRefreshDoesNotDeleteARowBecauseItsLineWentBad() {
        full("a.csv", "1,a,", "2,b,");
        define(QUARANTINE);
        refresh();
        full("a.csv", "1,a,", "2,b,soon");

        failure("INCOMPLETE_SOURCE", "mode: 'full', tables: ['t']");
    }

    @Test
    void moreBadRowsThanALaneHoldsAreAllKept() {
        full(
                "a.csv",
                IntStream.range(0, 3000)
                        .mapToObj(i -> i + "," + "x".repeat(2000) + (i % 2 == 0 ? "," : ",soon"))
                        .toArray(String[]::new));
        define(QUARANTINE);

        assertThat(effect(refresh())).containsExactly(1500, 0, 0);
        assertThat(api.all(table + "/bad-rows", 1000)).hasSize(1500);
    }

    @Test
    void aRowThatIsTooWideForPostgresqlIsNamed() {
        List<String> names = IntStream.range(0, 1100).mapToObj(i -> "c" + i).toList();
        write(
                "t/FullData/a.csv",
                "id,v,ts," + String.join(",", names),
                "1,," + ",".repeat(1100),
                "2,," + ",7".repeat(1100));
        define("columns: [" + COLUMNS
                + names.stream()
                        .map(name -> ", {name: '" + name + "', type: 'integer'}")
                        .collect(joining()) + "]");

        assertThat(failure("LIMIT_EXCEEDED", "").path("line").intValue()).isEqualTo(3);
    }

    @Test
    void aWinnerThatTheFilterKeepsOutIsRemembered() {
        full("a.csv", "1,in,2024-01-01", "2,out,2024-02-01");
        define("filter: [{column: 'v', op: 'in', value: ['in', 'also']}]");
        refresh();

        upserts(HOUR, "u.csv", "1,out,2024-03-01", "2,in,2024-01-01");
        assertThat(effect(refresh())).containsExactly(0, 0, 1);

        upserts(HOUR, "v.csv", "1,also,2024-02-01", "2,also,2024-03-01");
        refresh();
        assertThat(rows()).containsExactly("2=also");
    }

    @Test
    void columnSettingsApplyToEveryFile() {
        write("t/FullData/a.csv", "Full Name,ID,ts", " ada ,1,03.04.2024 12:00");
        define("""
                timeZone: 'Europe/Berlin',
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string', sourceName: 'Full Name', transforms: ['trim', 'upper']},
                          {name: 'ts', type: 'datetime', datePattern: 'dd.MM.yyyy HH:mm'},
                          {name: 'n', type: 'decimal', optional: true, default: 1.50}, {name: 'file', type: 'string', fromPath: 'relativePath'}]""");

        refresh();

        assertThat(api.get(table + "/rows").at("/items/0"))
                .isEqualTo(Api.json(
                        "{id: '1', v: 'ADA', ts: '2024-04-03T10:00:00Z', n: '1.50', file: 't/FullData/a.csv'}"));
    }

    @Test
    void anUndeclaredColumnIsPassedOverOrRefusedAndADeclaredOneIsNeeded() {
        write("t/FullData/a.csv", "ts,extra,v,id", ",x,a,1");
        define("onNewColumn: 'fail'");
        assertThat(failure("UNDECLARED_COLUMN", "").path("column").stringValue())
                .isEqualTo("extra");

        api.put(table, definition("")).expect(200);
        assertThat(warnings(refresh())).containsExactly("UNDECLARED_COLUMN");

        write("t/IncrementalData/" + HOUR + "/Upserts/u.csv", "id,ts", "2,2024-03-01");
        assertThat(failure("MISSING_COLUMN", "").path("column").stringValue()).isEqualTo("v");
    }

    @Test
    void anAddedColumnIsKeptBesideTheDefinition() {
        full("a.csv", "1,a,");
        define("onNewColumn: 'add'");
        refresh();
        write("t/IncrementalData/" + HOUR + "/Upserts/u.csv", "id,v,ts,Zip Code", "2,b,2024-03-01,042");

        assertThat(warnings(refresh())).containsExactly("COLUMN_ADDED");

        assertThat(api.get(table)).isEqualTo(definition("onNewColumn: 'add'"));
        api.put(table, definition("")).expect(200);
        assertThat(effect(refresh("mode: 'full', tables: ['t']"))).containsExactly(0, 0, 0);
        assertThat(api.get(table + "/rows").at("/items/1/zip_code").stringValue())
                .isEqualTo("042");
    }
}
