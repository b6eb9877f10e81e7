package dev.highwater.input.synapse;

import static dev.highwater.testing.SynapseLake.entity;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.HistoryModel;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.SynapseLake;
import dev.highwater.testing.TrackingChecks;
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
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A random table is exported with repeated versions and appended columns. Its folders become whole in any order. */
class SynapseModelTest extends ServiceTest {

    private static final int FOLDERS = 8;
    private static final int KEYS = 10;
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

        String row() {
            return id + "=" + values();
        }

        @Nullable
        String values() {
            return value == null ? null : value + (flag && appended > 0 ? "t" : "");
        }
    }

    private record Folder(String name, List<Change> changes, int appended) {}

    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("highwater.seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void theTableEqualsTheGreatestChangesOfTheWholeFolders(long seed) {
        Random random = new Random(seed);
        SynapseLake link = new SynapseLake(lake, "link");
        List<Folder> folders = export(random);
        for (Folder folder : folders) {
            link.open(folder.name());
            folder.changes().stream()
                    .collect(groupingBy(change -> change.value() == null ? 1 : 2020 + change.id() % 2))
                    .forEach((year, changes) -> link.records(
                            folder.name() + "/item/" + year + ".csv",
                            changes.stream().map(Change::record).toArray(String[]::new)));
        }
        link.open("2024-03-01T00.00.00Z");
        boolean timed = seed % 5 == 0;
        define("""
                input: {type: 'synapseLink', root: 'link', entity: 'item'}, lastUpdated: null,
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'new0', type: 'boolean', optional: true}]""" + (TrackingChecks.areFor(seed) ? track(true, "concat(v, new0)") : "")
                + (timed ? ", history: {enabled: true, timeField: {field: 'SinkModifiedOn'}}" : ""));
        if (!timed) {
            tracking.ifPresent(checks -> checks.expectDifferences(refresh -> refresh));
        }
        Collections.shuffle(folders, random);
        List<Change> whole = new ArrayList<>();

        for (Folder folder : folders) {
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
            if (random.nextBoolean()
                    || whole.size()
                            == folders.stream()
                                    .mapToInt(each -> each.changes().size())
                                    .sum()) {
                refresh();
                assertThat(query("select concat(id, '=', v, new0) from $t order by id"))
                        .isEqualTo(rowsOf(whole));
                if (timed) {
                    assertThat(tracking.orElseThrow().history()).containsExactlyElementsOf(historyOf(whole));
                }
            }
        }
        assertThat(verification()).containsOnly(0);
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

    private static List<String> rowsOf(List<Change> changes) {
        Map<Integer, Change> winners = new TreeMap<>();
        inOrder(changes).forEach(change -> winners.put(change.id(), change));
        return winners.values().stream()
                .filter(change -> change.value() != null)
                .map(Change::row)
                .toList();
    }
}
