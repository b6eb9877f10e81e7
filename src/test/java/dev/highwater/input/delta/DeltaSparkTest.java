package dev.highwater.input.delta;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.TypedReading;
import dev.highwater.input.Pruning;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.model.Input;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.SparkSql;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/**
 * Tables that delta-spark writes. After each statement, a table with a key and one without must hold what Spark reads.
 */
@Tag("external")
class DeltaSparkTest extends ServiceTest {

    private static final String ID_V_P =
            "{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'p', type: 'string'}";

    private static SparkSql spark;

    /** An expression that spells a row, in both dialects of SQL. */
    private String spelling = "concat_ws('|', id, coalesce(v, 'null'), coalesce(p, 'null'))";

    @BeforeAll
    static void startSpark() throws IOException {
        spark = SparkSql.withDelta();
    }

    @AfterAll
    static void stopSpark() {
        spark.close();
    }

    @Test
    void filesThatAreCopiedOnWrite() throws IOException {
        defineBoth(ID_V_P);
        spark("""
                create table $t (id long, v string, p string) using delta partitioned by (p)
                tblproperties (delta.checkpointInterval = 4, delta.enableChangeDataFeed = true)""");
        follow("insert into $t values (1, 'a', 'x'), (2, 'b', 'x'), (3, null, 'a/b c+%:é'), (4, 'd', null)", 4, 0, 0);
        follow("update $t set p = 'y' where id = 2", 0, 1, 0);
        follow("""
                merge into $t t using (select * from values (1, 'A'), (3, 'gone'), (5, 'e') v (id, v)) s on t.id = s.id
                when matched and s.v = 'gone' then delete when matched then update set v = s.v
                when not matched then insert (id, v, p) values (s.id, s.v, 'y')""", 1, 1, 1);
        List<String> written = rowVersions();
        assertThat(follow("optimize $t", 0, 0, 0).path("filesRead").intValue()).isEqualTo(1);
        assertThat(rowVersions()).isEqualTo(written);

        spark("alter table $t add column extra int");
        spelling += " || coalesce(extra, -1)";
        follow("insert into $t values (6, 'f', 'x', 60)", 1, 0, 0);
        follow("delete from $t where id = 5", 0, 0, 1);

        spark("insert overwrite $t values (1, 'A', 'x', null), (2, 'B', 'y', 20), (7, 'g', 'z', 70)");
        assertThat(warnings(follow("vacuum $t retain 0 hours", 1, 1, 2))).containsExactly("DELTA_HISTORY_GAP");
    }

    @Test
    void deletionVectorsUnderColumnMappingAndCheckpointsWithSidecars() throws IOException {
        defineBoth(ID_V_P);
        spark("""
                create table $t using delta partitioned by (p) tblproperties (
                delta.enableDeletionVectors = true, delta.columnMapping.mode = 'name',
                delta.checkpointPolicy = 'v2', delta.checkpointInterval = 2)
                as select id, concat('v', id) as v, cast(id % 2 as string) as p from range(100)""");
        follow("delete from $t where id % 10 = 0", 90, 0, 0);
        follow("update $t set v = 'new' where id between 11 and 13", 0, 3, 0);
        assertThat(Api.texts(api.get(table + "/files").path("items"), "version"))
                .anyMatch(version -> version.contains("without"));
        assertThat(lake.resolve("t/_delta_log/_sidecars")).isNotEmptyDirectory();
        follow("optimize $t", 0, 0, 0);
        follow("restore table $t to version as of 0", 10, 3, 0);

        spark("alter table $t drop column v");
        follow("alter table $t add column v string", 0, 100, 0);
    }

    @Test
    void everyTypeUnderMappingByIdAsValueAndAsPartition() throws IOException {
        List<String> types =
                List.of("int", "decimal(20,2)", "double", "boolean", "date", "timestamp", "timestamp_ntz", "binary");
        List<String> declared =
                List.of("integer", "decimal", "double", "boolean", "date", "datetime", "datetime", "binary");
        String values = "-7, 12.50, 1.5E300, true, date'1999-12-31', timestamp'2024-03-31 02:30:00.123456',"
                + " timestamp_ntz'2024-03-31 02:30:00', X'4142'";
        String columns = each(types, "c%d %s") + ", " + each(types, "p%d %s");
        spark("""
                create table $t (id int, %s, n struct<old: int, gone: int, m: map<string, array<struct<x: int>>>>)
                using delta partitioned by (%s) tblproperties (delta.columnMapping.mode = 'id', delta.enableTypeWidening = true)""".formatted(columns, each(types, "p%d")));
        spark("insert into $t values (1, %s, %s, struct(1, 2, map('k', array(struct(3)))))".formatted(values, values));
        spark("alter table $t rename column n.old to renamed");
        spark("alter table $t drop column n.gone");
        spark("alter table $t alter column c0 type long");
        define(
                "input: {type: 'delta', root: 't'}, lastUpdated: null, columns: [{name: 'id', type: 'integer'}, {name: 'n', type: 'json'}, "
                        + each(declared, "{name: 'c%d', type: '%s'}") + ", "
                        + each(declared, "{name: 'p%d', type: '%s'}") + "]");

        assertThat(warnings(refresh())).isEmpty();

        String spelled =
                "select concat_ws('|', #0, #1, #2, #3, #4, #5 at time zone 'UTC', #6 at time zone 'UTC', #7) from $t";
        for (String prefix : List.of("c", "p")) {
            assertThat(query(spelled.replace("#", prefix)))
                    .containsExactly(
                            "-7|12.50|1.5e+300|t|1999-12-31|2024-03-31 02:30:00.123456|2024-03-31 02:30:00|\\x4142");
        }
        assertThat(query("select n from $t")).containsExactly("{\"m\": {\"k\": [{\"x\": 3}]}, \"renamed\": 1}");
    }

