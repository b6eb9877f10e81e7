package dev.highwater.input.synapse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import dev.highwater.testing.Workload;
import dev.highwater.testing.Workload.TextRow;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SynapseModelTest extends ModelTest {

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableEqualsTheGreatestChangesOfTheWholeFolders(int seed) {
        SynapseWorkload workload = new SynapseWorkload(seed, new FolderLake(lake));
        define(workload);
        Workload.Step<TextRow> step;
        do {
            step = workload.next();
            take(workload, step);
        } while (workload.hasUnfinishedFolders() || step.isRecompute());
        assertThat(verification()).containsOnly(0);
    }
}
