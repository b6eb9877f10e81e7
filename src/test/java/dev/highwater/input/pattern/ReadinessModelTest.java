package dev.highwater.input.pattern;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.util.FileSystemUtils;

/** Overwrites the folders of a file set a step at a time, as a job does, with refreshes of every mode in between. */
class ReadinessModelTest extends ServiceTest {

    private static final int FOLDERS = 3;

    private final Map<Integer, List<String>> written = new TreeMap<>();
    private final Map<Integer, List<String>> applied = new TreeMap<>();
    private final Set<Integer> marked = new HashSet<>();
    private int fileCount;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 2));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void eachFolderGivesWhatItHeldWhenItWasLastSeenMarked(int seed) throws IOException {
        Random random = new Random(seed);
        define("""
                input: {type: 'fileset', format: 'csv', pattern: '{folder}/{*}.csv', onRemoved: 'delete', readyMarker: '_SUCCESS'},
                primaryKey: null, lastUpdated: null, columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]""" + (seed % 2 == 0 ? track(false, "v") : ""));
        refresh();
        for (int step = 0; step < 12; step++) {
            for (int changes = 0; changes < 3; changes++) {
                change(random.nextInt(FOLDERS), random);
            }
            String place = "seed %d, step %d".formatted(seed, step);
            List<String> kept = applied.entrySet().stream()
                    .filter(folder -> !marked.contains(folder.getKey()))
                    .flatMap(folder -> folder.getValue().stream())
                    .toList();
            awaitEnd(
                    start(
                            random.nextBoolean()
                                    ? "mode: 'full', tables: ['t']"
                                    : "mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'lt', value: 2}]}"));
            assertThat(rows()).as(place).containsAll(kept);

            provenRefresh("");

            marked.forEach(folder -> applied.put(folder, List.copyOf(written.getOrDefault(folder, List.of()))));
            assertThat(rows())
                    .as(place)
                    .containsExactlyInAnyOrderElementsOf(
                            applied.values().stream().flatMap(List::stream).toList());
        }
    }

    private void change(int folder, Random random) throws IOException {
        if (random.nextInt(3) == 0) {
            write(folder + "/_SUCCESS");
            marked.add(folder);
            return;
        }
        if (marked.remove(folder)) {
            FileSystemUtils.deleteRecursively(lake.resolve(Integer.toString(folder)));
            written.remove(folder);
        }
        String row = random.nextInt(FOLDERS) + "=" + ++fileCount;
        List<String> rows = written.computeIfAbsent(folder, first -> new ArrayList<>());
        write(
                "%d/%d.csv".formatted(folder, random.nextBoolean() ? rows.size() : 100 + fileCount),
                "id,v",
                row.replace('=', ','));
        rows.add(row);
    }
}
