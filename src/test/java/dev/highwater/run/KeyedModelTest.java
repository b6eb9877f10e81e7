package dev.highwater.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.run.LakeModel.File;
import dev.highwater.run.LakeModel.Line;
import dev.highwater.store.Session;
import dev.highwater.testing.ServiceTest;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Feeds random files in random orders and batches, with few keys and timestamps so that ties are the rule. */
class KeyedModelTest extends ServiceTest {

    private static final int HOURS = 4;
    private static final int KEYS = 12;
    private static final int STEPS = 14;
    private static final LocalDate DAY = LocalDate.of(2024, 1, 1);
    private static final List<String> LAYOUTS = List.of(
            "",
            ", partitionBy: {column: 'day', grain: 'day'}",
            ", partitionBy: {column: 'day', grain: 'day'}, distributeBy: {column: 'id', buckets: 2}");

    private final Map<String, File> files = new TreeMap<>();
    private Random random;
    private Predicate<Line> filter;
    private int cutoff;
    private Map<Integer, Line> expected = Map.of();

    /** More seeds are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 12));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableIsWhatItsFilesGiveHoweverTheyArrive(int seed) {
        random = new Random(seed);
        boolean filtered = seed % 2 == 1;
        filter = line -> !filtered || !line.v().equals("c");
        String layout = LAYOUTS.get(seed % LAYOUTS.size());
        define("columns: [" + COLUMNS + ", {name: 'day', type: 'date'}]" + layout
                + (filtered ? ", filter: [{column: 'v', op: 'ne', value: 'c'}]" : ""));
        writeFile(LakeModel.FULL_DATA);
        writeFile(LakeModel.FULL_DATA);
        for (int step = 0; step < STEPS; step++) {
            for (int batch = random.nextInt(4); batch > 0; batch--) {
                writeFile(random.nextInt(HOURS));
            }
            int choice = step == 0 ? 9 : random.nextInt(10);
            String what = "seed %d, step %d".formatted(seed, step);
            if (choice == 0) {
                fullRefresh(what);
            } else if (choice < 4) {
                recompute(!layout.isEmpty(), what);
            } else {
                check("", LakeModel.rows(inForce(), filter), what);
            }
        }
    }

    private void fullRefresh(String what) {
        writeFile(LakeModel.FULL_DATA);
        cutoff = random.nextInt(HOURS);
        String request = "mode: 'full', tables: ['t'], processIncrementalFrom: '%s'"
                .formatted(LakeModel.FIRST_HOUR.plusSeconds(3600L * cutoff));
        check(request, LakeModel.rows(inForce(), filter), what);
    }

    private void recompute(boolean byRange, String what) {
        LocalDate day = DAY.plusDays(random.nextInt(3));
        String value = value();
        Predicate<Line> inScope =
                line -> byRange ? line.day().equals(day) : line.v().equals(value);
        String scope = byRange
                ? "from: '%s', to: '%s'".formatted(day, day.plusDays(1))
                : "where: [{column: 'v', op: 'eq', value: '%s'}]".formatted(value);
        Map<Integer, LakeModel.Change> winners = LakeModel.winners(inForce());
        Map<Integer, Line> right = LakeModel.rows(inForce(), filter);
        Map<Integer, Line> next = new TreeMap<>(expected);
        for (int id = 0; id < KEYS; id++) {
            LakeModel.Change winner = winners.get(id);
            if ((expected.containsKey(id) && inScope.test(expected.get(id)))
                    || (winner != null && !winner.file().deletes() && inScope.test(winner.line()))) {
                next.compute(id, (key, old) -> right.get(key));
            }
        }
        check("mode: 'recompute', tables: ['t'], scope: {" + scope + "}", next, what);
    }

    private void check(String request, Map<Integer, Line> next, String what) {
        JsonNode result = provenRefresh(request);
        List<Line> actual = jdbc.sql("select id, v, day, ts from " + schema + ".t order by id")
                .query((row, number) -> new Line(
                        row.getInt(1), row.getString(2), row.getObject(3, LocalDate.class), Session.instant(row, "ts")))
                .list();
        assertThat(actual)
                .as("%s, {%s}, with %s", what, request, files.values())
                .containsExactlyElementsOf(next.values());
        int kept = (int) next.keySet().stream().filter(expected::containsKey).count();
        int same = (int) next.values().stream().filter(expected::containsValue).count();
        assertThat(effect(result)).as(what).containsExactly(next.size() - kept, kept - same, expected.size() - kept);
        assertThat(status().path("rowCount").intValue()).as(what).isEqualTo(next.size());
        expected = next;
    }

    private List<File> inForce() {
        return files.values().stream()
                .filter(file -> file.hour() == LakeModel.FULL_DATA || file.hour() >= cutoff)
                .toList();
    }

    /** There are few names, so this often rewrites a file. */
    private void writeFile(int hour) {
        boolean full = hour == LakeModel.FULL_DATA;
        boolean deletes = !full && random.nextInt(3) == 0;
        String folder = full
                ? "t/FullData"
                : "t/IncrementalData/2024/03/01/0%d/%s".formatted(hour, deletes ? "Deletes" : "Upserts");
        List<Line> lines = IntStream.range(0, random.nextInt(6) + (full ? 1 : 0))
                .mapToObj(i -> new Line(
                        random.nextInt(KEYS), value(), DAY.plusDays(random.nextInt(3)), timestamp(full || deletes)))
                .toList();
        File file = new File(folder + "/" + value() + ".csv", hour, deletes, lines);
        files.put(file.path(), file);
        write(
                file.path(),
                "id,v,day,ts",
                lines.stream()
                        .map(line -> "%d,%s,%s,%s"
                                .formatted(line.id(), line.v(), line.day(), Objects.toString(line.ts(), "")))
                        .collect(joining("\n")));
    }

    private Instant timestamp(boolean optional) {
        return optional && random.nextInt(3) == 0
                ? null
                : LakeModel.FIRST_HOUR.plusSeconds(3600L * random.nextInt(3)).minusNanos(random.nextInt(3));
    }

    private String value() {
        return String.valueOf((char) ('a' + random.nextInt(3)));
    }
}
