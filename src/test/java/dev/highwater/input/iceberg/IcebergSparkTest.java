package dev.highwater.input.iceberg;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.SparkSql;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/**
 * Tables that Iceberg's Spark runtime writes. After each step, a table with a key and one without must hold what Spark
 * reads. {@code -Dhighwater.seed} gives other workloads.
 */
@Tag("external")
class IcebergSparkTest extends ServiceTest {

    private static final String INPUT = "input: {type: 'iceberg', root: 'db/t'}, lastUpdated: null";

    /** Spells a row in both dialects of SQL. */
    private static final String SPELLING =
            "concat_ws('|', id, coalesce(v, 'null'), coalesce(p, 'null'), coalesce(x, 'null'))";

    private record Sample(String name, String type, String literal, String declared, String inPostgres) {}

    private static final List<Sample> PRIMITIVES = List.of(
            new Sample("flag", "boolean", "true", "boolean", "true"),
            new Sample("small", "int", "-7", "integer", "-7"),
            new Sample("large", "long", "-9007199254740993", "integer", "-9007199254740993"),
            new Sample("single", "float", "1.5F", "double", "1.5"),
            new Sample("wide", "double", "1.5E300", "double", "1.5e+300"),
            new Sample("cents", "decimal(9,2)", "-12.50", "decimal", "-12.50"),
            new Sample("more", "decimal(18,2)", "1234567890123456.50", "decimal", "1234567890123456.50"),
            new Sample("most", "decimal(38,3)", "-12345678901234567890.125", "decimal", "-12345678901234567890.125"),
            new Sample("old", "date", "date'1500-02-28'", "date", "1500-02-28"),
            new Sample(
                    "instant",
                    "timestamp",
                    "timestamp'1969-12-31 02:30:00.123456'",
                    "datetime",
                    "1969-12-31 02:30:00.123456+00"),
            new Sample(
                    "local",
                    "timestamp_ntz",
                    "timestamp_ntz'2024-03-31 02:30:00'",
                    "datetime",
                    "2024-03-31 02:30:00+00"),
            new Sample("words", "string", "'größe'", "string", "größe"),
            new Sample("bytes", "binary", "X'00FF41'", "binary", "\\x00ff41"));

    private static final List<Sample> NESTED = List.of(
            new Sample(
                    "list",
                    "array<array<int>>",
                    "array(array(1, null), array(), null)",
                    "json",
                    "[[1, null], [], null]"),
            new Sample("by_number", "map<int, string>", "map(1, 'a', 2, null)", "json", "{\"1\": \"a\", \"2\": null}"),
            new Sample(
                    "by_date",
                    "map<date, decimal(5,2)>",
                    "map(date'2024-02-29', 1.50)",
                    "json",
                    "{\"2024-02-29\": 1.50}"),
            new Sample(
                    "by_struct",
                    "map<struct<k: int>, boolean>",
                    "map(struct(1), true)",
                    "json",
                    "{\"{\\\"k\\\":1}\": true}"),
            new Sample(
                    "tree",
                    "struct<old: int, gone: int, `a b`: map<string, array<struct<x: int>>>>",
                    "struct(1, 2, map('k', array(struct(3))))",
                    "json",
                    "{\"a b\": {\"k\": [{\"y\": 3}]}, \"gone\": null, \"renamed\": 1}"));

    private static SparkSql spark;

    private List<String> loaded = List.of();

    @BeforeAll
    static void startSpark() throws IOException {
        spark = SparkSql.withIceberg();
    }

    @AfterAll
    static void stopSpark() {
        spark.close();
    }

    @BeforeEach
    void makeTheLakeACatalog() throws IOException {
        String catalog = "set spark.sql.catalog." + schema;
        spark.run(catalog + " = org.apache.iceberg.spark.SparkCatalog");
        spark.run(catalog + ".type = hadoop");
        spark.run(catalog + ".warehouse = " + lake);
    }

    @ParameterizedTest
    @CsvSource({
        "1, parquet, copy-on-write, file",
        "2, avro, merge-on-read, partition",
        "2, parquet, merge-on-read, file",
        "3, parquet, merge-on-read, file"
    })
    void aWorkloadIsFollowed(int version, String format, String mode, String deleteScope) throws IOException {
        Random random = new Random(Objects.hash(Long.getLong("highwater.seed", 0), version, format));
        defineBoth();
        for (List<String> step : new SparkWorkload(random, version, format, mode, deleteScope).steps()) {
            follow(step.toArray(String[]::new));
        }
    }

