package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static dev.highwater.testing.TrackingChecks.minus;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.CommitDating;
import dev.highwater.testing.ParquetFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Random commits and every kind of refresh, against a list of the rows that the snapshot has. */
class DeltaModelTest extends DeltaServiceTest {

    private static final int STEPS = 20;
    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);

    private record Line(int id, String v, LocalDate day) {}

    private record Stored(ObjectNode logged, List<Line> lines, BitSet deleted) {

        List<Line> live() {
            return IntStream.range(0, lines.size())
                    .filter(at -> !deleted.get(at))
                    .mapToObj(lines::get)
                    .toList();
        }
    }

    private final long seed = Long.getLong("highwater.seed", new SplittableRandom().nextLong());
    private final Random random = new Random(seed);
    private final List<List<Stored>> versions = new ArrayList<>();
    private List<Stored> files = new ArrayList<>();
    private boolean keyed;
    private int counter;
    private Instant newestCommit = Instant.MIN;

    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false", "false, true"})
    void theTableEqualsTheSnapshot(boolean withKey, boolean partitioned) throws IOException {
        keyed = withKey;
        boolean tracked = random.nextInt(3) > 0;
        define(deltaTable("columns: [" + ID_AND_V
                + ", {name: 'day', type: 'date'}], filter: [{column: 'v', op: 'ne', value: 'a'}]"
                + (keyed ? "" : ", " + KEYLESS)
                + (partitioned ? ", partitionBy: {column: 'day', grain: 'day'}, clusterBy: ['v']" : "")
                + (tracked ? track(keyed, "row(v, day)") : "")));
        tracking.ifPresent(checks -> checks.expectDifferences(new CommitDating(() -> newestCommit)));
        delta.schema(struct(ID, V, field("day", "date")));
        try {
            for (int step = 0; step < STEPS; step++) {
                do {
                    commit();
                } while (random.nextInt(3) == 0);
                if (step > 0 && random.nextInt(5) == 0) {
                    recompute();
                    if (random.nextBoolean()) {
                        commit();
                    }
                }
                refreshAndCheck(step == 0 ? List.of() : present());
            }
        } catch (AssertionError e) {
            throw new AssertionError("Repeat with -Dhighwater.seed=" + seed, e);
        }
    }

    private void recompute() {
        LocalDate day = day();
        refresh(
                "mode: 'recompute', tables: ['t'], allow: ['EMPTY_SOURCE'], scope: {where: [{column: 'day', op: 'eq', value: '%s'}]}"
                        .formatted(day));
        assertThat(present().stream().filter(line -> line.day().equals(day)))
                .containsExactlyInAnyOrderElementsOf(expected().stream()
                        .filter(line -> line.day().equals(day))
                        .toList());
    }

    private void refreshAndCheck(List<Line> before) {
        JsonNode result = provenRefresh(random.nextInt(10) == 0 ? FULL + ", allow: ['EMPTY_SOURCE']" : "");
        List<Line> after = expected();
        assertThat(present()).containsExactlyInAnyOrderElementsOf(after);
        assertThat(status().path("rowCount").intValue()).isEqualTo(after.size());

        List<Line> come = minus(after, before);
        List<Line> gone = minus(before, after);
        int updated = (int) come.stream()
                .filter(line -> keyed && gone.stream().anyMatch(old -> old.id() == line.id()))
                .count();
        assertThat(effect(result)).containsExactly(come.size() - updated, updated, gone.size() - updated);
    }

    private void commit() throws IOException {
        List<Stored> before = List.copyOf(files);
        Collections.shuffle(files, random);
        switch (files.size() < 2 ? 0 : random.nextInt(8)) {
            case 0, 1 ->
                store(Stream.generate(this::newLine)
                        .limit(1 + random.nextInt(8))
                        .toList());
            case 2 ->
                store(files.remove(0).live().stream()
                        .map(line -> random.nextInt(3) == 0 ? changed(line) : line)
                        .toList());
            case 3 -> store(takeTwo());
            case 4 -> {
                List<Line> lines = takeTwo();
                store(lines.subList(0, lines.size() / 2));
                store(lines.subList(lines.size() / 2, lines.size()));
            }
            case 5 -> deleteOrUpdateOneInPlace(files.remove(0));
            case 6 -> files.remove(0);
            default -> files = new ArrayList<>(versions.get(random.nextInt(versions.size())));
        }
        minus(before, files).forEach(file -> delta.remove(file.logged()));
        minus(files, before).forEach(file -> delta.add(file.logged()));
        newestCommit = clock.instant().plusSeconds(30);
        Files.setLastModifiedTime(delta.commitFile(delta.commit()), FileTime.from(newestCommit));
        clock.set(newestCommit.plusSeconds(30).toString());
        versions.add(List.copyOf(files));
    }

    private void deleteOrUpdateOneInPlace(Stored file) throws IOException {
        int position = random.nextInt(file.lines().size());
        BitSet deleted = (BitSet) file.deleted().clone();
        deleted.set(position);
        files.add(new Stored(delta.without(file.logged(), deleted.stream().toArray()), file.lines(), deleted));
        if (!file.deleted().get(position) && random.nextBoolean()) {
            store(List.of(changed(file.lines().get(position))));
        }
    }

    private List<Line> takeTwo() {
        List<Line> lines = new ArrayList<>(files.remove(0).live());
        lines.addAll(files.remove(0).live());
        return lines;
    }

    private void store(List<Line> lines) {
        if (!lines.isEmpty()) {
            ObjectNode logged = file(
                    "part-" + counter++,
                    "optional int64 id; optional binary v (STRING); optional int32 day (DATE);",
                    lines.stream()
                            .map(line -> ParquetFiles.row(line.id(), line.v(), line.day()))
                            .toList());
            files.add(new Stored(logged, lines, new BitSet()));
        }
    }

    private Line newLine() {
        return changed(new Line(keyed ? counter++ : random.nextInt(2), "", FIRST_DAY));
    }

    private Line changed(Line line) {
        return new Line(line.id(), Character.toString('a' + random.nextInt(4)), day());
    }

    private LocalDate day() {
        return FIRST_DAY.plusDays(random.nextInt(3));
    }

    private List<Line> expected() {
        return files.stream()
                .flatMap(file -> file.live().stream())
                .filter(line -> !line.v().equals("a"))
                .toList();
    }

    private List<Line> present() {
        return jdbc.sql("select id, v, day from " + schema + ".t")
                .query((row, number) -> new Line(row.getInt(1), row.getString(2), row.getObject(3, LocalDate.class)))
                .list();
    }
}
