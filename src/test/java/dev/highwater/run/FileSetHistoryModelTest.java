package dev.highwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.run.LakeModel.File;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Writes, rewrites and removes the files of a file set that has a key and a history. */
class FileSetHistoryModelTest extends ServiceTest {

    private static final int STEPS = 10;
    private static final int FILES = 5;

    private final Map<String, File> files = new TreeMap<>();
    private final List<String> story = new ArrayList<>();

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.highwater.run.KeyedModelTest#seeds")
    void aRewrittenFileTakesItsVersionsBackAndARemovedOneLeavesThem(int seed) throws IOException {
        RandomFiles randomFiles = new RandomFiles(new Random(seed));
        LakeHistoryModel history = new LakeHistoryModel(line -> true);
        define("input: {type: 'fileset', format: 'csv', pattern: '{*}.csv', onRemoved: 'delete'}, columns: [" + COLUMNS
                + ", {name: 'day', type: 'date'}]" + track(true, LakeHistoryModel.VALUES));
        for (int step = 0; step < STEPS; step++) {
            changeFile(randomFiles);
            changeFile(randomFiles);
            String request = step > 0 && randomFiles.random().nextInt(5) == 0
                    ? "mode: 'full', tables: ['t'], allow: ['EMPTY_SOURCE']"
                    : "";
            story.add("refresh {" + request + "}");

            provenRefresh(request);

            assertThat(KeyedWorkload.rowsIn(schema, jdbc))
                    .as("%s", story)
                    .containsExactlyElementsOf(
                            LakeModel.rows(files.values(), line -> true).values());
            IntStream.range(0, RandomFiles.KEYS).forEach(id -> history.derive(id, files.values()));
            history.expected().assertIn(tracking.orElseThrow(), story.toString());
        }
    }

    private void changeFile(RandomFiles randomFiles) throws IOException {
        String path = randomFiles.random().nextInt(FILES) + ".csv";
        if (randomFiles.random().nextInt(4) == 0) {
            story.add("remove " + path);
            files.remove(path);
            Files.deleteIfExists(lake.resolve(path));
            return;
        }
        File file = randomFiles.insteadOf(new File(path, 0, false, List.of()));
        story.add("write " + file);
        files.put(path, file);
        write(path, RandomFiles.csv(file).getBytes(UTF_8));
    }
}
