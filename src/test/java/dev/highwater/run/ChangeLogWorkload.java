package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.run.ChangeLogModel.Change;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import dev.highwater.testing.Workload.TextRow;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A random change log in random orders and batches, with files that come late and are rewritten. */
public final class ChangeLogWorkload extends Workload<TextRow> {

    private static final int KEYS = 6;
    private static final String ALLOW = ", allow: ['MASS_DELETE', 'EMPTY_SOURCE']";
    private static final String VALUES =
            "concat_ws('|', id, day, v, coalesce(big, '?'), coalesce(cast(doc as text), '?'))";

    private static final String COMPUTED_BIG =
            "{name: 'raw', sourceName: 'big', type: 'string', stored: false}, {name: 'big', type: 'string', expression: 'upper(raw)', transforms: ['lower']}";

    private final FolderLake lake;
    private final Random random;
    private final ChangeLogModel model;
    private final boolean ordered;
    private final boolean filtered;
    private final boolean hasUnchanged;
    private final boolean hasInitial;
    private final boolean hasTimes;
    private final boolean partitioned;
    private int written;

    public ChangeLogWorkload(int seed, FolderLake lake) {
        super(seed, true, TrackingChecks.areFor(seed), VALUES);
        this.lake = lake;
        this.random = new Random(seed * 31L + 7);
        this.ordered = (seed & 1) == 0;
        this.filtered = (seed & 4) != 0;
        this.hasUnchanged = (seed & 2) == 0;
        this.hasInitial = random.nextBoolean();
        this.hasTimes = seed % 5 < 2;
        this.partitioned = random.nextInt(3) == 0;
        this.model = new ChangeLogModel(ordered, filtered);
        writeChanges(newPath());
    }

    @Override
    protected String fields() {
        boolean computed = seed % 3 == 0;
        return """
                input: {type: 'changes', format: 'csv', pattern: 'log/{at:yyyy}{at:MM}{at:dd}-{*}.csv', initial: %s, unchanged: %s,
                        operation: {field: 'op', upsert: ['U'], delete: ['D'], truncate: ['T']}, orderBy: %s},
                columns: [{name: 'id', type: 'integer', storeAs: %s}, {name: 'day', type: 'date'}, {name: 'v', type: 'string'},
                          %s, {name: 'doc', type: 'json'}],
                checks: %s, filter: %s, partitionBy: %s%s""".formatted(
                        hasInitial ? "'log/load-{*}.csv'" : null,
                        hasUnchanged ? "'" + ChangeLogModel.SAME + "'" : null,
                        ordered ? "[{field: 'n', type: 'integer'}]" : null,
                        seed % 3 == 1 ? "'integer'" : null,
                        computed ? COMPUTED_BIG : "{name: 'big', type: 'string'}",
                        computed ? "[{name: 'given', column: 'big', op: 'notNull'}]" : null,
                        filtered ? "[{column: 'v', op: 'ne', value: 'out'}]" : null,
                        partitioned ? "{column: 'day', grain: 'day'}" : null,
                        hasTimes ? ", history: {enabled: true, timeField: {field: 'at'}}" : "");
    }

    @Override
    protected void prepare(TrackingChecks checks) {
        if (!hasTimes) {
            checks.expectDifferences(refresh -> refresh);
        }
    }

    @Override
    protected Object story() {
        return model.files();
    }

    @Override
    public List<TextRow> rowsIn(String schema, JdbcClient jdbc) {
        return textRowsIn(schema, jdbc);
    }

    @Override
    public Step<TextRow> next() {
        if (!followsRecompute()) {
            addFiles();
            if (random.nextInt(4) == 0) {
                rewriteOne();
            }
        }
        int choice = stepsTaken() == 0 || followsRecompute() ? 0 : random.nextInt(8);
        if (choice == 1) {
            int id = random.nextInt(KEYS);
            return step(
                    recompute(where("id", "eq", id)) + ALLOW, settled(row -> row.id() == id, rows()), NO_FURTHER_CHECK);
        }
        return catchUp(choice == 2 ? FULL + ALLOW : "allow: ['MASS_DELETE']");
    }

    /** A step that needs none of the files that were applied before it. */
    Step<TextRow> nextOfNewFiles() {
        addFiles();
        return catchUp("");
    }

    Set<String> paths() {
        return model.files().keySet();
    }

    private Step<TextRow> catchUp(String request) {
        List<HistoryModel.Version> history = model.history();
        return step(
                request,
                rows(),
                hasTimes
                        ? checks -> assertThat(checks.history()).containsExactlyElementsOf(history)
                        : NO_FURTHER_CHECK);
    }

    private List<TextRow> rows() {
        return model.rows().entrySet().stream()
                .map(row -> new TextRow(row.getKey(), row.getValue()))
                .toList();
    }

    private void addFiles() {
        for (int count = random.nextInt(3); count > 0; count--) {
            writeChanges(newPath());
        }
        if (hasInitial && random.nextInt(3) == 0) {
            String path = "log/load-%d%d.csv".formatted(random.nextInt(10), ++written);
            put(
                    path,
                    "id,day,v,big,doc",
                    Stream.generate(() -> upsert("", 0)).limit(3).toList());
        }
    }

    private String newPath() {
        return "log/2024030%d-%d%d.csv".formatted(1 + random.nextInt(3), random.nextInt(10), ++written);
    }

    private void rewriteOne() {
        List<String> paths = model.files().keySet().stream()
                .filter(path -> !path.contains("load"))
                .toList();
        writeChanges(paths.get(random.nextInt(paths.size())));
    }

    /** Keeps some of the lines that the file had. */
    private void writeChanges(String path) {
        Stream<Change> kept =
                model.files().getOrDefault(path, List.of()).stream().filter(change -> random.nextInt(3) > 0);
        put(
                path,
                "op,n,at,id,day,v,big,doc",
                Stream.concat(kept, Stream.generate(this::change).limit(1 + random.nextInt(5)))
                        .toList());
    }

    private void put(String path, String header, List<Change> changes) {
        model.files().put(path, changes);
        lake.write(
                path,
                Stream.concat(Stream.of(header), changes.stream().map(Change::line))
                        .toArray(String[]::new));
    }

    private Change change() {
        int position = random.nextInt(12) - 3;
        int kind = random.nextInt(20);
        return upsert(kind == 0 ? "T" : kind < 5 ? "D" : "U", position);
    }

    private Change upsert(String op, int position) {
        return new Change(
                op,
                position,
                op.isEmpty() ? Instant.MIN : LakeModel.FIRST_HOUR.plusSeconds(position + random.nextInt(8)),
                random.nextInt(KEYS),
                "2024-01-0" + (1 + random.nextInt(2)),
                random.nextInt(4) == 0 ? "out" : "v" + random.nextInt(99),
                value("b"),
                value(""));
    }

    private String value(String prefix) {
        return hasUnchanged && random.nextBoolean() ? ChangeLogModel.SAME : prefix + random.nextInt(999);
    }
}
