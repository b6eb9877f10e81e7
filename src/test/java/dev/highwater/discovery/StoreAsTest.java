package dev.highwater.discovery;

import static dev.highwater.testing.ParquetFiles.row;
import static java.util.stream.Collectors.joining;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.AvroFiles;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

class StoreAsTest extends DiscoveringTest {

    private static final String FILES =
            "input: {type: 'fileset', format: 'json', pattern: '{*}.json'}, primaryKey: null, lastUpdated: null, timeZone: 'Asia/Tokyo'";
    private static final String QUARANTINE = "onBadRow: 'quarantine', maxBadPercent: 100";
    private static final String TRACKED = "history: {enabled: true}, changeFeed: {enabled: true}";
    private static final String FULL = "mode: 'full', tables: ['t']";

    /** The type, the storeAs, a value in JSON, its text in PostgreSQL, and its spelling in the API. */
    private static final List<List<String>> VALUES =
            """
            integer | smallint | -32768 | -32768 | "-32768"
            integer | integer | 2147483647 | 2147483647 | "2147483647"
            double | real | 0.1 | 0.1 | 0.1
            string | varchar(2) | "é😀" | é😀 | "é😀"
            string | time | "2:30:01.250 PM" | 14:30:01.25 | "14:30:01.25"
            string | time | "24:00" | 24:00:00 | "24:00:00"
            string | time | "23:59:59.1234567" | 23:59:59.123456 | "23:59:59.123456"
            datetime | timestamp | "2024-03-31 02:30" | 2024-03-31 02:30:00 | "2024-03-31T02:30:00"
            datetime | timestamp | "2024-03-31 02:30+05" | 2024-03-31 02:30:00 | "2024-03-31T02:30:00"
            datetime | timestamp | "-infinity" | -infinity | "-infinity"
            json | text[] | ["a,]", "q\\"\\n", null, "", "null", 7] | {"a,]","q\\"~",NULL,"","null",7} | ["a,]", "q\\"\\n", null, "", "null", "7"]
            json | text[] | [ ] | {} | []
            json | varchar(1)[] | ["é"] | {é} | ["é"]
            json | time[] | ["9:05", "24:00"] | {09:05:00,24:00:00} | ["09:05:00", "24:00:00"]
            json | smallint[] | [1, "-2"] | {1,-2} | [1, -2]
            json | integer[] | [null] | {NULL} | [null]
            json | bigint[] | [9223372036854775807] | {9223372036854775807} | [9223372036854775807]
            json | numeric[] | [1.50, 1e20] | {1.50,100000000000000000000} | [1.50, 100000000000000000000]
            json | real[] | [0.1, "NaN"] | {0.1,NaN} | [0.1, "NaN"]
            json | double precision[] | [1e-300] | {1e-300} | [1e-300]
            json | boolean[] | [true, false] | {t,f} | [true, false]
            json | date[] | ["2024-02-29", "infinity"] | {2024-02-29,infinity} | ["2024-02-29", "infinity"]
            json | timestamp[] | ["2024-01-01 10:00"] | {"2024-01-01 10:00:00"} | ["2024-01-01T10:00:00"]
            json | timestamptz[] | ["2024-01-01 10:00"] | {"2024-01-01 02:00:00+01"} | ["2024-01-01T01:00:00Z"]
            json | uuid[] | ["A0EEBC999C0B4EF8BB6D6BB9BD380A11"] | {a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11} | ["a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11"]
            json | bytea[] | ["AP8="] | {"\\\\x00ff"} | ["AP8="]""".lines().map(line -> List.of(line.split(" \\| ", -1))).toList();

