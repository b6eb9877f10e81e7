package dev.highwater.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TrackingChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Writes, touches and removes the files of a file set at random, and changes rows by hand, between refreshes and recomputes. */
class KeylessModelTest extends ServiceTest {

    private record Line(int id, int file, int day) {}

    private final Map<Integer, List<Line>> files = new TreeMap<>();

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.highwater.run.KeyedModelTest#seeds")
    void aRecomputeSettlesItsScopeAndARefreshTheRest(int seed) throws IOException {
        Random random = new Random(seed);
        define("""
                primaryKey: null, lastUpdated: null, partitionBy: {column: 'ts', grain: 'day'},
                input: {type: 'fileset', format: 'csv', pattern: '{file}.csv', onRemoved: 'delete'},
                columns: [{name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime'}, {name: 'file', type: 'integer', fromPath: 'file'}]""" + (TrackingChecks.areFor(seed) ? track(false, "row(ts, file)") : ""));
        List<Line> expected = List.of();
        for (int step = 0; step < 12; step++) {
            changeFile(random);
            changeFile(random);
            if (random.nextInt(4) == 0) {
                touchLake();
            }
            int pick = random.nextInt(3);
            int kind = step == 0 ? 0 : random.nextInt(5);
            Predicate<Line> inScope = line ->
                    kind < 2 || (kind == 2 ? line.day() == pick : kind == 3 ? line.id() == pick : line.file() == pick);
            String scope = kind == 2
                    ? "from: '%s', to: '%s'".formatted(LocalDate.ofEpochDay(pick), LocalDate.ofEpochDay(pick + 1L))
                    : "where: [{column: '%s', op: 'eq', value: %d}]".formatted(kind == 3 ? "id" : "file", pick);

            JsonNode result = provenRefresh(
                    kind < 2
                            ? ""
                            : "mode: 'recompute', tables: ['t'], allow: ['EMPTY_SOURCE'], scope: {" + scope + "}");

            List<Line> next = Stream.concat(
                            expected.stream().filter(inScope.negate()),
                            files.values().stream().flatMap(List::stream).filter(inScope))
                    .toList();
            assertThat(table()).as("seed %d, step %d", seed, step).containsExactlyInAnyOrderElementsOf(next);
            assertThat(effect(result)).containsExactly(surplus(next, expected), 0, surplus(expected, next));
            assertCounted(next.size());
            if (kind < 2 && !next.isEmpty() && random.nextBoolean()) {
                damageAndMend(next.get(random.nextInt(next.size())), random);
                assertThat(table()).as("seed %d, step %d", seed, step).containsExactlyInAnyOrderElementsOf(next);
                assertCounted(next.size());
            }
            expected = next;
        }
    }

    private void assertCounted(int rows) {
        assertThat(api.get(table + "/partitions")
                        .path("items")
                        .valueStream()
                        .mapToInt(each -> each.path("rowCount").intValue())
                        .sum())
                .isEqualTo(rows);
        assertThat(status().path("rowCount").intValue()).isEqualTo(rows);
        assertThat(warnings(status())).isSubsetOf("MASS_DELETE");
    }

    private void damageAndMend(Line row, Random random) {
        LocalDate day = LocalDate.ofEpochDay(row.day());
        List<String> damages = List.of("delete from $t", "update $t set id = 9", "insert into $t select * from $t");
        sql(damages.get(random.nextInt(damages.size()))
                + " where id = %d and ts = '%s 00:00Z'".formatted(row.id(), day));

        verification();
        assertThat(warnings(status())).contains("VERIFY_FAILED");

        provenRefresh(
                "mode: 'recompute', tables: ['t'], scope: {from: '%s', to: '%s'}".formatted(day, day.plusDays(1)));
    }

    private void changeFile(Random random) throws IOException {
        int file = random.nextInt(4);
        if (random.nextInt(5) == 0) {
            files.remove(file);
            Files.deleteIfExists(lake.resolve(file + ".csv"));
            return;
        }
        List<Line> lines = IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> new Line(random.nextInt(3), file, random.nextInt(3)))
                .toList();
        files.put(file, lines);
        write(
                file + ".csv",
                "id,ts",
                lines.stream()
                        .map(line -> line.id() + "," + LocalDate.ofEpochDay(line.day()))
                        .collect(joining("\n")));
    }

    private List<Line> table() {
        return jdbc.sql("select id, file, extract(epoch from ts) / 86400 from " + schema + ".t")
                .query((row, number) -> new Line(row.getInt(1), row.getInt(2), row.getInt(3)))
                .list();
    }

    private static int surplus(List<Line> these, List<Line> overThose) {
        List<Line> left = new ArrayList<>(these);
        overThose.forEach(left::remove);
        return left.size();
    }
}
