package dev.highwater.input.delta;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import dev.highwater.testing.Workload;
import java.io.IOException;
import java.time.Instant;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random commits and every kind of refresh. A run is repeated with {@code -Dhighwater.seed} and the seed of a failure. */
class DeltaModelTest extends ModelTest {

    private static final int STEPS = 20;

    static IntStream seeds() {
        int first = Integer.getInteger("highwater.seed", new Random().nextInt(1 << 30));
        return IntStream.range(first, first + DeltaWorkload.SHAPES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableEqualsTheSnapshot(int seed) throws IOException {
        DeltaWorkload workload = new DeltaWorkload(seed, new FolderLake(lake), this::timeOfCommit);
        define(workload);
        for (int count = 0; count < STEPS; count++) {
            Workload.Step<DeltaWorkload.Line> step = workload.next();
            if (step.isRecompute()) {
                take(workload, step);
                step = workload.next();
            }
            prove(workload, step);
        }
    }

    private Instant timeOfCommit() {
        Instant time = clock.instant().plusSeconds(30);
        clock.set(time.plusSeconds(30).toString());
        return time;
    }
}