    @Test
    void everyTypeIsStoredAndIsSpelledAlikeWhereverItIsShown() {
        write("a.json", each("\"c%d\": %4$s", "{", "}"), "{}");
        String fields = FILES + ", changeFeed: {enabled: true}, columns: "
                + each("{name: 'c%d', type: '%s', storeAs: '%s', optional: true}", "[", "]");
        JsonNode preview = api.post(source + "/preview", definition(fields)).expect(200);
        define(fields);
        provenRefresh("");

        for (int i = 0; i < VALUES.size(); i++) {
            assertThat(query(
                            "select format('%%s', c%d) from $t where c0 is not null and pg_typeof(c%1$d) = to_regtype('%s')"
                                    .formatted(i, VALUES.get(i).get(1))))
                    .containsExactly(VALUES.get(i).get(3).replace('~', '\n'));
        }
        JsonNode spelled = JsonMapper.shared().readTree(each("\"c%d\": %6$s", "{", "}"));
        assertThat(preview.at("/rows/0").toString())
                .isEqualTo(api.get(table + "/rows").at("/items/0").toString());
        // The driver takes values in binary once it has run a statement a few times.
        for (int i = 0; i < 8; i++) {
            assertThat(JsonMapper.shared()
                            .readTree(api.call("GET", table + "/rows", null).body())
                            .at("/items/0"))
                    .isEqualTo(spelled);
        }

        write("b.json", each("\"c%d\": %4$s", "{", "}"));
        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
        assertThat(api.get(table + "/changes?since=0").at("/items/0/row")).isEqualTo(preview.at("/rows/0"));
        assertThat(effect(provenRefresh(FULL))).containsOnly(0);
        sql("analyze $t");
        assertThat(api.get(table + "/profile")
                        .path("columns")
                        .valueStream()
                        .map(column -> column.at("/commonValues/0/value")))
                .containsExactlyElementsOf(preview.at("/rows/0").values());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            integer | smallint | 32768 | '32768' is out of the range of smallint, -32768 to 32767; give
            double | real | 1e39 | is too large for a real
            double | real | 1e-46 | is too close to zero for a real
            string | varchar(2) | "ab " | has 3 characters, and varchar(2) holds 2
            string | time | "24:00:01" | is not a time of day
            string | time | 123456 | is not a time of day
            json | text[] | {"a": 1} | is not a list
            json | text[] | [["a"]] | holds a list or an object
            json | bigint[] | [1, "x"] | has the element 'x', which is not an integer
            json | bigint[] | [""] | has the element '', which is blank
            json | smallint[] | [1e5] | which is out of the range of smallint
            json | date[] | ["01/02/2024"] | which may start with the day or with the month
            """)
    void aValueThatDoesNotFitIsABadRow(String type, String storeAs, String value, String reason) {
        write("a.json", "{\"v\": %s}".formatted(value), "{\"v\": null}");

        JsonNode preview =
                preview(FILES + ", columns: [{name: 'v', type: '%s', storeAs: '%s'}]".formatted(type, storeAs));

        assertThat(preview.path("rows")).hasSize(1);
        assertThat(preview.at("/badRows/0/column").stringValue()).isEqualTo("v");
        assertThat(preview.at("/badRows/0/reason").stringValue()).contains(reason);
    }

    @Test
    void anArrayHasLimits() {
        write(
                "a.json",
                "{\"v\": [0%s]}".formatted(",0".repeat(99_999)),
                "{\"v\": [0%s]}".formatted(",0".repeat(100_000)),
                "{\"v\": [0%s]}".formatted(",1e-16000".repeat(1100)));
        define(FILES + ", columns: [{name: 'v', type: 'json', storeAs: 'numeric[]'}], " + QUARANTINE);
        refresh();

        assertThat(query("select cardinality(v) from $t")).containsExactly("100000");
        assertThat(badRowReasons())
                .satisfiesExactly(
                        reason -> assertThat(reason).contains("limit of 100000 elements"),
                        reason -> assertThat(reason).contains("digits in all"));
    }

    @Test
    void narrowColumnsFitAPageWhereUsualOnesWouldNot() {
        List<String> names = IntStream.range(0, 1100).mapToObj(i -> "c" + i).toList();
        write("a.json", names.stream().map("\"%s\": 1"::formatted).collect(joining(",", "{", "}")));
        define(FILES
                + names.stream()
                        .map("{name: '%s', type: 'integer', storeAs: 'smallint'}"::formatted)
                        .collect(joining(",", ", columns: [", "]")));

        assertThat(effect(refresh())).containsExactly(1, 0, 0);
    }

    @Test
    void aPathThatDoesNotFitMakesEveryRowOfItsFileBad() {
        write("long.json", "{\"v\": 1}", "{\"v\": 2}");
        write("a.json", "{\"v\": 3}");

        JsonNode preview = preview(
                FILES
                        + ", columns: [{name: 'v', type: 'integer'}, {name: 'file', type: 'string', fromPath: 'relativePath', storeAs: 'varchar(6)'}]");

        assertThat(Api.texts(preview.path("rows"), "v")).containsExactly("3");
        assertThat(Api.texts(preview.path("badRows"), "column")).containsExactly("file", "file");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            type: 'integer', storeAs: 'real' | storeAs
            type: 'date', storeAs: 'timestamp' | storeAs
            type: 'string', storeAs: 'varchar(0)' | storeAs
            type: 'string', storeAs: 'time; drop table t' | storeAs
            type: 'integer', storeAs: 'smallint', stored: false | storeAs
            type: 'string', storeAs: 'time', transforms: ['hash'] | storeAs
            type: 'integer', storeAs: 'smallint', default: 40000 | default
            type: 'json', storeAs: 'bigint[]', default: ['a'] | default
            """)
    void whatCannotWorkIsRefusedAtItsField(String column, String field) {
        assertThat(api.post(source + "/tables", definition("columns: [%s, {name: 'x', %s}]".formatted(COLUMNS, column)))
                        .problem(400, "INVALID_REQUEST"))
                .containsExactly("columns[3]." + field);
    }

