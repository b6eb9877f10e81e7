package dev.highwater.run;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A file set that has a key and a history. */
class FileSetHistoryModelTest extends ModelTest {

    private static final int STEPS = 10;

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.highwater.run.KeyedModelTest#seeds")
    void aRewrittenFileTakesItsVersionsBackAndARemovedOneLeavesThem(int seed) {
        FileSetWorkload workload = new FileSetWorkload(seed, new FolderLake(lake), true);
        define(workload);
        for (int step = 0; step < STEPS; step++) {
            prove(workload, workload.next());
        }
    }
}
