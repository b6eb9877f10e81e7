package dev.highwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.model.Hmac;
import dev.highwater.model.InputType;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TestInput;
import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class HashingTest extends ServiceTest {

    private static final String FULL = "mode: 'full', tables: ['t']";
    private static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 100";
    private static final String HASHED = "type: 'string', transforms: ['trim', 'lower', 'hash']";
    private static final String HASHED_VALUE =
            "columns: [{name: 'id', type: 'integer'}, {name: 'v', " + HASHED + "}, {name: 'ts', type: 'datetime'}]";
    private static final String HASHED_KEY =
            "columns: [{name: 'id', " + HASHED + "}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}]";

    @Test
    void valuesDefaultsAndPathsAreHashedAfterTheOtherTransforms() {
        write("t/North/a.csv", "id,v,w", "1, Zoë@Example.org ,x", "2,,", "3,\"\",x");
        String fields = """
input: {type: 'fileset', format: 'csv', pattern: 't/{region}/{*}.csv'}, primaryKey: null, lastUpdated: null,
columns: [{name: 'id', type: 'integer'}, {name: 'v', %1$s}, {name: 'w', default: 'None', %1$s},
          {name: 'region', fromPath: 'region', %1$s}]""".formatted(HASHED);
        define(fields);
        refresh();

        assertThat(rows()).containsExactly("1=" + hash("zoë@example.org"), "2=", "3=" + hash(""));
        assertThat(query("select w from $t order by id")).containsExactly(hash("x"), hash("none"), hash("x"));
        assertThat(preview(fields).expect(200).at("/rows/0/v").stringValue()).isEqualTo(hash("zoë@example.org"));
        sql("delete from $t");
        assertThat(effect(refresh(recompute("region", hash("north"))))).containsExactly(3, 0, 0);
    }

    @ParameterizedTest
    @EnumSource
    void aHashedKeyIsFoundAgainInEveryKindOfInput(InputType type) throws IOException {
        TestInput files = TestInput.of(type, lake, "t");
        files.put("first", "1=a");
        files.put("second", "2=b", "3=c");
        define(files.fields() + ", " + HASHED_KEY);
        refresh();
        files.put("second", "2=B");
        refresh();
        sql("update $t set v = 'by hand' where v = 'a'");
        refresh(recompute("id", hash("1")));

        assertThat(rows()).containsExactlyInAnyOrder(hash("1") + "=a", hash("2") + "=B");
    }

    @Test
    void aHashedKeyIsDeletedExplainedAndErasedInClearOrByItsHash() {
        String name = "private-" + schema;
        full(
                "a.csv",
                name + "1,a,2024-01-01",
                name + "1,A,2024-01-02",
                name + "2,b,2024-01-01",
                name + "3,c,2024-01-01",
                name + "4,d,2024-01-01",
                "\" \",empty,2024-01-01");
        deletes("2024/03/10/05", "d.csv", name + "4,2024-03-10");
        define(HASHED_KEY + ", history: {enabled: true}, " + QUARANTINE);

        assertThat(warnings(refresh())).containsExactly("DUPLICATE_KEYS");
        assertThat(badRowReasons()).containsExactly("the key is null or empty");
        assertThat(explain(name + "4")).isEqualTo("DELETED");
        assertThat(explain("%20PRIVATE-" + schema + "1")).isEqualTo("PRESENT").isEqualTo(explain(hash(name + "1")));

        result(
                erase("['%s1'], ['%s']".formatted(name, hash(name + "2")))
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        refresh(FULL);
        assertThat(rows()).containsExactly(hash(name + "3") + "=c");
        assertThat(explain(name + "2")).isEqualTo("ERASED");
        assertThat(placesOf(name)).isEmpty();
        api.delete(table + "/erasures?key=" + name + "2").expect(204);
        assertThat(erase("[' ']").problem(400, "INVALID_REQUEST")).containsExactly("keys[0]");
    }

    @Test
    void noBadRowShowsTheClearText() {
        String clear = "o' private-" + schema;
        full(
                "a.csv",
                "1,%s,never".formatted(clear),
                "%s,2,2024-01-01".formatted(clear),
                "3,x,%s,2024-01-01".formatted(clear),
                "4,\"%s\"x,2024-01-01".formatted(clear),
                "5,%s\0,2024-01-01".formatted(clear),
                "6,%s,2024-01-01".formatted(clear),
                "7,kept,2024-01-01");
        String fields = HASHED_VALUE + ", checks: [{name: 'one word', column: 'v', op: 'matches', value: '[a-z]+'}]";
        define(fields + ", " + QUARANTINE);
        refresh();

        assertThat(rows()).containsExactly("7=" + hash("kept"));
        assertThat(badRowReasons())
                .hasSize(6)
                .contains("it fails the check one word")
                .anyMatch(reason -> reason.startsWith("[withheld] is not an integer"));
        assertThat(preview(fields).body()).contains("[withheld]").doesNotContain("private");
        api.put(table, definition(fields)).expect(200);
        assertThat(failure("BAD_ROW", FULL).path("column").stringValue()).isEqualTo("ts");
        assertThat(placesOf("private-" + schema)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        csv  | 1,private,2024-01-01                                   | MISSING_COLUMN
        csv  | id,v,ts,"note~1,private,2024-01-01,x"~2,b,2024-01-01,y | UNDECLARED_COLUMN
        json | private,1                                              | BAD_FILE
        json | {"id":1,"v":private}                                   | not valid JSON
        json | {"id":1,"v":"a"}~private~{"id":2}                      | not a JSON object
        json | {"id":["private"],"v":"a"}                             | not an integer
        """)
    void noFaultOfAFileShowsTheClearText(String format, String lines, String told) {
        write("t/FullData/a." + format, lines.split("~"));

        assertThat(preview(HASHED_VALUE + ", input: {type: 'hourly', root: 't', format: '%s'}".formatted(format))
                        .body())
                .contains(told)
                .doesNotContain("private");
    }

    @Test
    void aChangeLogsPlaceholdersAndDeletesAreToldBeforeHashing() {
        String placeholder = "__unavailable__";
        write(
                "log/1",
                Stream.of(
                                "op: 'c', n: 1, after: {id: 'a', v: 'first'}",
                                "op: 'c', n: 2, after: {id: 'b', v: 'second'}",
                                "op: 'u', n: 3, after: {id: 'a', v: '%s'}".formatted(placeholder),
                                "op: 'u', n: 4, after: {id: 'a', v: '%s'}"
                                        .formatted(Base64.getEncoder().encodeToString(placeholder.getBytes(UTF_8))),
                                "op: 'd', n: 5, before: {id: 'B'}")
                        .map(fields -> Api.json("{" + fields + "}").toString())
                        .toArray(String[]::new));
        String fields = """
input: {type: 'changes', format: 'json', pattern: 'log/{*}', row: 'after', deletedRow: 'before', unchanged: '%s',
        operation: {field: 'op', upsert: ['c', 'u'], delete: ['d']}, orderBy: [{field: 'n', type: 'integer'}]},
lastUpdated: null, columns: [{name: 'id', %2$s}, {name: 'v', %2$s}],
checks: [{name: 'given', column: 'v', op: 'notNull'}]""".formatted(placeholder, HASHED);
        define(fields);
        refresh();
        assertThat(rows()).containsExactly(hash("a") + "=" + hash("first"));

        write("log/2", "{\"op\":\"private\",\"n\":6}");
        assertThat(failure("BAD_ROW", "").toString())
                .contains("no known operation")
                .doesNotContain("private");
        assertThat(refused(fields.replace("field: 'n'", "field: '/after/V'")))
                .containsExactly("input.orderBy[0].field");
    }

    @Test
    void anotherSecretStopsRefreshesAndLookUpsUntilTheTableIsDefinedAnew() {
        full("a.csv", "1,a,2024-01-01");
        define(HASHED_KEY);
        refresh();
        assertThat(jdbc.sql("""
update highwater.table_state set hash_check = sha256(hash_check) where hash_check is not null
and table_id = (select t.id from highwater.lake_table t join highwater.source s on s.id = source_id where s.name = ?)""").param(schema).update()).isOne();

        for (String request : List.of("", FULL, "mode: 'verify'")) {
            failure("WRONG_HASH_KEY", request);
        }
        erase("['1']").problem(409, "WRONG_HASH_KEY");

        api.delete(table + "?dropData=true").expect(204);
        define(HASHED_KEY);
        refresh();
        assertThat(rows()).containsExactly(hash("1") + "=a");
    }

    @Test
    void whatCouldNeverWorkIsRefusedAtItsField() {
        assertThat(refused("""
columns: [{name: 'id', type: 'integer', transforms: ['hash']}, {name: 'v', type: 'string', transforms: ['hash', 'upper']},
          {name: 'ts', type: 'datetime'}, {name: 'w', type: 'string', transforms: ['hash', 'hash']},
          {name: 'x', type: 'string', transforms: ['hash'], storeAs: 'varchar(63)'}]"""))
                .containsExactly(
                        "columns[0].transforms",
                        "columns[1].transforms",
                        "columns[3].transforms",
                        "columns[4].storeAs");
        assertThat(preview(HASHED_VALUE + ", filter: [{column: 'v', op: 'eq', value: 'a'}]")
                        .body())
                .contains("filter[0].value", "stored: false");
        define(HASHED_VALUE);
        assertThat(api.post(source + "/refreshes", "{" + recompute("v", "a") + "}")
                        .problem(400, "INVALID_REQUEST"))
                .containsExactly("scope.where[0].value");
    }

    @Test
    void aFilterSeesTheHashAndTheClearTextThroughASecondColumn() {
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01", "3,c,2024-01-01");
        define("""
columns: [{name: 'id', type: 'integer'}, {name: 'v', %s}, {name: 'ts', type: 'datetime'},
          {name: 'clear', type: 'string', sourceName: 'v', stored: false}],
filter: [{column: 'v', op: 'ne', value: '%s'}, {column: 'clear', op: 'ne', value: 'b'}]""".formatted(HASHED, hash("a")));
        refresh();

        assertThat(rows()).containsExactly("3=" + hash("c"));
    }

    @Test
    void aComputedColumnIsHashedAndAnExpressionSeesTheHash() {
        String clear = "private-" + schema;
        write(
                "t/FullData/a.csv",
                "id,mail,ts",
                "1,%s@example.org,2024-01-01".formatted(clear),
                "x,%s,2024-01-01".formatted(clear),
                "3,,2024-01-01");
        define("""
columns: [{name: 'id', type: 'integer'}, {name: 'mail', type: 'string', stored: false}, {name: 'ts', type: 'datetime'},
          {name: 'v', expression: "split_part(mail, '@', 1)", %s}, {name: 'w', type: 'string', expression: 'left(v, 8)'}],
checks: [{name: 'clear', column: 'v', op: 'matches', value: 'private-.*'}], %s""".formatted(HASHED, QUARANTINE));
        refresh();

        assertThat(rows()).containsExactly("1=" + hash(clear), "3=");
        assertThat(query("select w from $t where id = 1"))
                .containsExactly(hash(clear).substring(0, 8));
        assertThat(badRowReasons()).hasSize(1);
        assertThat(placesOf(clear)).isEmpty();
    }

    @Test
    void aVerifyPassesOverHashesAndWarningChecksThatAwaitABackfill() {
        write("t/FullData/a.csv", "id,v,ts,mail,n", "1,a,2024-01-01,no\0text,x");
        define("");
        refresh();

        api.put(table, definition("""
columns: [%s, {name: 'mail', optional: true, %2$s}, {name: 'n', type: 'integer', optional: true}],
checks: [{name: 'positive', column: 'n', op: 'gt', value: 0, severity: 'warn'}]""".formatted(COLUMNS, HASHED))).expect(200);

        assertThat(verification()).containsOnly(0);
    }

    private static String hash(String text) {
        return HexFormat.of().formatHex(new Hmac(HASH_KEY.getBytes(UTF_8)).of(text.getBytes(UTF_8)));
    }

    private static String recompute(String column, String value) {
        return "mode: 'recompute', tables: ['t'], scope: {where: [{column: '%s', op: 'eq', value: '%s'}]}"
                .formatted(column, value);
    }

    private Api.Answer preview(String fields) {
        return api.post(source + "/preview", definition(fields));
    }

    private List<String> refused(String fields) {
        return preview(fields).problem(400, "INVALID_REQUEST");
    }

    private Api.Answer erase(String keys) {
        return api.post(table + "/erasures", "{keys: [" + keys + "]}");
    }

    private String explain(String key) {
        return api.get(table + "/explain?key=" + key).path("state").stringValue();
    }
}
