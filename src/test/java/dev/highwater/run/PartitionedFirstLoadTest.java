package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.time.LocalDate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Without a key, lanes copy straight into partitions, which come into being as they meet their first rows. */
class PartitionedFirstLoadTest extends ServiceTest {

    private static final int FILES = 6;
    private static final int ROWS = 300;
    private static final int DAYS = 7;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    @ParameterizedTest
    @ValueSource(strings = {"", ", distributeBy: {column: 'id', buckets: 2}, loadedAt: 'loaded'"})
    void lanesMeetTheSameDaysInDifferentOrders(String more) {
        for (int file = 0; file < FILES; file++) {
            int first = file * ROWS;
            write(
                    "t/" + file + ".csv",
                    "id,v,ts",
                    "-1,filtered,2020-01-01",
                    IntStream.range(first, first + ROWS)
                            .mapToObj(id -> id + ",v," + FIRST_DAY.plusDays(id % DAYS))
                            .collect(Collectors.joining("\n")));
        }
        write("t/z.csv", "id,v,ts", "-2,v,2021-01-01", "bad,v,2021-01-01");
        define("""
                input: {type: 'fileset', format: 'csv', pattern: 't/{*}.csv'}, primaryKey: null, lastUpdated: null,
                partitionBy: {column: 'ts', grain: 'day'}, filter: [{column: 'v', op: 'ne', value: 'filtered'}]""" + more);
        failure("BAD_ROW", "");
        assertThat(query("select tablename from pg_tables where schemaname = '%s'".formatted(schema)))
                .isEmpty();

        write("t/z.csv", "id,v,ts");
        assertThat(effect(provenRefresh(""))).containsExactly(FILES * ROWS, 0, 0);

        assertThat(query("select count(distinct id) from $t")).containsExactly(Integer.toString(FILES * ROWS));
        assertThat(Api.texts(api.get(table + "/partitions").path("items"), "rowCount"))
                .hasSize(DAYS)
                .containsExactlyInAnyOrderElementsOf(query("select count(*) from $t group by ts"));
    }
}
