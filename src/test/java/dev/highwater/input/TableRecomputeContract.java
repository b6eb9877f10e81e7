package dev.highwater.input;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.format.Seeded;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TrackingChecks;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Which files a recompute opens in a table format, and that leaving the others out changes nothing. */
public abstract class TableRecomputeContract extends ServiceTest {

    private static final LocalDate EVE = LocalDate.of(2023, 12, 31);
    private static final int STEPS = 6;
    private static final String SECOND_DAY = "where: [{column: 'day', op: 'eq', value: '2024-01-02'}]";

    public record Line(int id, String v, LocalDate day) {}

    /** A data file of a snapshot, without the rows at these positions. */
    public record Stored(String name, List<Line> lines, Set<Integer> deleted) {

        List<Line> live() {
            return IntStream.range(0, lines.size())
                    .filter(at -> !deleted.contains(at))
                    .mapToObj(lines::get)
                    .toList();
        }
    }

    private final Map<String, Stored> files = new TreeMap<>();
    private final List<List<Stored>> versions = new ArrayList<>(List.of(List.of()));
    private List<String> opened = List.of();
    private boolean keyed;
    private int counter;

    /** The {@code type} of the input, whose table in the folder {@code t} has the columns of a {@link Line}. */
    protected abstract String inputType();

    /** Commits these files, with their statistics, in the place of those. A file is called {@code <name>.parquet}. */
    protected abstract void commit(List<Stored> removed, List<Stored> added) throws IOException;

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void onlyFilesWhoseValuesMeetTheScopeAreOpened(boolean withKey) throws IOException {
        loadThreeDays(withKey);
        put("new2", line(7, "g", 2));
        put("new3", line(8, "h", 3));
        commit();

        assertThat(effect(recompute(SECOND_DAY))).containsExactly(1, 0, 0);
        assertThat(opened).containsExactly("day2", "new2");
        recompute("from: '2024-01-02', to: '2024-01-04', where: [{column: 'v', op: 'lt', value: 'e'}]");
        assertThat(opened).containsExactly("day2");
        recompute("where: [{column: 'id', op: 'in', value: [1, 6]}]");
        assertThat(opened).containsExactly("day1", "day3");
        assertThat(effect(recompute("where: [{column: 'v', op: 'isNull'}]"))).containsOnly(0);
        assertThat(opened).isEmpty();

        assertThat(effect(provenRefresh(""))).containsExactly(1, 0, 0);
    }

    @Test
    void aKeyThatHasLeftTheScopeIsFollowedIntoTheNewFilesThatCanHoldIt() throws IOException {
        loadThreeDays(true);
        deleteFrom("day2", 0);
        put("moved", line(3, "moved", 3));
        put("appended", line(7, "g", 3));
        commit();

        assertThat(effect(recompute(SECOND_DAY))).containsExactly(0, 1, 0);

        assertThat(opened).containsExactly("day2", "moved");
        assertThat(rows()).contains("3=moved").doesNotContain("7=g");
    }

    @Test
    void aDeletedKeyIsNotLookedForInAppliedFilesEvenAfterACompaction() throws IOException {
        put("around", line(1, "a", 1), line(9, "z", 1));
        put("some", line(3, "c", 2));
        put("more", line(4, "d", 2));
        load(true, "");
        files.keySet().retainAll(Set.of("around"));
        put("compacted", line(3, "c", 2), line(4, "d", 2));
        commit();
        refresh();
        deleteFrom("compacted", 0);
        commit();

        assertThat(effect(recompute(SECOND_DAY))).containsExactly(0, 0, 1);

        assertThat(opened).containsExactly("compacted");
    }

    @Test
    void aRowThatWasEditedIntoTheScopeIsRestoredFromItsFile() throws IOException {
        loadThreeDays(true);
        sql("update $t set day = '2024-01-02', v = 'edited' where id = 1");

        assertThat(effect(recompute(SECOND_DAY))).containsExactly(0, 1, 0);

        assertThat(opened).containsExactly("day1", "day2");
        assertThat(verification()).containsOnly(0);
    }

