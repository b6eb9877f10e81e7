package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.InputType;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class ComputedColumnsTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String QUARANTINE = ", onBadRow: 'quarantine', maxBadPercent: 100";

    /** Its key and its time are computed, from fields that are not stored. */
    private static final String COMPUTED_KEY = """
            columns: [{name: 'id', type: 'string', expression: 'upper(shop) || n'}, {name: 'n', type: 'integer', stored: false},
                      {name: 'shop', type: 'string', stored: false}, {name: 'v', type: 'string'},
                      {name: 'second', type: 'integer', stored: false, default: 1},
                      {name: 'ts', type: 'datetime', expression: 'to_timestamp(coalesce(second, 0))'}]""";

    @Test
    void theyComeFromStoredUnstoredAndComputedColumnsAndShowInAPreview() {
        write(
                "t/FullData/a.csv",
                "id,v,ts,Price,more",
                "1,3,2024-01-31T23:30:00Z,2.50,\"{\"\"to\"\": \"\" De \"\"}\"",
                "2,,2024-01-01T00:00:00Z,1,");
        String fields = """
                timeZone: 'Europe/Berlin', partitionBy: {column: 'day', grain: 'month'},
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'integer'}, {name: 'ts', type: 'datetime'},
                  {name: 'third', type: 'decimal', precision: 5, scale: 2, expression: 'total / 9'},
                  {name: 'total', type: 'decimal', expression: '"Price" * v', stored: false},
                  {name: 'Price', type: 'decimal', stored: false}, {name: 'more', type: 'json', stored: false},
                  {name: 'day', type: 'date', expression: 'ts'},
                  {name: 'land', type: 'string', expression: "more ->> 'to'", transforms: ['trim', 'lower'], default: 'none'}]""";
        define(fields);

        provenRefresh("");

        assertThat(query("select concat_ws('|', id, third, day, land) from $t order by id"))
                .containsExactly("1|0.83|2024-02-01|de", "2|2024-01-01|none");
        assertThat(api.post(source + "/preview", definition(fields)).expect(200).at("/rows/0"))
                .isEqualTo(Api.json(
                        "{id: '1', v: '3', ts: '2024-01-31T23:30:00Z', third: '0.83', day: '2024-02-01', land: 'de'}"));
    }

    @ParameterizedTest
    @EnumSource
    void aComputedKeyIsFoundAgainInEveryKindOfInput(InputType type) throws IOException {
        TestInput files = TestInput.of(type, lake, "t");
        files.put("first", "1=a");
        files.put("second", "2=b", "3=c");
        define(files.fields() + """
                , columns: [{name: 'n', sourceName: 'id', type: 'integer', stored: false}, {name: 'raw', sourceName: 'v', type: 'string', stored: false},
                            {name: 'ts', type: 'datetime'}, {name: 'id', type: 'integer', expression: 'n * 10'},
                            {name: 'v', type: 'string', expression: 'raw || raw'}]""");
        refresh();
        files.put("second", "2=B");
        provenRefresh("");
        sql("update $t set v = 'by hand' where id = 10");

        refresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: 10}]}");

        assertThat(rows()).containsExactly("10=aa", "20=BB");
    }

    @Test
    void aFailureNamesItsFileAndLineUnlessTheFilterDropsTheRow() {
        full("a.csv", "1,4,2024-01-01", "2,0,2024-01-01", "3,0.0001,2024-01-01");
        String fields = """
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'decimal'}, {name: 'ts', type: 'datetime'},
                          {name: 'share', type: 'integer', storeAs: 'smallint', expression: '100 / v'}]""";
        define(fields);

        JsonNode error = failure("BAD_ROW", "");

        assertThat(Stream.of("relativePath", "line", "column")
                        .map(field -> error.path(field).asString()))
                .containsExactly("t/FullData/a.csv", "3", "share");
        assertThat(error.path("message").stringValue()).contains("its expression divides by zero");

        api.put(table, definition(fields + QUARANTINE + ", filter: [{column: 'v', op: 'ne', value: 0}]"))
                .expect(200);
        provenRefresh("");

        assertThat(query("select concat(id, '=', share) from $t")).containsExactly("1=25");
        assertThat(badRowReasons())
                .singleElement()
                .asString()
                .startsWith("its expression gives a value that is out of the range of smallint");
    }

    @Test
    void aFailureInAColumnThatOnlyAWarningTestsCostsNoRow() {
        full("a.csv", "1,4,2024-01-01", "2,four,2024-01-01");
        define("columns: [" + COLUMNS + ", {name: 'number', type: 'integer', expression: 'v::integer', stored: false}],"
                + " checks: [{name: 'small', column: 'number', op: 'lt', value: 9, severity: 'warn'}]");

        assertThat(refresh().path("checks").toString()).contains("small").contains(":1");
        assertThat(rows()).containsExactly("1=4", "2=four");
    }

    @Test
    void aBadValueThatOnlyWarningsNeedFailsThemInEachRowAndCostsNone() {
        write("files/soon/a.csv", "id,v,ts,n", "1,a,2024-01-01,x", "2,b,2024-01-01,1", "3,c,2024-01-01,");
        define("""
                input: {type: 'fileset', format: 'csv', pattern: 'files/{batch}/{*}.csv'},
                columns: [%s, {name: 'n', type: 'integer', stored: false}, {name: 'twice', type: 'integer', expression: 'n * 2', stored: false},
                          {name: 'batch', type: 'integer', fromPath: 'batch', stored: false}],
                checks: [{name: 'small', column: 'twice', op: 'lt', value: 9, severity: 'warn'},
                         {name: 'early', column: 'batch', op: 'lt', value: 9, severity: 'warn'}]""".formatted(COLUMNS));

        assertThat(refresh().path("checks"))
                .isEqualTo(
                        Api.json(
                                "[{name: 'small', severity: 'warn', failed: 1}, {name: 'early', severity: 'warn', failed: 3}]"));
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void aWarningCostsNoChangeThatLeavesSomeOfItsInputsUnchanged() {
        write("log/1", "op,id,v,ts", "U,1,long,2024-01-01", "U,1,UNCHANGED,2024-01-02");
        define("""
                input: {type: 'changes', format: 'csv', pattern: 'log/{*}', unchanged: 'UNCHANGED', operation: {field: 'op', upsert: ['U'], delete: ['D']}},
                columns: [%s, {name: 'fits', type: 'boolean', expression: 'length(v) <= id', stored: false}],
                checks: [{name: 'fits', column: 'fits', op: 'eq', value: true, severity: 'warn'}]""".formatted(COLUMNS));

        assertThat(refresh().at("/checks/0/failed").intValue()).isOne();
        assertThat(query("select concat(v, extract(day from ts at time zone 'UTC')) from $t"))
                .containsExactly("long2");
    }

    @Test
    void aFailureInThePartitionColumnIsToldEvenIfTheFilterDropsTheRow() {
        full("a.csv", "1,never,2024-01-01");
        define("columns: [" + COLUMNS + ", {name: 'day', type: 'date', expression: 'v::date', default: '2024-01-01'}],"
                + " partitionBy: {column: 'day', grain: 'month'}, filter: [{column: 'v', op: 'ne', value: 'never'}]");

        assertThat(failure("BAD_ROW", "").path("message").stringValue())
                .contains("its expression takes a text for a date");
    }

    @Test
    void aDeleteHasTheFieldsThatItsKeyAndTimeAreComputedFrom() {
        write("t/FullData/a.csv", "1,x,a,100", "2,x,b,100", "3,x,c,100", "1,y,d,100");
        write("t/IncrementalData/2024/03/10/05/Deletes/without-time.csv", "1,x");
        write("t/IncrementalData/2024/03/10/06/Deletes/with-time.csv", "2,x,99", "3,x,101");
        define(COMPUTED_KEY + ", csv: {header: false}");

        provenRefresh("");

        assertThat(rows()).containsExactly("X2=b", "Y1=d");
    }

    @Test
    void aDeletesFileThatLacksAFieldOfTheKeyIsRefused() {
        write("t/FullData/a.csv", "n,shop,v,second", "1,x,a,100");
        write("t/IncrementalData/2024/03/10/05/Deletes/d.csv", "id", "X1");
        define(COMPUTED_KEY);

        assertThat(failure("MISSING_COLUMN", "").path("message").stringValue()).contains("'n', 'shop'");
    }

    @Test
    void anErasureFindsAComputedKeyAlsoInBadRows() {
        String secret = "private-" + schema;
        write(
                "t/FullData/a.csv",
                "n,shop,v,second",
                "1,x," + secret + ",100",
                "1,x," + secret + ",soon",
                "2,x,kept,soon",
                "1,x," + secret + ",1,more",
                "3,x,c,100");
        define(COMPUTED_KEY + QUARANTINE);
        refresh();

        result(
                api.post(table + "/erasures", "{keys: [['X1']]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        assertThat(placesOf(secret)).isEmpty();
        refresh(FULL);

        assertThat(rows()).containsExactly("X3=c");
        assertThat(Api.texts(api.get(table + "/bad-rows").path("items"), "raw")).containsExactly("2,x,kept,soon");
        assertThat(api.put(table, definition(COMPUTED_KEY.replace("upper", "lower") + ", fullRefresh: {}"))
                        .body())
                .contains("eras");
    }

    @Test
    void inAChangeLogAResultIsUnchangedWhenAllItsInputsAre() {
        write(
                "log/1",
                Stream.of(
                                "op: 'c', after: {n: 1, text: 'first', note: 'a', second: 1}",
                                "op: 'c', after: {n: 2, text: 'second', note: 'b', second: 2}",
                                "op: 'u', after: {n: 1, text: 'UNCHANGED', note: 'UNCHANGED', second: 3}",
                                "op: 'u', after: {n: 1, text: 'other', note: 'UNCHANGED', second: 4}",
                                "op: 'd', before: {n: 2, second: 5}")
                        .map(fields -> Api.json("{" + fields + "}").toString())
                        .toArray(String[]::new));
        define("""
                input: {type: 'changes', format: 'json', pattern: 'log/{*}', row: 'after', deletedRow: 'before', unchanged: 'UNCHANGED',
                        operation: {field: 'op', upsert: ['c', 'u'], delete: ['d']}},
                columns: [{name: 'n', type: 'integer', stored: false}, {name: 'text', type: 'string', stored: false},
                          {name: 'note', type: 'string', stored: false}, {name: 'second', type: 'integer'},
                          {name: 'id', type: 'integer', expression: '-n'}, {name: 'ts', type: 'datetime', expression: 'to_timestamp(second)'},
                          {name: 'v', type: 'string', expression: 'concat(text, note)'}]""" + QUARANTINE);

        provenRefresh("");

        assertThat(query("select concat_ws('|', id, v, second) from $t")).containsExactly("-1|firsta|3");
        assertThat(badRowReasons()).singleElement().asString().contains("together with one that is not");
    }

    @Test
    void anotherExpressionNeedsAFullRefreshAndAnotherSpellingDoesNot() {
        full("a.csv", "1,a,2024-01-01");
        String fields = "columns: [" + COLUMNS + ", {name: 'w', type: 'string', expression: '%s'}]";
        define("");
        refresh();

        assertThat(api.put(table, definition(fields.formatted("upper(v)"))).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns[3]");
        editFully(fields.formatted("upper(v)"));
        api.put(table, definition(fields.formatted("UPPER( \"v\" )"))).expect(200);
        assertThat(api.put(table, definition(fields.formatted("v || v"))).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns[3].expression");
        editFully(fields.formatted("v || v"));

        assertThat(query("select w from $t")).containsExactly("aa");
    }

    @Test
    void eachFaultIsToldAtItsField() {
        String fields = "columns: [" + COLUMNS + """
                , {name: 'a', type: 'string', expression: 'b'}, {name: 'b', type: 'string', expression: 'a'},
                {name: 'c', type: 'integer', expression: 'v'}, {name: 'd', type: 'string', expression: 'lower('},
                {name: 'e', type: 'date', expression: 'ts', sourceName: 'ts', datePattern: 'yyyyMMdd', optional: true, transforms: ['trim']},
                {name: 'f', type: 'string', expression: 'd'}]""";

        assertThat(api.post(source + "/tables", definition(fields)).problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder(
                        "columns[3].expression",
                        "columns[4].expression",
                        "columns[5].expression",
                        "columns[6].expression",
                        "columns[7].sourceName",
                        "columns[7].datePattern",
                        "columns[7].optional",
                        "columns[7].transforms");
    }

    private void editFully(String fields) {
        result(
                api.put(table, definition(fields + ", fullRefresh: {}"))
                        .expect(200)
                        .path("refreshId")
                        .stringValue(),
                "SUCCEEDED");
    }
}
