package dev.highwater.input.snapshots;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import dev.highwater.testing.Workload.TextRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import org.springframework.jdbc.core.simple.JdbcClient;

/** Writes, rewrites and removes snapshots at random, a few steps at a time, while their markers come and go. */
public final class SnapshotWorkload extends Workload<TextRow> {

    private static final int DAYS = 5;
    private static final int RECOMPUTED_KEYS = 3;

    static final List<String> REBUILDS = List.of(FULL, recompute(where("id", "lt", RECOMPUTED_KEYS)));

    private final FolderLake lake;
    private final Random random;

    /** By day, then by the name of the file. */
    private final NavigableMap<Integer, Map<String, List<TextRow>>> snapshots = new TreeMap<>();

    private final Set<Integer> marked = new HashSet<>();

    /** The rows of each snapshot that the history has taken in, by day. */
    private final Map<Integer, List<TextRow>> states = new TreeMap<>();

    private int appliedDay = -1;
    private int fileCount;

    /** Of four seeds in a row, two have a key and two have partitions. */
    public SnapshotWorkload(int seed, FolderLake lake) {
        super(seed, hasKey(seed), TrackingChecks.areFor(seed), "v");
        this.lake = lake;
        this.random = new Random(seed);
    }

    public static boolean hasKey(int seed) {
        return seed % 2 == 0;
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'snapshots', format: 'csv', pattern: '{at:yyyy}-{at:M}-{at:d}/{*}.csv', readyMarker: '_SUCCESS'},
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'ts', type: 'datetime'}],
                maxDeletePercent: 100, partitionBy: %s""".formatted(seed % 4 < 2 ? "null" : "{column: 'ts', grain: 'day'}");
    }

    @Override
    protected Object story() {
        return "%s, marked %s, after %s".formatted(snapshots, marked, states);
    }

    @Override
    public List<TextRow> rowsIn(String schema, JdbcClient jdbc) {
        return textRowsIn(schema, jdbc);
    }

    @Override
    public Step<TextRow> next() {
        if (!followsRecompute()) {
            change(Math.min(DAYS, 1 + stepsTaken() / 2));
            if (random.nextBoolean()) {
                change(1 + random.nextInt(Math.min(DAYS, 1 + stepsTaken())));
            }
        }
        Optional<Integer> newest = newest();
        int choice = stepsTaken() == 0 || followsRecompute() || newest.isEmpty() ? -1 : random.nextInt(7);
        if (choice == 1) {
            List<TextRow> after = settled(row -> row.id() < RECOMPUTED_KEYS, rowsOf(newest.orElseThrow()));
            return step(REBUILDS.get(1), after, NO_FURTHER_CHECK);
        }
        newest.ifPresent(this::follow);
        List<HistoryModel.Version> history = keyed ? history() : List.of();
        return step(
                choice == 0 ? FULL : "",
                newest.map(this::rowsOf).orElse(expected()),
                checks -> assertThat(checks.history()).containsExactlyElementsOf(history));
    }

    /** The day of the snapshot that a refresh would take now. */
    Optional<Integer> newest() {
        return snapshots.descendingKeySet().stream()
                .filter(day -> day >= appliedDay && marked.contains(day))
                .findFirst();
    }

    boolean lacksAppliedSnapshot() {
        return appliedDay > 0 && !snapshots.containsKey(appliedDay);
    }

    private void follow(int day) {
        marked.stream().filter(whole -> whole > appliedDay).forEach(whole -> states.put(whole, rowsOf(whole)));
        appliedDay = day;
        states.put(day, rowsOf(day));
    }

    private List<TextRow> rowsOf(int day) {
        return snapshots.get(day).values().stream().flatMap(List::stream).toList();
    }

    private List<HistoryModel.Version> history() {
        HistoryModel history = new HistoryModel();
        states.forEach((day, rows) -> history.become(
                rows.stream().collect(toMap(TextRow::id, TextRow::values)),
                Instant.parse("2024-01-0%dT00:00:00Z".formatted(day))));
        return history.versions();
    }

    private void change(int day) {
        String folder = "2024-1-" + day + "/";
        int kind = random.nextInt(6);
        if (kind == 0 && snapshots.containsKey(day)) {
            lake.write(folder + "_SUCCESS");
            marked.add(day);
            return;
        }
        lake.clear(folder);
        snapshots.remove(day);
        marked.remove(day);
        if (kind == 1) {
            return;
        }
        Map<String, List<TextRow>> files = draw();
        files.forEach((name, rows) -> lake.write(
                folder + name,
                "id,v,ts",
                rows.stream()
                        .map(row -> "%d,%s,2024-01-0%d"
                                .formatted(row.id(), row.values(), row.values().length()))
                        .collect(joining("\n"))));
        snapshots.put(day, files);
        if (kind > 2) {
            lake.write(folder + "_SUCCESS");
            marked.add(day);
        }
    }

    /** One file has a name that no earlier one had, so that no rewrite looks like a snapshot that is expiring. */
    private Map<String, List<TextRow>> draw() {
        List<String> names =
                List.of("new-" + ++fileCount + ".csv", "a.csv", "b.csv").subList(0, 1 + random.nextInt(3));
        Map<String, List<TextRow>> files = new TreeMap<>();
        names.forEach(name -> files.put(name, new ArrayList<>()));
        List<Integer> ids = new ArrayList<>(keyed ? List.of(1, 2, 3, 4, 5, 6) : List.of(1, 1, 1, 2, 2, 3));
        Collections.shuffle(ids, random);
        for (int id : ids.subList(0, 3 + random.nextInt(4))) {
            files.get(names.get(random.nextInt(names.size())))
                    .add(new TextRow(id, random.nextInt(4) == 0 ? "bb" : "a"));
        }
        return files;
    }
}
