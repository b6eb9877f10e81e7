package dev.highwater.input.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.highwater.input.iceberg.IcebergWorkload.Line;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.IcebergDataFile;
import dev.highwater.testing.ModelTest;
import dev.highwater.testing.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Random commits and every kind of refresh. */
class IcebergModelTest extends ModelTest {

    private static final int STEPS = 21;

    private IcebergWorkload workload;

    /** More seeds are run with {@code -Dhighwater.seeds=1000}, and one alone with {@code -Dhighwater.seed}. */
    static IntStream seeds() {
        Integer only = Integer.getInteger("highwater.seed");
        return only == null ? IntStream.range(0, Integer.getInteger("highwater.seeds", 2)) : IntStream.of(only);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableEqualsTheSnapshot(int seed) {
        workload = new IcebergWorkload(seed, new FolderLake(lake), this::assertRefusesRepeatedKeys);
        define(workload);
        for (int count = 0; count < STEPS; count++) {
            Workload.Step<Line> step = workload.next();
            if (step.isRecompute()) {
                take(workload, step);
                step = workload.next();
            }
            JsonNode result = prove(workload, step);
            assertThatCode(() -> {
                        checkPosition(result);
                        checkLedger();
                    })
                    .as(step.description())
                    .doesNotThrowAnyException();
        }
    }

    private void assertRefusesRepeatedKeys(List<Line> rows) {
        failure("DUPLICATE_KEYS", "");
        assertThat(workload.rowsIn(schema, jdbc)).containsExactlyInAnyOrderElementsOf(rows);
    }

    private void checkPosition(JsonNode result) {
        Snapshot snapshot = workload.iceberg().table().currentSnapshot();
        assertThat(status().path("icebergSnapshot").stringValue(null))
                .isEqualTo(snapshot == null ? null : Long.toString(snapshot.snapshotId()));
        if (!workload.mayHaveGap()) {
            assertThat(warnings(result)).doesNotContain("ICEBERG_HISTORY_GAP");
        }
    }

    private void checkLedger() {
        List<String> files = new ArrayList<>();
        List<String> badRows = new ArrayList<>();
        for (IcebergDataFile file : workload.iceberg().files()) {
            String path = lake.relativize(workload.iceberg().pathOf(file.data().location()))
                    .toString();
            List<String> bad = file.live().entrySet().stream()
                    .filter(row -> Line.of(row.getValue()).isBad())
                    .map(row -> path + " line " + (row.getKey() + 1))
                    .toList();
            files.add("%s: %d good, %d bad".formatted(path, file.live().size() - bad.size(), bad.size()));
            badRows.addAll(bad);
        }
        assertThat(api.all(table + "/files", 1000))
                .map(file -> "%s: %s good, %s bad"
                        .formatted(
                                file.path("relativePath").stringValue(),
                                file.path("rowCount"),
                                file.path("badRowCount")))
                .containsExactlyInAnyOrderElementsOf(files);
        assertThat(api.all(table + "/bad-rows", 1000))
                .map(row -> row.path("relativePath").stringValue() + " line " + row.path("line"))
                .containsExactlyInAnyOrderElementsOf(badRows);
    }
}