    @Test
    void aTimeIsAKeyAndATimestampRanksAndPartitionsItsChanges() {
        full(
                "a.csv",
                "9:00,a,2024-01-01 23:30",
                "10:00:00.5,b,2024-01-02 00:30",
                "11:00,c,2024-01-02 00:30",
                "24:00,d,2024-01-02 00:30");
        define("""
                columns: [{name: 'id', type: 'string', storeAs: 'time'}, {name: 'v', type: 'string', storeAs: 'varchar(1)'},
                          {name: 'ts', type: 'datetime', storeAs: 'timestamp'}],
                timeZone: 'Asia/Tokyo', partitionBy: {column: 'ts', grain: 'day'}, distributeBy: {column: 'id', buckets: 2}, clusterBy: ['v'],
                %s, %s""".formatted(TRACKED, QUARANTINE));
        provenRefresh("");
        upserts(
                "2024/03/10/05",
                "u.csv",
                "09:00:00.000,A,2024-01-03 01:00",
                "10:00:00.50,x,2024-01-02 00:29",
                "11:00,C,2024-01-05 00:00+02",
                "8:00,long,2024-01-03",
                "noon,e,2024-01-03");
        deletes("2024/03/10/06", "d.csv", "11:00 AM,2024-01-04");

        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 1);
        assertThat(asText(api.all(table + "/rows", 1)))
                .containsExactly(
                        "09:00:00|A|2024-01-03T01:00:00",
                        "10:00:00.5|b|2024-01-02T00:30:00",
                        "24:00:00|d|2024-01-02T00:30:00");
        assertThat(Api.texts(api.get(table + "/bad-rows").path("items"), "column"))
                .containsExactly("ts", "v", "id");
        assertThat(api.get(table + "/partitions")
                        .path("items")
                        .valueStream()
                        .map(each -> each.path("from").stringValue() + " " + each.path("rowCount")))
                .contains("2024-01-02T00:00:00Z 2", "2024-01-03T00:00:00Z 1");
        JsonNode explained = api.get(table + "/explain?key=9:00");
        assertThat(explained.path("lastUpdated").stringValue()).isEqualTo("2024-01-03T01:00:00Z");
        assertThat(Api.texts(explained.path("versions"), "validFrom"))
                .containsExactly("2024-01-01T23:30:00Z", "2024-01-03T01:00:00Z");
        assertThat(api.get(table + "/explain?key=08:00").at("/badRow/column").stringValue())
                .isEqualTo("v");
        assertThat(api.call("GET", table + "/explain?key=noon", null).problem(400, "INVALID_REQUEST"))
                .containsExactly("key");

