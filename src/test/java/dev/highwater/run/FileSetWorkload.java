package dev.highwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.run.LakeModel.File;
import dev.highwater.run.LakeModel.Line;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Writes, rewrites and removes the files of a file set that has a key. */
public final class FileSetWorkload extends Workload<Line> {

    private static final int FILES = 5;
    private static final String ALLOW = ", allow: ['EMPTY_SOURCE']";

    private final FolderLake lake;
    private final RandomFiles randomFiles;
    private final LakeHistoryModel history = new LakeHistoryModel(line -> true);
    private final Map<String, File> files = new TreeMap<>();
    private final List<String> story = new ArrayList<>();

    public FileSetWorkload(int seed, FolderLake lake) {
        this(seed, lake, TrackingChecks.areFor(seed));
    }

    FileSetWorkload(int seed, FolderLake lake, boolean tracked) {
        super(seed, true, tracked, LakeHistoryModel.VALUES);
        this.lake = lake;
        this.randomFiles = new RandomFiles(new Random(seed));
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'fileset', format: 'csv', pattern: '{*}.csv', onRemoved: 'delete'}, lastUpdated: 'ts',
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}, {name: 'day', type: 'date'}]""";
    }

    @Override
    protected Object story() {
        return story;
    }

    @Override
    public List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return LakeModel.rowsIn(schema, jdbc);
    }

    @Override
    public Step<Line> next() {
        changeFile();
        changeFile();
        Collection<Line> right = LakeModel.rows(files.values(), line -> true).values();
        int choice = stepsTaken() == 0 ? -1 : randomFiles.random().nextInt(6);
        int settledKeys = choice == 0 ? 1 + randomFiles.random().nextInt(RandomFiles.KEYS) : RandomFiles.KEYS;
        IntStream.range(0, settledKeys).forEach(id -> history.derive(id, files.values()));
        IntStream.range(settledKeys, RandomFiles.KEYS).forEach(id -> history.passOver(id, files.values()));
        String request =
                choice == 0 ? recompute(where("id", "lt", settledKeys)) + ALLOW : choice == 1 ? FULL + ALLOW : "";
        story.add("refresh {" + request + "}");
        return step(request, settled(line -> line.id() < settledKeys, right), history.expected());
    }

    private void changeFile() {
        String path = randomFiles.random().nextInt(FILES) + ".csv";
        if (randomFiles.random().nextInt(4) == 0) {
            story.add("remove " + path);
            files.remove(path);
            lake.clear(path);
            return;
        }
        File file = randomFiles.insteadOf(new File(path, 0, false, List.of()));
        story.add("write " + file);
        files.put(path, file);
        lake.write(path, RandomFiles.csv(file).getBytes(UTF_8));
    }
}
