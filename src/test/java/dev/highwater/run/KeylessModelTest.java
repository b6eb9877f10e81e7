package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.run.KeylessWorkload.Line;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ModelTest;
import dev.highwater.testing.Workload;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Between the steps of its workload, files are touched and rows are changed by hand. */
class KeylessModelTest extends ModelTest {

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.highwater.run.KeyedModelTest#seeds")
    void aRecomputeSettlesItsScopeAndARefreshTheRest(int seed) throws IOException {
        Random random = new Random(seed);
        KeylessWorkload workload = new KeylessWorkload(seed, new FolderLake(lake));
        define(workload);
        for (int count = 0; count < 12; count++) {
            Workload.Step<Line> step = workload.next();
            if (random.nextInt(4) == 0) {
                touchLake();
            }
            prove(workload, step);
            List<Line> rows = step.after();
            assertCounted(rows.size());
            if (!step.isRecompute() && !rows.isEmpty() && random.nextBoolean()) {
                damageAndMend(rows.get(random.nextInt(rows.size())), random);
                assertThat(workload.rowsIn(schema, jdbc))
                        .as(step.description())
                        .containsExactlyInAnyOrderElementsOf(rows);
                assertCounted(rows.size());
            }
        }
    }

    private void assertCounted(int rows) {
        assertThat(api.get(table + "/partitions")
                        .path("items")
                        .valueStream()
                        .mapToInt(each -> each.path("rowCount").intValue())
                        .sum())
                .isEqualTo(rows);
        assertThat(status().path("rowCount").intValue()).isEqualTo(rows);
        assertThat(warnings(status())).isSubsetOf("MASS_DELETE");
    }

    private void damageAndMend(Line row, Random random) {
        LocalDate day = LocalDate.ofEpochDay(row.day());
        List<String> damages = List.of("delete from $t", "update $t set id = 9", "insert into $t select * from $t");
        sql(damages.get(random.nextInt(damages.size()))
                + " where id = %d and ts = '%s 00:00Z'".formatted(row.id(), day));

        verification();
        assertThat(warnings(status())).contains("VERIFY_FAILED");

        provenRefresh(
                "mode: 'recompute', tables: ['t'], scope: {from: '%s', to: '%s'}".formatted(day, day.plusDays(1)));
    }
}
