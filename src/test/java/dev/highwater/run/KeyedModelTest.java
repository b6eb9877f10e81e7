package dev.highwater.run;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Feeds random files in random orders and batches. */
class KeyedModelTest extends ModelTest {

    /** More seeds are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableIsWhatItsFilesGiveHoweverTheyArrive(int seed) {

        KeyedWorkload workload = new KeyedWorkload(seed, new FolderLake(lake));
        define(workload);
        for (int step = 0; step < KeyedWorkload.STEPS; step++) {
            prove(workload, workload.next());
        }
    }
}