    @Test
    void typesThatKernelRefusesFromACheckpoint() throws IOException {
        spark("set spark.databricks.delta.schema.typeCheck.enabled = false");
        spark("""
                create table $t using delta partitioned by (p) tblproperties (delta.checkpointInterval = 1) as
                select 1 as id, interval '-1-2' year to month as months, interval '1 02:03:04.5' day to second as micros,
                interval '-25:30' hour to minute as p, parse_json('[1]') as extra""");
        spark("insert into $t select 2, null, null, null, null");
        spark("reset spark.databricks.delta.schema.typeCheck.enabled");
        define(
                "input: {type: 'delta', root: 't'}, lastUpdated: null, onNewColumn: 'add', columns: [{name: 'id', type: 'integer'}]");

        refresh();

        assertThat(query("select concat_ws('|', id, months, micros, p) from $t order by id"))
                .containsExactly("1|P-14M|P1DT7384.5S|P-1DT-5400S", "2");
    }

    @Test
    void statisticsRuleOutNoMatchingRowAsJsonOrAsAStruct() throws IOException {
        spark("""
                create table $t (n long, f float, d decimal(20,3), s string, day date, at timestamp, local timestamp_ntz)
                using delta tblproperties (delta.columnMapping.mode = 'name', delta.checkpointInterval = 3,
                delta.checkpoint.writeStatsAsJson = false, delta.checkpoint.writeStatsAsStruct = true)""");
        for (int n = 1; n <= 3; n++) {
            spark("""
                    insert into $t select /*+ coalesce(1) */ # + id, #.1, 9007199254740992.00# + id,
                    concat(repeat('#', 31 + int(id)), '😀', id), date'2024-01-0#', timestamp'2024-01-0# 10:00:00.000999',
                    timestamp_ntz'2024-03-31 0#:30:00.000999' from range(2)""".replace("#", Integer.toString(n)));
            if (n > 1) {
                Pruning pruning = new Pruning(TypedReading.storageOf(lake.resolve("t")), new Input.Delta("t"));
                assertThat(pruning.checkThatNoMatchingRowIsRuledOut())
                        .containsExactly("at", "d", "day", "f", "local", "n", "s");
                assertThat(pruning.left("day", ColumnType.DATE, Condition.Op.EQ, "2024-01-02"))
                        .hasSize(1);
            }
        }
        assertThat(lake.resolve("t/_delta_log/00000000000000000003.checkpoint.parquet"))
                .exists();
    }

    private void defineBoth(String columns) {
        String fields =
                "input: {type: 'delta', root: 't'}, lastUpdated: null, onNewColumn: 'add', columns: [" + columns + "]";
        define(fields);
        define(fields + ", name: 'u', primaryKey: null");
    }

    /** Runs the statement, refreshes both tables, and gives the result of the one with a key. */
    private JsonNode follow(String statement, int inserted, int updated, int deleted) throws IOException {
        spark(statement);
        String id = start("");
        JsonNode keyed = result(id, "SUCCEEDED");
        List<String> expected = spark("select " + spelling + " from $t");
        for (String name : List.of("t", "u")) {
            assertThat(query("select %s from %s.%s".formatted(spelling, schema, name)))
                    .as("%s after %s", name, statement)
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
        assertThat(effect(keyed)).as(statement).containsExactly(inserted, updated, deleted);
        assertThat(effect(api.awaitEnd(id).at("/tables/1")))
                .as(statement)
                .containsExactly(inserted + updated, 0, deleted + updated);
        return keyed;
    }

    private List<String> spark(String statement) throws IOException {
        return spark.run(statement.replace("$t", "delta.`" + lake.resolve("t") + "`"));
    }

    private List<String> rowVersions() {
        return query("select concat(xmin, ctid) from $t union all select concat(xmin, ctid) from " + schema
                + ".u order by 1");
    }

    /** The template for each of the types, with its number for {@code %d} and its name for {@code %s}. */
    private static String each(List<String> types, String template) {
        return IntStream.range(0, types.size())
                .mapToObj(at -> template.replace("%d", Integer.toString(at)).replace("%s", types.get(at)))
                .collect(joining(", "));
    }
}