    @Test
    void addedFilesAreReadByTheNameMappingAndTheirPartitions() throws IOException {
        defineBoth();
        spark("""
                create table %s_plain using parquet partitioned by (p) location '%s' as
                select cast(id as int) as id, concat('v', id) as x, concat('x', id) as v, concat('p ', id %% 2) as p
                from range(10)""".formatted(schema, lake.resolve("db/t/added")));
        spark("""
                create table $t (id int, v string, p string, x string) using iceberg partitioned by (p)
                tblproperties ('write.delete.mode' = 'merge-on-read')""");
        follow("call $system.add_files(table => 'db.t', source_table => 'spark_catalog.default.%s_plain')"
                .formatted(schema));
        assertThat(loaded).hasSize(10).contains("3|x3|p 1|v3");

        follow("delete from $t where id in (3, 4)");
        follow("alter table $t rename column x to former", "alter table $t add column x string");
        assertThat(loaded).hasSize(8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "avro"})
    void everyTypeAsValueAndAsPartition(String format) throws IOException {
        spark("""
                create table $t (id int, %s, %s, %s, extra variant) using iceberg partitioned by (%s)
                tblproperties ('format-version' = '3', 'write.format.default' = '%s')""".formatted(
                        each(PRIMITIVES, sample -> sample.name() + " " + sample.type()),
                        each(PRIMITIVES, sample -> "p_" + sample.name() + " " + sample.type()),
                        each(NESTED, sample -> sample.name() + " " + sample.type()),
                        each(PRIMITIVES, sample -> "p_" + sample.name()),
                        format));
        spark("insert into $t select 1, %1$s, %1$s, %2$s, parse_json('[1]')"
                .formatted(each(PRIMITIVES, Sample::literal), each(NESTED, Sample::literal)));
        spark("insert into $t (id) values (2)");
        spark("alter table $t rename column tree.old to renamed");
        spark("alter table $t rename column tree.`a b`.value.element.x to y");
        spark("alter table $t drop column tree.gone");
        spark("alter table $t add column tree.gone int");
        spark("alter table $t alter column small type long");
        spark("alter table $t alter column single type double");
        spark("alter table $t alter column cents type decimal(20,2)");
        Function<Sample, String> column =
                sample -> "{name: '%s', type: '%s'}".formatted(sample.name(), sample.declared());
        define("%s, columns: [{name: 'id', type: 'integer'}, %s, %s, %s]"
                .formatted(
                        INPUT,
                        each(PRIMITIVES, column),
                        each(PRIMITIVES, column).replace("name: '", "name: 'p_"),
                        each(NESTED, column)));

        assertThat(warnings(refresh())).isEmpty();

        for (Sample sample : PRIMITIVES) {
            expect(sample.name(), sample);
            expect("p_" + sample.name(), sample);
        }
        NESTED.forEach(sample -> expect(sample.name(), sample));
    }

    private void expect(String column, Sample sample) {
        String value = sample.declared().equals("datetime") ? "(\"%s\" at time zone 'UTC') || '+00'" : "\"%s\"";
        assertThat(query("select cast(%s as text) from $t order by id".formatted(value.formatted(column))))
                .as(column)
                .containsExactly(sample.inPostgres(), null);
    }

    private void defineBoth() {
        String fields = INPUT + """
                , columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'p', type: 'string'},
                            {name: 'x', type: 'string'}]""";
        define(fields);
        define(fields + ", name: 'u', primaryKey: null");
    }

    /** Runs the statements, refreshes both tables, and checks their rows and counts. */
    private void follow(String... statements) throws IOException {
        for (String statement : statements) {
            spark(statement);
        }
        String step = String.join("; ", statements);
        JsonNode results = api.awaitEnd(start("")).path("tables");
        assertThat(Api.texts(results, "status")).as("%s: %s", step, results).containsOnly("SUCCEEDED");
        List<String> expected = spark("select " + SPELLING + " from $t");
        for (String name : List.of("t", "u")) {
            assertThat(query("select %s from %s.%s".formatted(SPELLING, schema, name)))
                    .as("%s after %s", name, step)
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
        List<String> come = idsOnlyIn(expected, loaded);
        List<String> gone = idsOnlyIn(loaded, expected);
        int updated = (int) come.stream().filter(gone::contains).count();
        assertThat(effect(results.path(0)))
                .as(step)
                .containsExactly(come.size() - updated, updated, gone.size() - updated);
        assertThat(effect(results.path(1))).as(step).containsExactly(come.size(), 0, gone.size());
        loaded = expected;
    }

    private List<String> spark(String statement) throws IOException {
        return spark.run(statement.replace("$t", schema + ".db.t").replace("$system", schema + ".system"));
    }

    private static List<String> idsOnlyIn(List<String> rows, List<String> others) {
        return rows.stream()
                .filter(row -> !others.contains(row))
                .map(row -> row.substring(0, row.indexOf('|')))
                .toList();
    }

    private static String each(List<Sample> samples, Function<Sample, String> text) {
        return samples.stream().map(text).collect(joining(", "));
    }
}
