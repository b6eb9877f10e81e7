package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import dev.highwater.testing.Workload;
import dev.highwater.testing.Workload.TextRow;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A change log whose files arrive in any order, and expire. */
class ChangeLogModelTest extends ModelTest {

    private static final int STEPS = 9;

    /** More seeds are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableIsWhatItsFilesGiveHoweverTheyArrive(int seed) {
        ChangeLogWorkload workload = new ChangeLogWorkload(seed, new FolderLake(lake));
        define(workload);
        for (int count = 0; count < STEPS; count++) {
            Workload.Step<TextRow> step = workload.next();
            if (step.isRecompute()) {
                prove(workload, step);
                step = workload.next();
            }
            prove(workload, step);
            assertWarnsOfUnknownValues(step);
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void filesThatExpireOnceTheyAreAppliedGoOnCounting(int seed) throws IOException {
        Random random = new Random(seed);
        // A value that the filter has kept out lies only in its file.
        ChangeLogWorkload workload = new ChangeLogWorkload(seed & ~4, new FolderLake(lake));
        define(workload);
        for (int count = 0; count < STEPS; count++) {
            Workload.Step<TextRow> step = workload.nextOfNewFiles();
            prove(workload, step);
            assertWarnsOfUnknownValues(step);
            for (String path : workload.paths()) {
                if (random.nextBoolean()) {
                    Files.deleteIfExists(lake.resolve(path));
                }
            }
        }
    }

    private void assertWarnsOfUnknownValues(Workload.Step<TextRow> step) {
        long unknown = step.after().stream()
                .flatMapToInt(row -> row.values().chars())
                .filter(each -> each == '?')
                .count();
        assertThat(Api.texts(status().path("warnings"), "message").stream()
                        .filter(message -> message.contains("unchanged"))
                        .map(message -> Long.valueOf(message.replaceAll("\\D", ""))))
                .isEqualTo(unknown == 0 ? List.of() : List.of(unknown));
    }
}
