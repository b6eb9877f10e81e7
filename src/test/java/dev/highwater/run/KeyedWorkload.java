package dev.highwater.run;

import dev.highwater.run.LakeModel.File;
import dev.highwater.run.LakeModel.Line;
import dev.highwater.store.sql.Session;
import dev.highwater.testing.TrackingChecks;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Random files and refreshes for the hourly table {@code t}. */
public final class KeyedWorkload {

    public static final int STEPS = 14;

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

    /** A refresh to request, the rows that the model has before and after it, and the history after it. */
    public record Step(
            String request,
            Map<Integer, Line> before,
            Map<Integer, Line> after,
            LakeHistoryModel.Expected history,
            String description) {

        /** Inserted, updated and deleted. */
        public List<Integer> effect() {
            int kept = (int) after.keySet().stream().filter(before::containsKey).count();
            int same =
                    (int) after.values().stream().filter(before::containsValue).count();
            return List.of(after.size() - kept, kept - same, before.size() - kept);
        }
    }

    private final int seed;
    private final BiConsumer<String, String> lake;
    private final Random random;
    private final RandomFiles randomFiles;
    private final boolean filtered;
    private final boolean computedAndChecked;
    private final Predicate<Line> filter;
    private final LakeHistoryModel history;
    private final String layout;
    private final Map<String, File> files = new TreeMap<>();
    private int steps;
    private int cutoff;
    private Map<Integer, Line> expected = Map.of();

    /** The lake takes a path and its new content. */
    public KeyedWorkload(int seed, BiConsumer<String, String> lake) {
        this.seed = seed;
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

    public String definition() {
        return """
                {name: 't', input: {type: 'hourly', root: 't', format: 'csv'}, primaryKey: ['id'], lastUpdated: 'ts',
                 columns: [%s, {name: 'day', type: 'date'}]%s%s%s%s}""".formatted(
                        computedAndChecked ? COMPUTED_COLUMNS : seed % 4 == 1 ? NARROW_COLUMNS : USUAL_COLUMNS,
                        computedAndChecked ? CHECK : "",
                        layout,
                        filtered ? ", filter: [{column: 'v', op: 'ne', value: 'c'}]" : "",
                        TrackingChecks.areFor(seed) ? TrackingChecks.fields(true) : "");
    }

    /** Present if the table has {@code loadedAt}, a feed and a history. */
    public Optional<TrackingChecks> newChecks(String schema) {
        return TrackingChecks.areFor(seed)
                ? Optional.of(new TrackingChecks(schema, true, LakeHistoryModel.VALUES))
                : Optional.empty();
    }

    public static List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return jdbc.sql("select id, v, day, ts from " + schema + ".t order by id")
                .query((row, number) -> new Line(
                        row.getInt(1), row.getString(2), row.getObject(3, LocalDate.class), Session.instant(row, "ts")))
                .list();
    }

    /** Writes some files, and chooses the refresh that follows. */
    public Step next() {
        for (int batch = random.nextInt(4); batch > 0; batch--) {
            writeFile(random.nextInt(RandomFiles.HOURS));
        }
        int choice = steps == 0 ? 9 : random.nextInt(10);
        if (choice == 0) {
            return fullRefresh();
        }
        return choice < 4 ? recompute(!layout.isEmpty()) : deriveAll("");
    }

    private Step deriveAll(String request) {
        IntStream.range(0, RandomFiles.KEYS).forEach(id -> history.derive(id, inForce()));
        return step(request, LakeModel.rows(inForce(), filter));
    }

    private Step step(String request, Map<Integer, Line> next) {
        // Its rejected lines are in quarantine, which stops a full refresh or a recompute that deletes rows.
        String allow = computedAndChecked && !request.isEmpty() ? ", allow: ['INCOMPLETE_SOURCE']" : "";
        Step step = new Step(
                request + allow,
                expected,
                next,
                history.expected(),
                "seed %d, step %d, {%s}, with %s".formatted(seed, steps++, request, files.values()));
        expected = next;
        return step;
    }

    private Step fullRefresh() {
        writeFile(LakeModel.FULL_DATA);
        cutoff = random.nextInt(RandomFiles.HOURS);
        String request = "mode: 'full', tables: ['t'], processIncrementalFrom: '%s'"
                .formatted(LakeModel.FIRST_HOUR.plusSeconds(3600L * cutoff));
        return deriveAll(request);
    }

    private Step recompute(boolean byRange) {
        LocalDate day = randomFiles.day();
        String value = randomFiles.value();
        Predicate<Line> inScope =
                line -> byRange ? line.day().equals(day) : line.v().equals(value);
        String scope = byRange
                ? "from: '%s', to: '%s'".formatted(day, day.plusDays(1))
                : "where: [{column: 'v', op: 'eq', value: '%s'}]".formatted(value);
        Map<Integer, LakeModel.Change> winners = LakeModel.winners(inForce());
        Map<Integer, Line> right = LakeModel.rows(inForce(), filter);
        Map<Integer, Line> next = new TreeMap<>(expected);
        for (int id = 0; id < RandomFiles.KEYS; id++) {
            LakeModel.Change winner = winners.get(id);
            if ((expected.containsKey(id) && inScope.test(expected.get(id)))
                    || (winner != null && !winner.file().deletes() && inScope.test(winner.line()))) {
                next.compute(id, (key, old) -> right.get(key));
                history.derive(id, inForce());
            } else {
                history.passOver(id, inForce());
            }
        }
        return step("mode: 'recompute', tables: ['t'], scope: {" + scope + "}", next);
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
                ? "%d,x,2024-01-01,2024-04-01T00:00:00Z\n".formatted(steps % RandomFiles.KEYS)
                : "";
        lake.accept(file.path(), RandomFiles.csv(file).stripTrailing() + "\n" + rejected);
    }
}
