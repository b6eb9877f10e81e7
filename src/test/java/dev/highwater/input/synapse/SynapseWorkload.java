package dev.highwater.input.synapse;

import static dev.highwater.testing.SynapseLake.entity;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.FolderLake;
import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.SynapseLake;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import dev.highwater.testing.Workload.TextRow;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A random table is exported with repeated versions and appended columns. Its folders become whole in any order. */
public final class SynapseWorkload extends Workload<TextRow> {

    private static final int FOLDERS = 8;
    private static final int KEYS = 10;
    private static final String ALLOW = ", allow: ['EMPTY_SOURCE']";
    private static final List<String> VALUES = List.of("a", "True", "b, c", "say \"d\"", "two\r\nlines");
    private static final DateTimeFormatter SINK = DateTimeFormatter.ofPattern("M/d/yyyy h:mm:ss a", Locale.US);
    private static final DateTimeFormatter FOLDER = DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH.mm.ss'Z'");

    /** @param value null for a delete */
    private record Change(
            int id, int version, @Nullable String value, boolean flag, LocalDateTime written, int appended) {

        String record() {
            return "%d,\"%s\",%s,%d,%s%s"
                    .formatted(
                            id,
                            SINK.format(written),
                            value == null ? "" : '"' + value.replace("\"", "\"\"") + '"',
                            version,
                            value == null ? "True" : "",
                            (flag && value != null ? ",True" : ",").repeat(appended));
        }

        @Nullable
        String values() {
            return value == null ? null : value + (flag && appended > 0 ? "t" : "");
        }
    }

    private record Folder(String name, List<Change> changes, int appended) {}

    private final Random random;
    private final SynapseLake link;
    private final boolean timed;
    private final List<Folder> unfinished;
    private final List<Change> whole = new ArrayList<>();

    public SynapseWorkload(int seed, FolderLake lake) {
        super(seed, true, TrackingChecks.areFor(seed), "concat(v, new0)");
        this.random = new Random(seed);
        this.link = new SynapseLake(lake.root(), "link");
        this.timed = seed % 5 == 0;
        this.unfinished = export(random);
        for (Folder folder : unfinished) {
            link.open(folder.name());
            folder.changes().stream()
                    .collect(groupingBy(change -> change.value() == null ? 1 : 2020 + change.id() % 2))
                    .forEach((year, changes) -> link.records(
                            folder.name() + "/item/" + year + ".csv",
                            changes.stream().map(Change::record).toArray(String[]::new)));
        }
        link.open("2024-03-01T00.00.00Z");
        Collections.shuffle(unfinished, random);
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'synapseLink', root: 'link', entity: 'item'},
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'new0', type: 'boolean', optional: true}]""" + (timed ? ", history: {enabled: true, timeField: {field: 'SinkModifiedOn'}}" : "");
    }

    @Override
    protected void prepare(TrackingChecks checks) {
        if (!timed) {
            checks.expectDifferences(refresh -> refresh);
        }
    }

    @Override
    protected Object story() {
        return whole;
    }

    @Override
    public List<TextRow> rowsIn(String schema, JdbcClient jdbc) {
        return textRowsIn(schema, jdbc);
    }

    /** Once all folders are whole, it goes on with refreshes that find nothing new. */
    @Override
    public Step<TextRow> next() {
        for (int left = 1 + random.nextInt(2); left > 0 && !unfinished.isEmpty(); left--) {
            finish(unfinished.remove(0));
        }
        int choice = stepsTaken() == 0 ? -1 : random.nextInt(6);
        if (choice == 0) {
            int bound = 1 + random.nextInt(KEYS);
            return step(
                    recompute(where("id", "lt", bound)) + ALLOW,
                    settled(row -> row.id() < bound, rowsOf(whole)),
                    NO_FURTHER_CHECK);
        }
        List<HistoryModel.Version> history = historyOf(whole);
        return step(
                choice == 1 ? FULL + ALLOW : "",
                rowsOf(whole),
                timed ? checks -> assertThat(checks.history()).containsExactlyElementsOf(history) : NO_FURTHER_CHECK);
    }

    boolean hasUnfinishedFolders() {
        return !unfinished.isEmpty();
    }

    private void finish(Folder folder) {
        link.model(
                folder.name(),
                entity(
                        "item",
                        IntStream.range(0, folder.appended())
                                .mapToObj(column -> " new" + column + ":boolean")
                                .collect(joining(
                                        "",
                                        "Id:int64 SinkModifiedOn:dateTime v:string versionnumber:int64 IsDelete:boolean",
                                        ""))));
        whole.addAll(folder.changes());
    }

    private static List<Folder> export(Random random) {
        List<Folder> folders = new ArrayList<>();
        List<Change> all = new ArrayList<>();
        LocalDateTime time = LocalDateTime.of(2024, 1, 1, 0, 0);
        int appended = 0;
        while (folders.size() < FOLDERS) {
            String name = FOLDER.format(time);
            int first = all.size();
            for (int left = 3 + random.nextInt(6); left > 0; left--) {
                time = time.plusMinutes(1 + random.nextInt(1200));
                appended += random.nextInt(15) == 0 ? 1 : 0;
                if (!all.isEmpty() && random.nextInt(4) == 0) {
                    Change again = all.get(random.nextInt(all.size()));
                    all.add(new Change(again.id(), again.version(), again.value(), again.flag(), time, appended));
                } else {
                    String value = random.nextInt(4) == 0 ? null : VALUES.get(random.nextInt(VALUES.size()));
                    all.add(new Change(random.nextInt(KEYS), all.size(), value, random.nextBoolean(), time, appended));
                }
            }
            folders.add(new Folder(name, List.copyOf(all.subList(first, all.size())), appended));
        }
        return folders;
    }

    private static Stream<Change> inOrder(List<Change> changes) {
        return changes.stream().sorted(Comparator.comparingInt(Change::version).thenComparing(Change::written));
    }

    private static List<HistoryModel.Version> historyOf(List<Change> changes) {
        HistoryModel history = new HistoryModel();
        inOrder(changes)
                .forEach(change -> history.change(
                        change.id(), change.values(), change.written().toInstant(ZoneOffset.UTC)));
        return history.versions();
    }

    private static List<TextRow> rowsOf(List<Change> changes) {
        Map<Integer, Change> winners = new TreeMap<>();
        inOrder(changes).forEach(change -> winners.put(change.id(), change));
        return winners.values().stream()
                .filter(change -> change.value() != null)
                .map(change -> new TextRow(change.id(), requireNonNull(change.values())))
                .toList();
    }
}