        sql("update $t set v = '?'");
        assertThat(effect(recompute(
                        "from: '2024-01-02', to: '2024-01-03', where: [{column: 'id', op: 'lt', value: '11:00'}]")))
                .containsExactly(0, 1, 0);
        assertThat(effect(recompute("where: [{column: 'v', op: 'eq', value: '?!'}]")))
                .containsOnly(0);

        result(
                api.post(table + "/erasures", "{keys: [['9:00 AM']]}")
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
        refresh(FULL);
        assertThat(rows()).containsExactly("10:00:00.5=b", "24:00:00=d");
    }

    @Test
    void anOperandIsNeitherCutNorRefusedByANarrowType() {
        write("t/FullData/a.csv", "id,n,r,ts", "ab,1,0.1,2024-01-01", "cd,2,0.2,2024-01-01", "abc,3,0.1,2024-01-01");
        define("""
                columns: [{name: 'id', type: 'string', storeAs: 'varchar(2)'}, {name: 'n', type: 'integer', storeAs: 'smallint'},
                          {name: 'r', type: 'double', storeAs: 'real'}, {name: 'ts', type: 'datetime'}],
                filter: [{column: 'n', op: 'lt', value: 100000}, {column: 'r', op: 'in', value: [0.1, 1e300]}],""" + QUARANTINE);
        refresh();
        sql("update $t set n = 9");

        assertThat(
                        effect(
                                recompute(
                                        "where: [{column: 'n', op: 'lt', value: 100000}, {column: 'r', op: 'in', value: [0.1, 1e300]}]")))
                .containsExactly(0, 1, 0);
        assertThat(query("select id || n from $t")).containsExactly("ab1");
        JsonNode explained = api.get(table + "/explain?key=abc");
        assertThat(explained.path("state").stringValue()).isEqualTo("UNKNOWN");
        assertThat(explained.at("/badRow/line").intValue()).isEqualTo(4);
        assertThat(api.post(table + "/erasures", "{keys: [['abc']]}").problem(400, "INVALID_REQUEST"))
                .containsExactly("keys[0]");
    }

    @Test
    void aChangeLogKeepsUnchangedValuesAndMindsOnlyTheKeyOfADelete() {
        String same = "__debezium_unavailable_value";
        write("1.json", """
                {"op": "U", "n": 1, "after": {"id": "2024-01-01 10:00", "code": "a", "list": [1, null]}}
                {"op": "U", "n": 2, "after": {"id": "2024-01-01 11:00", "code": "b", "list": []}}""");
        define("""
                input: {type: 'changes', format: 'json', pattern: '{*}.json', row: '/after', deletedRow: '/before', unchanged: '%s',
                        operation: {field: 'op', upsert: ['U'], delete: ['D']}, orderBy: [{field: 'n', type: 'integer'}]},
                columns: [{name: 'id', type: 'datetime', storeAs: 'timestamp'}, {name: 'code', type: 'string', storeAs: 'varchar(1)'},
                          {name: 'list', type: 'json', storeAs: 'smallint[]'}],
                lastUpdated: null, timeZone: 'Asia/Tokyo',""".formatted(same) + QUARANTINE);
        refresh();
        write("2.json", """
                {"op": "U", "n": 3, "after": {"id": "2024-01-01 10:00", "code": "%1$s", "list": ["%1$s"]}}
                {"op": "D", "n": 4, "before": {"id": "2024-01-01 11:00"}, "after": {"code": "long"}}
                {"op": "U", "n": 5, "after": {"id": "2024-01-01 12:00", "code": "c", "list": "%1$s"}}""".formatted(same));
        provenRefresh("");

        assertThat(asText(api.all(table + "/rows", 1)))
                .containsExactly("2024-01-01T10:00:00|a|[1,null]", "2024-01-01T12:00:00|c|null");
        assertThat(badRowReasons()).isEmpty();
        assertThat(api.get(table + "/explain?key=2024-01-01T12:00")
                        .path("reason")
                        .stringValue())
                .contains("It leaves list unchanged");

        write("3.json", "{\"op\": \"D\", \"n\": 6, \"before\": {\"id\": \"2024-01-01 10:00+01\"}}");
        assertThat(failure("BAD_ROW", "").path("message").stringValue())
                .contains("/before/id", "has a zone other than UTC");
    }

