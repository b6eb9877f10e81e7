package dev.highwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.highwater.run.LakeModel.File;
import dev.highwater.run.LakeModel.Line;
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

/** Random files and refreshes for an hourly table. */
public final class KeyedWorkload extends Workload<Line> {

    static final int STEPS = 14;

    private static final String USUAL_COLUMNS =
            "{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}";
    private static final String NARROW_COLUMNS = """
            {name: 'id', type: 'integer', storeAs: 'smallint'}, {name: 'v', type: 'string', storeAs: 'varchar(20)'},
            {name: 'ts', type: 'datetime', storeAs: 'timestamp'}""";
    private static final String COMPUTED_COLUMNS = """
            {name: 'n', sourceName: 'id', type: 'integer', stored: false}, {name: 'raw', sourceName: 'v', type: 'string', stored: false},
            {name: 'id', type: 'integer', storeAs: 'smallint', expression: 'abs(-n)'}, {name: 'ts', type: 'datetime'},
            {name: 'v', type: 'string', expression: 'upper(raw)', transforms: ['lower']}""";
    private static final String CHECK =
            ", onBadRow: 'quarantine', maxBadPercent: 100, checks: [{name: 'known', column: 'v', op: 'in', value: ['a', 'b', 'c']}]";
    private static final List<String> LAYOUTS = List.of(
            "",
            ", partitionBy: {column: 'day', grain: 'day'}",
            ", partitionBy: {column: 'day', grain: 'day'}, distributeBy: {column: 'id', buckets: 2}");

    private final FolderLake lake;
    private final Random random;
    private final RandomFiles randomFiles;
    private final boolean filtered;
    private final boolean computedAndChecked;
    private final Predicate<Line> filter;
    private final LakeHistoryModel history;
    private final String layout;
    private final Map<String, File> files = new TreeMap<>();
    private int cutoff;

    public KeyedWorkload(int seed, FolderLake lake) {
        super(seed, true, TrackingChecks.areFor(seed), LakeHistoryModel.VALUES);
        this.lake = lake;
        this.random = new Random(seed);
        this.randomFiles = new RandomFiles(random);
        this.filtered = seed % 2 == 1;
        this.computedAndChecked = seed % 4 == 2;
        this.filter = line -> !filtered || !line.v().equals("c");
        this.history = new LakeHistoryModel(filter);
        this.layout = LAYOUTS.get(seed % LAYOUTS.size());
        writeFile(LakeModel.FULL_DATA);
        writeFile(LakeModel.FULL_DATA);
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'hourly', root: 't', format: 'csv'}, lastUpdated: 'ts',
                columns: [%s, {name: 'day', type: 'date'}]%s%s%s""".formatted(
                        computedAndChecked ? COMPUTED_COLUMNS : seed % 4 == 1 ? NARROW_COLUMNS : USUAL_COLUMNS,
                        computedAndChecked ? CHECK : "",
                        layout,
                        filtered ? ", filter: [{column: 'v', op: 'ne', value: 'c'}]" : "");
    }

    @Override
    protected Object story() {
        return files.values();
    }

    @Override
    public List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return LakeModel.rowsIn(schema, jdbc);
    }

    @Override
    public Step<Line> next() {
        for (int batch = random.nextInt(4); batch > 0; batch--) {
            writeFile(random.nextInt(RandomFiles.HOURS));
        }
        int choice = stepsTaken() == 0 ? 9 : random.nextInt(10);
        if (choice == 0) {
            return fullRefresh();
        }
        return choice < 4 ? recomputeSome(!layout.isEmpty()) : deriveAll("");
    }

    private Step<Line> deriveAll(String request) {
        IntStream.range(0, RandomFiles.KEYS).forEach(id -> history.derive(id, inForce()));
        return stepTo(request, LakeModel.rows(inForce(), filter));
    }

    private Step<Line> stepTo(String request, Map<Integer, Line> next) {
        // Its rejected lines are in quarantine, which stops a full refresh or a recompute that deletes rows.
        String allow = computedAndChecked && !request.isEmpty() ? ", allow: ['INCOMPLETE_SOURCE']" : "";
        return step(request + allow, next.values(), history.expected());
    }

    private Step<Line> fullRefresh() {
        writeFile(LakeModel.FULL_DATA);
        cutoff = random.nextInt(RandomFiles.HOURS);
        return deriveAll(
                FULL + ", processIncrementalFrom: '%s'".formatted(LakeModel.FIRST_HOUR.plusSeconds(3600L * cutoff)));
    }

    private Step<Line> recomputeSome(boolean byRange) {
        LocalDate day = randomFiles.day();
        String value = randomFiles.value();
        Predicate<Line> inScope =
                line -> byRange ? line.day().equals(day) : line.v().equals(value);
        String scope = byRange ? "from: '%s', to: '%s'".formatted(day, day.plusDays(1)) : where("v", "eq", value);
        Map<Integer, LakeModel.Change> winners = LakeModel.winners(inForce());
        Map<Integer, Line> right = LakeModel.rows(inForce(), filter);
        Map<Integer, Line> next = new TreeMap<>();
        expected().forEach(line -> next.put(line.id(), line));
        for (int id = 0; id < RandomFiles.KEYS; id++) {
            LakeModel.Change winner = winners.get(id);
            if ((next.containsKey(id) && inScope.test(next.get(id)))
                    || (winner != null && !winner.file().deletes() && inScope.test(winner.line()))) {
                next.compute(id, (key, old) -> right.get(key));
                history.derive(id, inForce());
            } else {
                history.passOver(id, inForce());
            }
        }
        return stepTo(recompute(scope), next);
    }

    private List<File> inForce() {
        return files.values().stream()
                .filter(file -> file.hour() == LakeModel.FULL_DATA || file.hour() >= cutoff)
                .toList();
    }

    private void writeFile(int hour) {
        File file = randomFiles.in(hour);
        files.put(file.path(), file);
        // The model does not know this line, which would outrank all others if it passed the check.
        String rejected = computedAndChecked && !file.deletes()
                ? "%d,x,2024-01-01,2024-04-01T00:00:00Z\n".formatted(stepsTaken() % RandomFiles.KEYS)
                : "";
        lake.write(file.path(), (RandomFiles.csv(file).stripTrailing() + "\n" + rejected).getBytes(UTF_8));
    }
}
