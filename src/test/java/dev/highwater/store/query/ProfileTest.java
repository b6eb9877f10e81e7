package dev.highwater.store.query;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.highwater.store.commit.PlannerStatistics;
import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class ProfileTest extends ServiceTest {

    private static final String BY_MONTH = "partitionBy: {column: 'ts', grain: 'month'}";

    @Autowired
    PlannerStatistics statistics;

    @ParameterizedTest
    @ValueSource(strings = {"", BY_MONTH})
    void describesEachColumn(String layout) {
        full("a.csv", rows(0, 200, id -> "%d,%s,2024-0%d-01".formatted(id, vOf(id), 1 + id % 2)));
        define(layout);
        refresh();

        JsonNode profile = awaitProfile();
        assertThat(profile.path("estimated").booleanValue()).isTrue();
        assertThat(profile.path("rowCount").intValue()).isEqualTo(200);
        assertThat(summary("id")).isEqualTo("0.0 200 0 199");
        assertThat(column("id").path("histogram"))
                .hasSize(20)
                .allSatisfy(bucket ->
                        assertThat(bucket.path("fraction").doubleValue()).isCloseTo(0.05, within(0.01)));
        // The least is a bound of PostgreSQL's histogram, and the greatest one of its commonest values.
        assertThat(summary("v")).isEqualTo("0.25 51 a101 z");
        assertThat(column("v").path("commonValues")).isEqualTo(Api.json("[{value: 'z', fraction: 0.5}]"));
        assertThat(column("v")
                        .path("histogram")
                        .valueStream()
                        .mapToDouble(bucket -> bucket.path("fraction").doubleValue())
                        .sum())
                .isCloseTo(0.75, within(0.001));
        assertThat(summary("ts")).isEqualTo("0.0 2 2024-01-01T00:00:00Z 2024-02-01T00:00:00Z");
    }

    @Test
    void spellsValuesAsTheRowsDo() {
        String row = """
                {"s": " a,\\"{b}\\\\ ", "i": 9007199254740993, "n": 1.50, "f": 0.30000000000000004, "b": true, \
                "d": "0001-01-01", "t": "1880-03-01T01:02:03.000004+02:00", "g": "6f1c0c5e-0000-4000-8000-00000000abcd", \
                "j": {"a": [1, null]}, "x": "AAEC/w==", "small": -7, "real": 0.1, "short": "é ", "time": "10:00:00.5", \
                "local": "2024-03-31T02:30:00", "words": ["a,b", null, "{\\"}"], "times": ["2024-03-01T10:00:00+02:00"], "none": []}""";
        write("t/a.json", row, row);
        define("""
                input: {type: 'fileset', pattern: 't/{*}.json', format: 'json'}, primaryKey: null, lastUpdated: null,
                columns: [{name: 's', type: 'string'}, {name: 'i', type: 'integer'}, {name: 'n', type: 'decimal'},
                          {name: 'f', type: 'double'}, {name: 'b', type: 'boolean'}, {name: 'd', type: 'date'},
                          {name: 't', type: 'datetime'}, {name: 'g', type: 'guid'}, {name: 'j', type: 'json'},
                          {name: 'x', type: 'binary', binaryEncoding: 'base64'}, {name: 'small', type: 'integer', storeAs: 'smallint'},
                          {name: 'real', type: 'double', storeAs: 'real'}, {name: 'short', type: 'string', storeAs: 'varchar(2)'},
                          {name: 'time', type: 'string', storeAs: 'time'}, {name: 'local', type: 'datetime', storeAs: 'timestamp'},
                          {name: 'words', type: 'json', storeAs: 'text[]'}, {name: 'times', type: 'json', storeAs: 'timestamptz[]'},
                          {name: 'none', type: 'json', storeAs: 'integer[]'}]""");
        refresh();

        JsonNode values = api.get(table + "/rows").required("items").required(0);
        assertThat(values).isNotEmpty().noneMatch(JsonNode::isNull);
        values.forEachEntry((name, value) -> {
            JsonNode column = column(name);
            assertThat(column.at("/commonValues/0/value")).as(name).isEqualTo(value);
            if (!value.isContainer()) {
                assertThat(Stream.of("/min", "/max", "/histogram/0/from").map(column::at))
                        .as(name)
                        .containsOnly(value);
            }
        });
    }

    @Test
    void saysLittleOfNullsAndLongValues() {
        define("");
        assertThat(summary("id")).isEqualTo("null null null null");
        full("a.csv", rows(0, 4, id -> id + "," + "😀".repeat(id < 2 ? 201 : 5000) + ","));
        refresh();

        assertThat(summary("ts")).isEqualTo("1.0 0 null null");
        assertThat(Api.texts(column("v").path("commonValues"), "value")).containsExactly("😀".repeat(200) + "…");
        assertThat(column("id").path("histogram"))
                .map(bucket -> bucket.path("fraction").doubleValue())
                .containsExactly(0.25, 0.25, 0.25, 0.25);
    }

    @Test
    void aSmallTableIsSampledAgainWhenATenthHasChangedOrAColumnIsAdded() {
        full("a.csv", rows(0, 100, id -> id + ",a,"));
        define("");
        refresh();
        upserts("2024/03/10/05", "u.csv", rows(100, 106, id -> id + ",b,2024-03-10"));
        refresh();
        assertThat(summary("v")).isEqualTo("0.0 1 a a");
        upserts("2024/03/10/06", "u.csv", rows(106, 112, id -> id + ",b,2024-03-10"));
        refresh();
        assertThat(summary("v")).isEqualTo("0.0 2 a b");

        api.put(table, definition("columns: [" + COLUMNS + ", {name: 'more', type: 'date', optional: true}]"))
                .expect(200);
        statistics.analyzeDue(DATABASE.dataSource());
        assertThat(summary("more")).isEqualTo("1.0 0 null null");
    }

    @Test
    void aLargeTableIsSampledAfterItsCommitAndShowsNoValueFromBeforeAFullRefresh() throws SQLException {
        full("a.csv", rows(0, 1500, id -> id + "," + "a".repeat(900) + ","));
        define("");
        refresh();
        awaitProfile();
        upserts("2024/03/10/05", "u.csv", "1,b,2024-03-10", "2,b,2024-03-10");
        refresh();
        statistics.analyzeDue(DATABASE.dataSource());
        assertThat(summary("v")).startsWith("0.0 1 aaa");

        full("a.csv", rows(0, 1500, id -> id + ",b,"));
        try (OpenTransaction vacuum = hold("lock table $t in share update exclusive mode")) {
            refresh("mode: 'full', tables: ['t']");
            assertThat(summary("v")).isEqualTo("null null null null");
        }

        awaitProfile();
        assertThat(summary("v")).isEqualTo("0.0 1 b b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", BY_MONTH})
    void showsNoErasedValueEvenIfPostgresKeepsIt(String layout) {
        full("a.csv", rows(0, 4, id -> id + ",secret" + id + ",2024-01-01"));
        define(layout);
        refresh();
        awaitProfile();
        erase(0);
        assertThat(summary("v")).isEqualTo("0.0 3 secret1 secret3");

        deletes("2024/03/10/05", "d.csv", rows(1, 4, id -> id + ",2024-03-10"));
        refresh();
        assertThat(summary("v")).isEqualTo("null null null null");
        erase(1);
        upserts("2024/03/10/06", "u.csv", "7,open,2024-01-02");
        refresh();

        assertThat(api.get(table + "/profile").toString()).doesNotContain("secret");
        assertThat(awaitProfile().toString()).doesNotContain("secret");
    }

    @Test
    void waitsForNoLockAndIsRefusedUnderRowSecurity() throws SQLException {
        full("a.csv", "1,a,", "2,b,");
        define("");
        refresh();
        try (OpenTransaction alter = hold("lock table $t")) {
            assertThat(summary("v")).isEqualTo("0.0 2 a b");
        }

        sql("alter table $t enable row level security, force row level security");
        api.call("GET", table + "/profile", null).problem(409, "ROW_SECURITY");
    }

    private void erase(int id) {
        result(
                api.post(table + "/erasures", "{keys: [[%d]]}".formatted(id))
                        .expect(202)
                        .path("id")
                        .stringValue(),
                "SUCCEEDED");
    }

    private JsonNode awaitProfile() {
        return Waiting.until(() -> api.get(table + "/profile"), profile -> profile.hasNonNull("analyzedAt"));
    }

    private JsonNode column(String name) {
        return api.get(table + "/profile")
                .path("columns")
                .valueStream()
                .filter(column -> column.path("name").stringValue().equals(name))
                .findFirst()
                .orElseThrow();
    }

    /** Its share of nulls, its distinct values, its least and its greatest. */
    private String summary(String name) {
        return Stream.of("nullFraction", "distinct", "min", "max")
                .map(column(name)::required)
                .map(value -> value.isString() ? value.stringValue() : value.toString())
                .collect(joining(" "));
    }

    private static String vOf(int id) {
        return id % 2 == 0 ? "z" : id % 4 == 1 ? "a" + (100 + id) : "";
    }

    private static String[] rows(int from, int to, IntFunction<String> row) {
        return IntStream.range(from, to).mapToObj(row).toArray(String[]::new);
    }
}