    @Test
    void anotherStoreAsNeedsAFullRefreshWhichConvertsEarlierVersionsAndCutsNone() throws IOException {
        String columns =
                "columns: [{name: 'id', type: 'integer', storeAs: %s}, {name: 'v', type: 'json', storeAs: %s}, {name: 'ts', type: 'datetime', storeAs: %s}], "
                        + TRACKED;
        Path gone = upserts("2024/03/10/05", "u.csv", "1,\"[\"\"a\\nb\"\", null]\",2024-01-01", "2,null,2024-01-01");
        deletes("2024/03/10/05", "d.csv", "3,2024-01-01");
        full("a.csv", "4,[],2024-01-01");
        define(columns.formatted(null, null, null));
        refresh();
        upserts("2024/03/10/06", "u.csv", "1,[],2024-01-02");
        refresh();
        Files.delete(gone);
        String narrow = columns.formatted("'smallint'", "'text[]'", "'timestamp'");

        assertThat(api.put(table, definition(narrow)).problem(409, "FULL_REFRESH_REQUIRED"))
                .containsExactly("columns[0].storeAs", "columns[1].storeAs", "columns[2].storeAs");
        result(redefine(narrow), "SUCCEEDED");
        assertThat(
                        query(
                                "select concat_ws(' ', pg_typeof(id), pg_typeof(v), v, ts) from $t_history where id = 1 order by ts"))
                .containsExactly(
                        "smallint text[] {\"a\nb\",NULL} 2024-01-01 00:00:00",
                        "smallint text[] {} 2024-01-02 00:00:00");

        assertThat(result(redefine(columns.formatted(null, "'varchar(2)[]'", null)), "FAILED")
                        .at("/error/message")
                        .stringValue())
                .contains("cannot safely become a varchar(2)[]");
        result(redefine(columns.formatted(null, null, null)), "SUCCEEDED");
        assertThat(query("select v from $t_history where id = 1 order by ts"))
                .containsExactly("[\"a\\nb\", null]", "[]");
    }

    @Test
    void parquetProposesWhatTheSchemasOfAllFilesSuggest() {
        String schema = """
                required int32 n; required int64 opens (TIME(MICROS,false)); required int64 wall (TIMESTAMP(MICROS,false));
                optional group tags (LIST) { repeated binary array (STRING); } repeated group pairs { required int32 a; } repeated %s odd;""";
        ParquetFiles.write(
                lake.resolve("t/a.parquet"),
                schema.formatted("int32"),
                row(1, 1_500_000L, 0L, row(List.of("a")), List.of(row(1)), List.of(1)));
        ParquetFiles.write(
                lake.resolve("t/b.parquet"), schema.formatted("double"), row(2, 0L, 0L, null, List.of(), List.of(1.5)));

        JsonNode proposed = onlyTable(discover("t"));

        assertThat(storeAs(proposed)).containsExactly("opens time", "tags text[]");
        assertThat(loadAsText(withWallClock(proposed)))
                .first()
                .isEqualTo("1|00:00:01.5|1970-01-01T00:00:00|[\"a\"]|[{\"a\":1}]|[1]");
    }

