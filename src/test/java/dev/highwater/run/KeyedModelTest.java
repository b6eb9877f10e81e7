package dev.highwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.ServiceTest;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Feeds random files in random orders and batches. */
class KeyedModelTest extends ServiceTest {

    /** More seeds are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableIsWhatItsFilesGiveHoweverTheyArrive(int seed) {
        KeyedWorkload workload = new KeyedWorkload(seed, (path, content) -> write(path, content.getBytes(UTF_8)));
        api.post(source + "/tables", workload.definition()).expect(201);
        tracking = workload.newChecks(schema);
        for (int count = 0; count < KeyedWorkload.STEPS; count++) {
            KeyedWorkload.Step step = workload.next();

            JsonNode result = provenRefresh(step.request());

            assertThat(KeyedWorkload.rowsIn(schema, jdbc))
                    .as(step.description())
                    .containsExactlyElementsOf(step.after().values());
            assertThat(effect(result)).as(step.description()).isEqualTo(step.effect());
            assertThat(status().path("rowCount").intValue())
                    .as(step.description())
                    .isEqualTo(step.after().size());
            tracking.ifPresent(checks -> step.history().assertIn(checks, step.description()));
        }
    }
}
