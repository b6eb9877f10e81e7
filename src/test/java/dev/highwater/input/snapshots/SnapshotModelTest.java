package dev.highwater.input.snapshots;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import dev.highwater.testing.Workload;
import dev.highwater.testing.Workload.TextRow;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SnapshotModelTest extends ModelTest {

    /** With and without a key, and with and without partitions. More are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableEqualsTheNewestSnapshotThatWasEverReady(int seed) {
        Random random = new Random(seed);
        SnapshotWorkload workload = new SnapshotWorkload(seed, new FolderLake(lake));
        define(workload);
        for (int count = 0; count < 10; count++) {
            Workload.Step<TextRow> step = workload.next();
            if (step.isRecompute()) {
                take(workload, step);
                step = workload.next();
            } else if (count > 0 && workload.newest().isEmpty() && random.nextInt(4) == 0) {
                // Whether or not a guard stops it, the refresh after it must come to the same rows.
                awaitEnd(start(SnapshotWorkload.REBUILDS.get(random.nextInt(2))));
            }
            prove(workload, step);
            assertThat(warnings(status()).contains("SNAPSHOT_MISSING"))
                    .as(step.description())
                    .isEqualTo(workload.lacksAppliedSnapshot());
        }
    }
}
