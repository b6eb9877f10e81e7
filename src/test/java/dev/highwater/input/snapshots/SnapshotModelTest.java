package dev.highwater.input.snapshots;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TrackingChecks;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.FileSystemUtils;

/** Writes, rewrites and removes snapshots at random, a few steps at a time, while their markers come and go. */
class SnapshotModelTest extends ServiceTest {

    private static final int DAYS = 5;

    /** By day, then by the name of the file. */
    private final NavigableMap<Integer, Map<String, List<String>>> snapshots = new TreeMap<>();

    private final Set<Integer> marked = new HashSet<>();
    /** The rows of each snapshot that the history has taken in, by day. */
    private final Map<Integer, List<String>> states = new TreeMap<>();

    private int appliedDay = -1;
    private List<String> expected = List.of();
    private int fileCount;

    /** With and without a key, and with and without partitions. More are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableEqualsTheNewestSnapshotThatWasEverReady(int seed) throws IOException {
        Random random = new Random(seed);
        boolean keyed = seed % 2 == 0;
        define("""
                input: {type: 'snapshots', format: 'csv', pattern: '{at:yyyy}-{at:M}-{at:d}/{*}.csv', readyMarker: '_SUCCESS'},
                lastUpdated: null, maxDeletePercent: 100, primaryKey: %s, partitionBy: %s""".formatted(keyed ? "['id']" : "null", seed % 4 < 2 ? "null" : "{column: 'ts', grain: 'day'}")
                + (TrackingChecks.areFor(seed) ? track(keyed, "v") : ""));
        for (int step = 0; step < 10; step++) {
            change(random, Math.min(DAYS, 1 + step / 2), keyed);
            if (random.nextBoolean()) {
                change(random, 1 + random.nextInt(Math.min(DAYS, 1 + step)), keyed);
            }
            String place = "seed %d, step %d".formatted(seed, step);
            List<String> before = expected;
            boolean follows = follow();
            if (step > 0 && random.nextInt(4) == 0) {
                // Whether or not a guard stops it, the refresh after it must come to the same rows.
                awaitEnd(
                        start(
                                random.nextBoolean()
                                        ? "mode: 'full', tables: ['t']"
                                        : "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'lt', value: 3}]}"));
                provenRefresh("");
            } else {
                List<Integer> effect = effect(provenRefresh(""));
                assertThat(effect.get(0) + effect.get(1)).as(place).isEqualTo(surplus(expected, before));
            }
            assertThat(rows()).as(place).containsExactlyInAnyOrderElementsOf(expected);
            assertThat(status().path("rowCount").intValue()).as(place).isEqualTo(expected.size());
            assertThat(warnings(status()).contains("SNAPSHOT_MISSING"))
                    .as(place)
                    .isEqualTo(!follows && appliedDay > 0 && !snapshots.containsKey(appliedDay));
            if (keyed) {
                tracking.ifPresent(checks -> assertThat(checks.history())
                        .as("%s, after %s", place, states)
                        .containsExactlyElementsOf(history()));
            }
        }
    }

    private boolean follow() {
        Optional<Integer> newest = snapshots.descendingKeySet().stream()
                .filter(day -> day >= appliedDay && marked.contains(day))
                .findFirst();
        newest.ifPresent(day -> {
            marked.stream().filter(whole -> whole > appliedDay).forEach(whole -> states.put(whole, rowsOf(whole)));
            appliedDay = day;
            expected = rowsOf(day);
            states.put(day, expected);
        });
        return newest.isPresent();
    }

    private List<String> rowsOf(int day) {
        return snapshots.get(day).values().stream().flatMap(List::stream).toList();
    }

    private List<HistoryModel.Version> history() {
        HistoryModel history = new HistoryModel();
        states.forEach((day, rows) -> history.become(
                rows.stream()
                        .map(row -> row.split("=", 2))
                        .collect(toMap(row -> Integer.valueOf(row[0]), row -> row[1])),
                Instant.parse("2024-01-0%dT00:00:00Z".formatted(day))));
        return history.versions();
    }

    private void change(Random random, int day, boolean keyed) throws IOException {
        String folder = "2024-1-" + day + "/";
        int kind = random.nextInt(6);
        if (kind == 0 && snapshots.containsKey(day)) {
            write(folder + "_SUCCESS");
            marked.add(day);
            return;
        }
        FileSystemUtils.deleteRecursively(lake.resolve(folder));
        snapshots.remove(day);
        marked.remove(day);
        if (kind == 1) {
            return;
        }
        Map<String, List<String>> files = draw(random, keyed);
        files.forEach((name, rows) -> write(
                folder + name,
                "id,v,ts",
                rows.stream()
                        .map(row -> row.replace('=', ',') + ",2024-01-0" + (1 + row.length() % 2))
                        .collect(joining("\n"))));
        snapshots.put(day, files);
        if (kind > 2) {
            write(folder + "_SUCCESS");
            marked.add(day);
        }
    }

    /** One file has a name that no earlier one had, so that no rewrite looks like a snapshot that is expiring. */
    private Map<String, List<String>> draw(Random random, boolean keyed) {
        List<String> names =
                List.of("new-" + ++fileCount + ".csv", "a.csv", "b.csv").subList(0, 1 + random.nextInt(3));
        Map<String, List<String>> files = new TreeMap<>();
        names.forEach(name -> files.put(name, new ArrayList<>()));
        List<Integer> ids = new ArrayList<>(keyed ? List.of(1, 2, 3, 4, 5, 6) : List.of(1, 1, 1, 2, 2, 3));
        Collections.shuffle(ids, random);
        for (int id : ids.subList(0, 3 + random.nextInt(4))) {
            files.get(names.get(random.nextInt(names.size()))).add(id + (random.nextInt(4) == 0 ? "=bb" : "=a"));
        }
        return files;
    }

    private static int surplus(List<String> these, List<String> overThose) {
        List<String> left = new ArrayList<>(these);
        overThose.forEach(left::remove);
        return left.size();
    }
}