    @Test
    void everyShapeOfAParquetListLoadsAsItIsProposed() {
        ParquetFiles.write(
                lake.resolve("t/a.parquet"),
                """
                required int32 n; repeated int32 bare; repeated binary words (STRING);
                optional group legacy (LIST) { repeated int32 array; }
                optional group bytes (LIST) { repeated group list { optional binary item; } }
                optional group gaps (LIST) { repeated group list { optional binary item (STRING); } }
                optional group nested (LIST) { repeated group array (LIST) { repeated int32 array; } }
                optional group tuples (LIST) { repeated group array { required int32 a; } }""",
                row(
                        1,
                        List.of(1, 2),
                        List.of("a"),
                        row(List.of(3)),
                        row(List.of(row("b"), row(""))),
                        row(List.of(row(""), row((Object) null), row("null"))),
                        row(List.of(row(List.of(4, 5)))),
                        row(List.of(row(6)))),
                row(2, List.of(), List.of(), null, null, row(List.of()), null, null));

        JsonNode proposed = onlyTable(discover("t"));

        assertThat(storeAs(proposed))
                .containsExactly("bare bigint[]", "words text[]", "legacy bigint[]", "bytes bytea[]", "gaps text[]");
        assertThat(loadAsText(proposed))
                .hasSize(2)
                .contains("1|[1,2]|[\"a\"]|[3]|[\"Yg==\",\"\"]|[\"\",null,\"null\"]|[[4,5]]|[{\"a\":6}]");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void anIcebergTimeTakesItsInitialDefaultAlsoInATakeover(FileFormat format) {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t"))
                .version(3)
                .format(format)
                .create(new Schema(required(1, "n", Types.IntegerType.get())));
        iceberg.append(iceberg.row(1));
        iceberg.table()
                .updateSchema()
                .addColumn("opens", Types.TimeType.get(), Literal.of(32_400_500_000L))
                .commit();
        JsonNode proposed = onlyTable(discover("t"));

        assertThat(storeAs(proposed)).containsExactly("opens time");
        assertThat(loadAsText(proposed)).containsExactly("1|09:00:00.5");

        api.delete(table).expect(204);
        iceberg.append(iceberg.row(2, LocalTime.NOON));
        ((ObjectNode) proposed).putObject("fullRefresh").putArray("allow").add("TARGET_EXISTS");
        api.put(table, proposed).expect(201);
        provenRefresh("");

        assertThat(asText(api.all(table + "/rows", 10))).containsExactlyInAnyOrder("1|09:00:00.5", "2|12:00:00");
    }

    @Test
    void avroDoesSoToo() {
        String local = "{'type': 'long', 'logicalType': 'local-timestamp-millis'}";
        AvroFiles.write(
                lake.resolve("t/a.avro"),
                AvroFiles.record(
                        "r",
                        "opens",
                        "{'type': 'int', 'logicalType': 'time-millis'}",
                        "wall",
                        local,
                        "zoned",
                        local,
                        "counts",
                        "['null', {'type': 'array', 'items': ['null', 'int']}]",
                        "mixed",
                        "{'type': 'array', 'items': ['string', 'int']}"),
                row(1500, 0L, 0L, List.of(7), List.of("a")));

        JsonNode proposed = onlyTable(discover("t"));

        assertThat(storeAs(proposed)).containsExactly("opens time", "counts bigint[]");
        assertThat(loadAsText(withWallClock(proposed)))
                .containsExactly("00:00:01.5|1970-01-01T00:00:00|1969-12-31T15:00:00Z|[7]|[\"a\"]");
    }

    @Test
    void deltaProposesAnArrayForAListOfScalars() throws IOException {
        String list = "{type: 'array', elementType: %s, containsNull: true}";
        new DeltaWriter(lake.resolve("t"))
                .features()
                .schema(DeltaWriter.struct(
                        DeltaWriter.field("days", list.formatted("'date'")),
                        DeltaWriter.field("nested", list.formatted(list.formatted("'long'"))),
                        DeltaWriter.field("one", DeltaWriter.struct(DeltaWriter.field("a", "long")))))
                .commit();

        assertThat(storeAs(onlyTable(discover("t")))).containsExactly("days date[]");
    }

    @ParameterizedTest
    @EnumSource(names = {"PARQUET", "AVRO"})
    void icebergRowsOfSuchTypesAreTakenBackAndPrunedFor(FileFormat format) {
        IcebergWriter iceberg = IcebergWriter.in(lake.resolve("t"))
                .format(format)
                .create(new Schema(
                        required(1, "n", Types.IntegerType.get()),
                        optional(2, "opens", Types.TimeType.get()),
                        optional(3, "wall", Types.TimestampType.withoutZone()),
                        optional(4, "ratios", Types.ListType.ofOptional(5, Types.FloatType.get()))));
        LocalDateTime noon = LocalDateTime.parse("2024-07-01T12:00");
        iceberg.append(
                iceberg.row(1, LocalTime.NOON, noon, List.of(0.1f)),
                iceberg.row(2, LocalTime.MIDNIGHT, noon, List.of()));
        JsonNode proposed = onlyTable(discover("t"));
        assertThat(storeAs(proposed)).containsExactly("opens time", "ratios double precision[]");
        load(withWallClock(proposed));
        iceberg.compact();
        refresh();

        iceberg.deleteByPosition(record -> record.getField("n").equals(2));
        assertThat(effect(provenRefresh(""))).containsExactly(0, 0, 1);
        sql("delete from $t");
        recompute(
                "where: [{column: 'wall', op: 'eq', value: '2024-07-01T12:00'}, {column: 'opens', op: 'ge', value: '9:00'}]");

        assertThat(asText(api.all(table + "/rows", 10))).containsExactly("1|12:00:00|2024-07-01T12:00:00|[0.1]");
    }

    /** Each of the {@link #VALUES}, after its index. */
    private static String each(String format, String prefix, String suffix) {
        return IntStream.range(0, VALUES.size())
                .mapToObj(i -> format.formatted(
                        Stream.concat(Stream.of(i), VALUES.get(i).stream()).toArray()))
                .collect(joining(", ", prefix, suffix));
    }

    private JsonNode preview(String fields) {
        return api.post(source + "/preview", definition(fields)).expect(200);
    }

    private JsonNode recompute(String scope) {
        return refresh("mode: 'recompute', tables: ['t'], scope: {%s}".formatted(scope));
    }

    private String redefine(String fields) {
        return api.put(
                        table,
                        definition(fields
                                + ", fullRefresh: {allow: ['HISTORY_MISSING', 'INCOMPLETE_SOURCE', 'MASS_DELETE']}"))
                .json()
                .path("refreshId")
                .stringValue();
    }

    private static List<String> storeAs(JsonNode definition) {
        return definition
                .path("columns")
                .valueStream()
                .filter(column -> column.has("storeAs"))
                .map(column -> column.path("name").stringValue() + " "
                        + column.path("storeAs").stringValue())
                .toList();
    }

    /** In a zone that would shift the column {@code wall}, if that were no {@code timestamp}. */
    private static JsonNode withWallClock(JsonNode definition) {
        definition
                .path("columns")
                .valueStream()
                .filter(column -> column.path("name").stringValue().equals("wall"))
                .forEach(column -> ((ObjectNode) column).put("storeAs", "timestamp"));
        return ((ObjectNode) definition).put("timeZone", "Asia/Tokyo");
    }
}
