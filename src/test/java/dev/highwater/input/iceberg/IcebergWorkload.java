package dev.highwater.input.iceberg;

import dev.highwater.input.iceberg.RandomCommits.Change;
import dev.highwater.model.Row;
import dev.highwater.testing.Api;
import dev.highwater.testing.CommitDating;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.data.Record;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Random commits to an Iceberg table. The model is Iceberg's own reading of the snapshot. */
public final class IcebergWorkload extends Workload<IcebergWorkload.Line> {

    private static final String ALLOW = ", allow: ['EMPTY_SOURCE', 'INCOMPLETE_SOURCE']";

    public record Line(
            int id,
            @Nullable String v,
            LocalDate day,
            @Nullable Integer n,
            @Nullable String x,
            @Nullable String y,
            @Nullable JsonNode s)
            implements Row {

        static Line of(Record row) {
            return new Line(
                    ((Number) row.getField("id")).intValue(),
                    (String) row.getField("v"),
                    (LocalDate) row.getField("day"),
                    row.getField("n") instanceof Number n ? n.intValue() : null,
                    (String) row.getField("x"),
                    (String) row.getField("y"),
                    row.getField("s") instanceof Record s ? json(s) : null);
        }

        private static JsonNode json(Record struct) {
            ObjectNode object = JsonMapper.shared().createObjectNode();
            struct.struct().fields().forEach(field -> object.putPOJO(field.name(), struct.getField(field.name())));
            return Api.json(object.toString());
        }

        boolean isBad() {
            return n != null && n == RandomCommits.TOO_LARGE;
        }
    }

    private final Random random;
    private final boolean filtered;
    private final boolean quarantines;
    private final RandomCommits commits;
    private final Consumer<List<Line>> whileKeysRepeat;
    private final List<String> story = new ArrayList<>();
    private final Set<Change> unseen = EnumSet.noneOf(Change.class);

    public IcebergWorkload(int seed, FolderLake lake) {
        this(seed, lake, rows -> {});
    }

    /** @param whileKeysRepeat is given the loaded table's rows when a snapshot holds a key twice, before a commit mends that */
    IcebergWorkload(int seed, FolderLake lake, Consumer<List<Line>> whileKeysRepeat) {
        super(seed, hasKey(seed), TrackingChecks.areFor(seed), "row(v, day, n, x, y, s)");
        this.random = new Random(new SplittableRandom(seed).nextLong());
        this.filtered = random.nextBoolean();
        this.quarantines = random.nextInt(3) == 0;
        this.commits = new RandomCommits(random, lake.root().resolve("t"), keyed, quarantines);
        this.whileKeysRepeat = whileKeysRepeat;
    }

    public static boolean hasKey(int seed) {
        return seed % 3 == 0;
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'iceberg', root: 't'},
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'day', type: 'date'},
                          {name: 'n', type: 'decimal', precision: 2, scale: 0}, {name: 'x', type: 'string', optional: true},
                          {name: 'y', type: 'string', optional: true}, {name: 's', type: 'json'}]"""
                + (seed % 2 == 1 ? ", partitionBy: {column: 'day', grain: 'day'}, clusterBy: ['v']" : "")
                + (filtered ? ", filter: [{column: 'v', op: 'ne', value: '" + RandomCommits.UNWANTED + "'}]" : "")
                + (quarantines ? ", onBadRow: 'quarantine', maxBadPercent: 100" : "");
    }

    @Override
    protected void prepare(TrackingChecks checks) {
        checks.expectDifferences(new CommitDating(this::newestCommit));
    }

    @Override
    protected Object story() {
        return story;
    }

    @Override
    public List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return jdbc.sql("select id, v, day, cast(n as integer), x, y, s from " + schema + ".t")
                .query((row, number) -> new Line(
                        row.getInt(1),
                        row.getString(2),
                        row.getObject(3, LocalDate.class),
                        row.getObject(4, Integer.class),
                        row.getString(5),
                        row.getString(6),
                        row.getString(7) == null ? null : Api.json(row.getString(7))))
                .list();
    }

    @Override
    public Step<Line> next() {
        if (followsRecompute()) {
            if (random.nextBoolean()) {
                commit();
            }
        } else {
            unseen.clear();
            commit();
            if (stepsTaken() > 0 && random.nextInt(6) == 0) {
                story.add("recompute");
                LocalDate day = commits.day();
                return step(
                        recompute(where("day", "eq", day)) + ALLOW,
                        settled(line -> line.day().equals(day), snapshot()),
                        NO_FURTHER_CHECK);
            }
        }
        boolean full = stepsTaken() > 0 && random.nextInt(15) == 0;
        story.add(full ? "full refresh" : "refresh");
        return step(full ? FULL + ALLOW : "", snapshot(), NO_FURTHER_CHECK);
    }

    IcebergWriter iceberg() {
        return commits.iceberg();
    }

    /** Whether the snapshot that the table held before this step may be gone. */
    boolean mayHaveGap() {
        return unseen.contains(Change.EXPIRE) || unseen.contains(Change.RECREATE);
    }

    private void commit() {
        do {
            Change change = commits.commit();
            story.add(change.name());
            unseen.add(change);
        } while (random.nextInt(3) == 0);
        if (keyed) {
            List<Line> lines = snapshot();
            if (stepsTaken() > 0 && lines.stream().map(Line::id).distinct().count() < lines.size()) {
                whileKeysRepeat.accept(expected());
            }
            commits.deleteRepeatedKeys();
        }
    }

    private Instant newestCommit() {
        Snapshot snapshot = iceberg().table().currentSnapshot();
        return snapshot == null ? Instant.MIN : Instant.ofEpochMilli(snapshot.timestampMillis());
    }

    private List<Line> snapshot() {
        return iceberg().rows().stream()
                .map(Line::of)
                .filter(line -> !line.isBad())
                .filter(line -> !filtered || (line.v() != null && !line.v().equals(RandomCommits.UNWANTED)))
                .toList();
    }
}
