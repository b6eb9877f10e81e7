package dev.highwater.run;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Row;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Writes and removes the files of a file set that has partitions and no key. */
public final class KeylessWorkload extends Workload<KeylessWorkload.Line> {

    public record Line(int id, int file, int day) implements Row {}

    private static final String ALLOW = ", allow: ['EMPTY_SOURCE']";

    private final FolderLake lake;
    private final Random random;
    private final Map<Integer, List<Line>> files = new TreeMap<>();

    public KeylessWorkload(int seed, FolderLake lake) {
        super(seed, false, TrackingChecks.areFor(seed), "row(ts, file)");
        this.lake = lake;
        this.random = new Random(seed);
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'fileset', format: 'csv', pattern: '{file}.csv', onRemoved: 'delete'}, partitionBy: {column: 'ts', grain: 'day'},
                columns: [{name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime'}, {name: 'file', type: 'integer', fromPath: 'file'}]""";
    }

    @Override
    protected Object story() {
        return files;
    }

    @Override
    public List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return jdbc.sql("select id, file, extract(epoch from ts) / 86400 from " + schema + ".t")
                .query((row, number) -> new Line(row.getInt(1), row.getInt(2), row.getInt(3)))
                .list();
    }

    @Override
    public Step<Line> next() {
        changeFile();
        changeFile();
        int pick = random.nextInt(3);
        String day = "from: '%s', to: '%s'".formatted(LocalDate.ofEpochDay(pick), LocalDate.ofEpochDay(pick + 1L));
        return switch (stepsTaken() == 0 ? -1 : random.nextInt(7)) {
            case 0 -> settle(recompute(day) + ALLOW, line -> line.day() == pick);
            case 1 -> settle(recompute(where("id", "eq", pick)) + ALLOW, line -> line.id() == pick);
            case 2 -> settle(recompute(where("file", "eq", pick)) + ALLOW, line -> line.file() == pick);
            case 3 -> settle(FULL + ALLOW, line -> true);
            default -> settle("", line -> true);
        };
    }

    private Step<Line> settle(String request, Predicate<Line> inScope) {
        return step(
                request,
                settled(inScope, files.values().stream().flatMap(List::stream).toList()),
                NO_FURTHER_CHECK);
    }

    private void changeFile() {
        int file = random.nextInt(4);
        if (random.nextInt(5) == 0) {
            files.remove(file);
            lake.clear(file + ".csv");
            return;
        }
        List<Line> lines = IntStream.range(0, random.nextInt(4))
                .mapToObj(i -> new Line(random.nextInt(3), file, random.nextInt(3)))
                .toList();
        files.put(file, lines);
        lake.write(
                file + ".csv",
                "id,ts",
                lines.stream()
                        .map(line -> line.id() + "," + LocalDate.ofEpochDay(line.day()))
                        .collect(joining("\n")));
    }
}
