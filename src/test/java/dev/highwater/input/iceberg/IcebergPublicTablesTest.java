package dev.highwater.input.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.util.FileSystemUtils;
import tools.jackson.databind.JsonNode;

/** The tables of duckdb-iceberg's tests, as discovery proposes them. */
@EnabledIfSystemProperty(named = "highwater.publicData", matches = ".+")
class IcebergPublicTablesTest extends ServiceTest {

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            equality_deletes;          string_agg(concat(id, name), ' ' order by id);                  4d 5e
            hive_partitioned_table;    count(*), sum(user_id), max(event_date), count(event_type);     6 302445 2024-01-04 6
            name_mapping;              count(*), sum(a), count(b);                                     10000 49995000 0
            add_columns_with_defaults; count(*), sum(col_integer);                                     3 1137927
            partition_integer;         count(*), sum(partition_col);                                   2 1379
            map_column;                count(*), min(jsonb_typeof(metadata));                          2 object
            uuid;                      count(distinct uuid), min(cast(pg_typeof(uuid) as text));       10 uuid
            """)
    void eachHasTheRowsThatOtherReadersFind(String name, String figures, String expected) throws IOException {
        copy(name);
        adopt();

        JsonNode result = refresh();

        assertThat(warnings(result)).isEmpty();
        assertThat(result.path("icebergSnapshot").stringValue()).matches("\\d+");
        assertThat(query("select concat_ws(' ', " + figures + ") from $t")).containsExactly(expected);
        assertThat(effect(refresh("mode: 'full', tables: ['t']"))).containsExactly(0, 0, 0);
    }

    @Test
    void olderRowsHaveTheDefaultOfEachType() throws IOException {
        copy("add_columns_with_defaults");
        adopt();

        refresh();

        assertThat(query("""
                        select distinct concat_ws('|', col_boolean, col_long, cast(col_float as real), col_double, col_decimal, col_date, col_time,
                                                  col_timestamp at time zone 'UTC', col_timestamptz at time zone 'UTC', col_string, col_uuid,
                                                  col_fixed, col_binary)
                        from $t where col_integer = 342342"""))
                .containsExactly("t|-9223372036854775808|0.34234|0.342343242342342|12345.00|2003-10-20|00:00:00.012345"
                        + "|1970-01-01 00:00:00.012345|1970-01-01 00:00:00.012345|HELLO|f79c3e09-677c-4bbd-a479-3f349cb785e7"
                        + "|\\x010203ff03|\\x0102");
    }

    @Test
    void equalityDeletesAreFollowedCommitByCommit() throws IOException {
        copy("equality_deletes");
        adopt();
        List<String> states = new ArrayList<>();

        for (int version : new int[] {2, 4, 5, 6, 7}) {
            Files.writeString(lake.resolve("t/metadata/version-hint.text"), version + "\n");
            provenRefresh("");
            states.addAll(query("select string_agg(concat(id, name), ' ' order by id) from $t"));
        }

        assertThat(states).containsExactly("1a 2b 3c 4d", "3c 4d", "4d", "4d 5e 6f", "4d 5e");
    }

    private void copy(String name) throws IOException {
        FileSystemUtils.copyRecursively(
                Path.of(System.getProperty("highwater.publicData"), "iceberg", name), lake.resolve("t"));
    }

    private void adopt() {
        JsonNode proposed =
                api.post(source + "/discover", "{path: ''}").expect(200).path("tables");
        assertThat(proposed).hasSize(1);
        api.post(source + "/tables", proposed.get(0)).expect(201);
    }
}
