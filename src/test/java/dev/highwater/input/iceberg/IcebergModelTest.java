package dev.highwater.input.iceberg;

import static dev.highwater.testing.TrackingChecks.minus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.input.iceberg.IcebergWorkload.Change;
import dev.highwater.testing.Api;
import dev.highwater.testing.CommitDating;
import dev.highwater.testing.IcebergDataFile;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TrackingChecks;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.data.Record;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Random commits and every kind of refresh, against Iceberg's own reading of the snapshot. */
class IcebergModelTest extends ServiceTest {

    private static final int STEPS = 20;
    private static final String FULL = "mode: 'full', tables: ['t'], allow: ['EMPTY_SOURCE', 'INCOMPLETE_SOURCE']";
    private static final String DEFINITION = """
            input: {type: 'iceberg', root: 't'}, lastUpdated: null,
            columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'day', type: 'date'},
                      {name: 'n', type: 'decimal', precision: 2, scale: 0}, {name: 'x', type: 'string', optional: true},
                      {name: 'y', type: 'string', optional: true}, {name: 's', type: 'json'}]""";

    private final List<String> history = new ArrayList<>();
    private final Set<Change> unseen = EnumSet.noneOf(Change.class);
    private Random random;
    private IcebergWorkload workload;
    private boolean keyed;
    private boolean filtered;

    /** More seeds are run with {@code -Dhighwater.seeds=1000}, and one alone with {@code -Dhighwater.seed}. */
    static IntStream seeds() {
        Integer only = Integer.getInteger("highwater.seed");
        return only == null ? IntStream.range(0, Integer.getInteger("highwater.seeds", 2)) : IntStream.of(only);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableEqualsTheSnapshot(int seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
        keyed = seed % 3 == 0;
        filtered = random.nextBoolean();
        boolean quarantines = random.nextInt(3) == 0;
        String options = (keyed ? "" : ", primaryKey: null")
                + (seed % 2 == 1 ? ", partitionBy: {column: 'day', grain: 'day'}, clusterBy: ['v']" : "")
                + (filtered ? ", filter: [{column: 'v', op: 'ne', value: '" + IcebergWorkload.UNWANTED + "'}]" : "")
                + (quarantines ? ", onBadRow: 'quarantine', maxBadPercent: 100" : "")
                + (TrackingChecks.areFor(seed) ? track(keyed, "row(v, day, n, x, y, s)") : "");
        tracking.ifPresent(checks -> checks.expectDifferences(new CommitDating(this::newestCommit)));
        workload = new IcebergWorkload(random, lake.resolve("t"), keyed, quarantines);
        define(DEFINITION + options);
        try {
            commit();
            refreshAndCheck("", List.of());
            for (int step = 0; step < STEPS; step++) {
                commit();
                if (random.nextInt(6) == 0) {
                    recompute();
                    if (random.nextBoolean()) {
                        commit();
                    }
                }
                refreshAndCheck(random.nextInt(15) == 0 ? FULL : "", present());
            }
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("Seed %d%s, after %s".formatted(seed, options, history), e);
        }
    }

    private void commit() {
        boolean loaded = !history.isEmpty();
        do {
            Change change = workload.commit();
            history.add(change.name());
            unseen.add(change);
        } while (random.nextInt(3) == 0);
        if (keyed) {
            List<Line> lines = expected();
            if (loaded && lines.stream().map(Line::id).distinct().count() < lines.size()) {
                List<Line> before = present();
                failure("DUPLICATE_KEYS", "");
                assertThat(present()).containsExactlyInAnyOrderElementsOf(before);
            }
            workload.deleteRepeatedKeys();
        }
    }

    private Instant newestCommit() {
        Snapshot snapshot = workload.iceberg().table().currentSnapshot();
        return snapshot == null ? Instant.MIN : Instant.ofEpochMilli(snapshot.timestampMillis());
    }

    private void recompute() {
        history.add("recompute");
        LocalDate day = workload.day();
        refresh(
                "mode: 'recompute', tables: ['t'], allow: ['EMPTY_SOURCE', 'INCOMPLETE_SOURCE'], scope: {where: [{column: 'day', op: 'eq', value: '%s'}]}"
                        .formatted(day));
        assertThat(present().stream().filter(line -> line.day().equals(day)))
                .containsExactlyInAnyOrderElementsOf(expected().stream()
                        .filter(line -> line.day().equals(day))
                        .toList());
    }

    private void refreshAndCheck(String request, List<Line> before) {
        history.add(request.isEmpty() ? "refresh" : "full refresh");
        JsonNode result = provenRefresh(request);
        List<Line> after = expected();
        assertThat(present()).containsExactlyInAnyOrderElementsOf(after);

        List<Line> come = minus(after, before);
        List<Line> gone = minus(before, after);
        int updated = (int) come.stream()
                .filter(line -> keyed && gone.stream().anyMatch(old -> old.id() == line.id()))
                .count();
        assertThat(effect(result)).containsExactly(come.size() - updated, updated, gone.size() - updated);

        JsonNode status = status();
        Snapshot snapshot = workload.iceberg().table().currentSnapshot();
        assertThat(status.path("rowCount").intValue()).isEqualTo(after.size());
        assertThat(status.path("icebergSnapshot").stringValue(null))
                .isEqualTo(snapshot == null ? null : Long.toString(snapshot.snapshotId()));
        if (!unseen.contains(Change.EXPIRE) && !unseen.contains(Change.RECREATE)) {
            assertThat(warnings(result)).doesNotContain("ICEBERG_HISTORY_GAP");
        }
        unseen.clear();
        checkLedger();
    }

    private void checkLedger() {
        List<String> files = new ArrayList<>();
        List<String> badRows = new ArrayList<>();
        for (IcebergDataFile file : workload.iceberg().files()) {
            String path = lake.relativize(workload.iceberg().pathOf(file.data().location()))
                    .toString();
            List<String> bad = file.live().entrySet().stream()
                    .filter(row -> Line.of(row.getValue()).isBad())
                    .map(row -> path + " line " + (row.getKey() + 1))
                    .toList();
            files.add("%s: %d good, %d bad".formatted(path, file.live().size() - bad.size(), bad.size()));
            badRows.addAll(bad);
        }
        assertThat(api.all(table + "/files", 1000))
                .map(file -> "%s: %s good, %s bad"
                        .formatted(
                                file.path("relativePath").stringValue(),
                                file.path("rowCount"),
                                file.path("badRowCount")))
                .containsExactlyInAnyOrderElementsOf(files);
        assertThat(api.all(table + "/bad-rows", 1000))
                .map(row -> row.path("relativePath").stringValue() + " line " + row.path("line"))
                .containsExactlyInAnyOrderElementsOf(badRows);
    }

    private List<Line> expected() {
        return workload.iceberg().rows().stream()
                .map(Line::of)
                .filter(line -> !line.isBad())
                .filter(line -> !filtered || (line.v() != null && !line.v().equals(IcebergWorkload.UNWANTED)))
                .toList();
    }

    private List<Line> present() {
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

    private record Line(
            int id,
            @Nullable String v,
            LocalDate day,
            @Nullable Integer n,
            @Nullable String x,
            @Nullable String y,
            @Nullable JsonNode s) {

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
            return n != null && n == IcebergWorkload.TOO_LARGE;
        }
    }
}