    @Test
    void aRowThatIsEditedIntoTheScopeMeanwhileIsNotDeleted() throws IOException, SQLException {
        loadThreeDays(true);
        String id;
        try (OpenTransaction commits = holdCommits()) {
            id = start(request(SECOND_DAY));
            commits.awaitWaiter();
            sql("update $t set day = '2024-01-02' where id = 1");
        }

        assertThat(result(id, "FAILED").at("/error/code").stringValue()).isEqualTo("TARGET_CHANGED");
        assertThat(rows()).hasSize(6);
    }

    @Test
    void aKeyInScopeThatAnAppliedFileOutsideItHoldsTooIsADuplicate() throws IOException {
        loadThreeDays(true);
        put("again", line(1, "again", 2));
        commit();

        assertThat(failure("DUPLICATE_KEYS", request(SECOND_DAY))
                        .path("message")
                        .stringValue())
                .contains("(1)", "again.parquet", "day1.parquet");
    }

    @Test
    void aRollbackBringsBackAKeyThatWasTakenFromAnUnreadFile() throws IOException {
        loadThreeDays(true);
        deleteFrom("day1", 0);
        put("moved", line(1, "moved", 2));
        commit();
        assertThat(effect(recompute(SECOND_DAY))).containsExactly(0, 1, 0);
        assertThat(opened).containsExactly("day2", "moved");

        restore(versions.get(1));
        commit();

        assertThat(effect(provenRefresh(""))).containsExactly(0, 1, 0);
        assertThat(rows()).contains("1=a");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void filesOutsideTheScopeAreOpenedUntilOneShowsThatTheSourceIsNotEmpty(boolean withKey) throws IOException {
        loadThreeDays(withKey);
        files.keySet().retainAll(Set.of("day1"));
        deleteFrom("day1", 0);
        deleteFrom("day1", 1);
        commit();
        failure("EMPTY_SOURCE", request(SECOND_DAY));

        put("later", line(7, "g", 3));
        put("latest", line(8, "h", 3));
        commit();

        assertThat(effect(recompute(SECOND_DAY))).containsExactly(0, 0, 2);
        assertThat(opened).containsExactly("day1", "later");
    }

    /** With and without a key in turn. */
    static IntStream workloads() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 2));
    }

    @Tag("external")
    @ParameterizedTest
    @MethodSource("workloads")
    void everyRecomputeGivesWhatReadingAllFilesWould(int workload) {
        Seeded.check(random -> {
            keyed = workload % 2 == 0;
            for (int file = 0; file < 4; file++) {
                append(random);
            }
            load(
                    keyed,
                    (random.nextBoolean() ? ", partitionBy: {column: 'day', grain: 'day'}" : "")
                            + (TrackingChecks.areFor(workload) ? track(keyed, "row(v, day)") : ""));
            for (int step = 0; step < STEPS; step++) {
                do {
                    change(random);
                    commit();
                } while (random.nextBoolean());
                recomputeAndCheck(random);
                if (random.nextInt(3) == 0 || step == STEPS - 1) {
                    refresh();
                    assertThat(present()).containsExactlyInAnyOrderElementsOf(snapshot());
                }
            }
            assertThat(verification()).containsOnly(0);
        });
    }

    private void recomputeAndCheck(Random random) {
        LocalDate day = EVE.plusDays(1 + random.nextInt(3));
        String least = letter(random);
        Predicate<Line> inScope = line -> line.day().equals(day) && line.v().compareTo(least) >= 0;
        if (keyed && random.nextInt(3) == 0) {
            // Only a day that has rows is sure to have a partition.
            sql(
                    "update $t set day = '%s', v = 'z' where id = (select min(id) from $t where id >= %d) and exists (select from $t where day = '%1$s')"
                            .formatted(day, random.nextInt(counter)));
        }
        List<Line> before = present();
        Set<Integer> keys = Stream.concat(before.stream(), snapshot().stream())
                .filter(inScope)
                .map(Line::id)
                .collect(toSet());
        Predicate<Line> settled = keyed ? line -> keys.contains(line.id()) : inScope;

        refresh(request("where: [{column: 'day', op: 'eq', value: '%s'}, {column: 'v', op: 'ge', value: '%s'}]"
                        .formatted(day, least))
                + ", allow: ['EMPTY_SOURCE']");

        assertThat(present())
                .containsExactlyInAnyOrderElementsOf(Stream.concat(
                                before.stream().filter(settled.negate()),
                                snapshot().stream().filter(settled))
                        .toList());
    }

    private void change(Random random) {
        List<Stored> some = new ArrayList<>(files.values());
        Collections.shuffle(some, random);
        switch (some.size() < 3 ? 0 : random.nextInt(7)) {
            case 0 -> append(random);
            case 1 -> rewrite(some.subList(0, 1), line -> random.nextBoolean() ? changed(line, random) : line);
            case 2 -> rewrite(some.subList(0, 2), line -> line);
            case 3, 4 -> {
                Stored file = some.get(0);
                int position = random.nextInt(file.lines().size());
                deleteFrom(file.name(), position);
                if (!file.deleted().contains(position) && random.nextBoolean()) {
                    put("f" + counter++, changed(file.lines().get(position), random));
                }
            }
            case 5 -> files.remove(some.get(0).name());
            default -> restore(versions.get(1 + random.nextInt(versions.size() - 1)));
        }
    }

    private void append(Random random) {
        int day = 1 + random.nextInt(3);
        put(
                "f" + counter++,
                Stream.generate(() -> line(keyed ? counter++ : random.nextInt(2), letter(random), day))
                        .limit(1 + random.nextInt(4))
                        .toArray(Line[]::new));
    }

    private void rewrite(List<Stored> old, UnaryOperator<Line> edit) {
        old.forEach(file -> files.remove(file.name()));
        Line[] lines =
                old.stream().flatMap(file -> file.live().stream()).map(edit).toArray(Line[]::new);
        if (lines.length > 0) {
            put("f" + counter++, lines);
        }
    }

    private static Line changed(Line line, Random random) {
        return line(line.id(), letter(random), 1 + random.nextInt(3));
    }

    private static String letter(Random random) {
        return Seeded.oneOf(random, "a", "b", "c");
    }

    private static Line line(int id, String v, int dayOfJanuary) {
        return new Line(id, v, EVE.plusDays(dayOfJanuary));
    }

    private void loadThreeDays(boolean withKey) throws IOException {
        put("day1", line(1, "a", 1), line(2, "b", 1));
        put("day2", line(3, "c", 2), line(4, "d", 2));
        put("day3", line(5, "e", 3), line(6, "f", 3));
        load(withKey, ", partitionBy: {column: 'day', grain: 'day'}");
    }

    private void load(boolean withKey, String fields) throws IOException {
        commit();
        define("""
                input: {type: '%s', root: 't'}, lastUpdated: null, primaryKey: %s,
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'day', type: 'date'}]%s""".formatted(inputType(), withKey ? "['id']" : "null", fields));
        refresh();
    }

    private void put(String name, Line... lines) {
        files.put(name, new Stored(name, List.of(lines), Set.of()));
    }

    private void deleteFrom(String name, int position) {
        Stored file = files.get(name);
        Set<Integer> deleted = new TreeSet<>(file.deleted());
        deleted.add(position);
        files.put(name, new Stored(name, file.lines(), deleted));
    }

    private void restore(List<Stored> version) {
        files.clear();
        version.forEach(file -> files.put(file.name(), file));
    }

    private void commit() throws IOException {
        List<Stored> before = versions.get(versions.size() - 1);
        List<Stored> after = List.copyOf(files.values());
        commit(
                before.stream().filter(file -> !after.contains(file)).toList(),
                after.stream().filter(file -> !before.contains(file)).toList());
        versions.add(after);
    }

    /** After a dry run, which must count the same. */
    private JsonNode recompute(String scope) {
        JsonNode dry = refresh(request(scope) + ", dryRun: true");
        String id = start(request(scope));
        JsonNode result = result(id, "SUCCEEDED");
        assertThat(effect(dry)).isEqualTo(effect(result));
        opened = api.all("/refreshes/" + id + "/files", 100).stream()
                .map(file -> file.path("relativePath").stringValue().replaceAll(".*/|\\.parquet", ""))
                .sorted()
                .toList();
        return result;
    }

    private static String request(String scope) {
        return "mode: 'recompute', tables: ['t'], scope: {" + scope + "}";
    }

    private List<Line> snapshot() {
        return files.values().stream().flatMap(file -> file.live().stream()).toList();
    }

    private List<Line> present() {
        return jdbc.sql("select id, v, day from " + schema + ".t")
                .query((row, number) -> new Line(row.getInt(1), row.getString(2), row.getObject(3, LocalDate.class)))
                .list();
    }
}
