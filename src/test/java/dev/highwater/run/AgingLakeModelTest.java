package dev.highwater.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.highwater.run.LakeModel.File;
import dev.highwater.run.LakeModel.Line;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TrackingChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Hours expire and come back, files are corrected and touched, and rows are changed by hand. Each key has the row that
 * all files give, the expired ones included, or else the status names it as in doubt. A key that has never been in doubt has the
 * history that they give.
 */
class AgingLakeModelTest extends ServiceTest {

    private static final int STEPS = 14;

    private final Map<String, File> files = new TreeMap<>();
    private final Set<String> expired = new TreeSet<>();
    private final List<String> story = new ArrayList<>();
    private final LakeHistoryModel history = new LakeHistoryModel(line -> true);
    private Set<Integer> inDoubt = Set.of();
    private Random random;
    private RandomFiles randomFiles;

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("dev.highwater.run.KeyedModelTest#seeds")
    void eachKeyIsRightOrInDoubt(int seed) throws IOException {
        random = new Random(seed);
        randomFiles = new RandomFiles(random);
        define("columns: [" + COLUMNS + ", {name: 'day', type: 'date'}]"
                + (seed % 2 == 0 ? "" : ", partitionBy: {column: 'day', grain: 'day'}")
                + (TrackingChecks.areFor(seed) ? track(true, LakeHistoryModel.VALUES) : ""));
        put(randomFiles.in(LakeModel.FULL_DATA));
        for (int hour = 0; hour < RandomFiles.HOURS; hour++) {
            put(randomFiles.in(hour));
        }
        refresh();

        for (int step = 0; step < STEPS; step++) {
            Map<Integer, LakeModel.Change> before = LakeModel.winners(files.values());
            age();
            Set<String> written = writeSome();

            JsonNode dry = refresh("dryRun: true");
            assertThat(effect(refresh())).as("%s", story).isEqualTo(effect(dry));

            Set<Integer> mayBeInDoubt = new HashSet<>(inDoubt);
            before.forEach((key, winner) -> {
                if (written.contains(winner.file().path())) {
                    mayBeInDoubt.add(key);
                }
            });
            check(expired.isEmpty() ? Set.of() : mayBeInDoubt);
            if (expired.isEmpty() && random.nextBoolean()) {
                damageAndMend();
                check(Set.of());
            }
        }
    }

    private void age() throws IOException {
        int hour = random.nextInt(RandomFiles.HOURS);
        List<String> ofHour = files.values().stream()
                .filter(file -> file.hour() == hour)
                .map(File::path)
                .toList();
        switch (random.nextInt(6)) {
            case 0, 1 -> {
                story.add("hour %d expires".formatted(hour));
                expired.addAll(ofHour);
                for (String path : ofHour) {
                    Files.deleteIfExists(lake.resolve(path));
                }
            }
            case 2 -> ofHour.stream().map(files::get).forEach(this::put);
            case 3 -> List.copyOf(expired).stream().map(files::get).forEach(this::put);
            case 4 -> {
                story.add("touch");
                touchLake();
            }
            default -> {}
        }
    }

    /** Gives the paths. */
    private Set<String> writeSome() {
        Set<String> written = new HashSet<>();
        for (int left = random.nextInt(3); left > 0; left--) {
            List<File> correctable = files.values().stream()
                    .filter(file -> file.hour() != LakeModel.FULL_DATA && !expired.contains(file.path()))
                    .toList();
            File file = correctable.isEmpty() || random.nextBoolean()
                    ? randomFiles.in(random.nextInt(RandomFiles.HOURS))
                    : randomFiles.insteadOf(correctable.get(random.nextInt(correctable.size())));
            put(file);
            written.add(file.path());
        }
        return written;
    }

    private void put(File file) {
        story.add("write " + file);
        files.put(file.path(), file);
        expired.remove(file.path());
        write(file.path(), RandomFiles.csv(file).getBytes(UTF_8));
    }

    private void damageAndMend() {
        List<Line> rows = LakeModel.rowsIn(schema, jdbc);
        if (rows.isEmpty()) {
            return;
        }
        int key = rows.get(random.nextInt(rows.size())).id();
        String damage = random.nextBoolean() ? "delete from $t" : "update $t set v = 'by hand'";
        story.add(damage + " for " + key);
        sql(damage + " where id = " + key);

        assertThat(verification().subList(0, 3)).as("%s", story).containsOnlyOnce(1);
        refresh();
        assertThat(warnings(status())).as("%s", story).containsOnlyOnce("VERIFY_FAILED");

        provenRefresh("mode: 'recompute', tables: ['t'], scope: {where: [{column: 'id', op: 'eq', value: %d}]}"
                .formatted(key));
    }

    private void check(Set<Integer> mayBeInDoubt) {
        story.add("check");
        inDoubt = api.all(table + "/keys-in-doubt", 5).stream()
                .map(item -> Integer.parseInt(item.path("key").path(0).stringValue()))
                .collect(toSet());
        List<Line> rows = LakeModel.rowsIn(schema, jdbc);
        JsonNode status = status();

        assertThat(inDoubt).as("%s", story).isSubsetOf(mayBeInDoubt);
        assertThat(certain(rows))
                .as("%s", story)
                .isEqualTo(certain(
                        List.copyOf(LakeModel.rows(files.values(), line -> true).values())));
        assertThat(status.path("rowCount").intValue()).as("%s", story).isEqualTo(rows.size());
        assertThat(status.path("keysInDoubt").asInt(0)).as("%s", story).isEqualTo(inDoubt.size());
        assertThat(warnings(status).contains("HISTORY_MISSING")).as("%s", story).isEqualTo(!inDoubt.isEmpty());
        assertThat(warnings(status))
                .as("%s", story)
                .isSubsetOf(
                        expired.isEmpty()
                                ? List.of("DUPLICATE_KEYS", "DELETES_UNMATCHED")
                                : List.of("DUPLICATE_KEYS", "DELETES_UNMATCHED", "HISTORY_MISSING", "FILES_REPLACED"));

        inDoubt.forEach(history::leaveOpen);
        IntStream.range(0, RandomFiles.KEYS).forEach(id -> history.derive(id, files.values()));
        assertThatCode(() -> tracking.ifPresent(history.expected()))
                .as("%s", story)
                .doesNotThrowAnyException();
    }

    private List<Line> certain(List<Line> rows) {
        return rows.stream().filter(row -> !inDoubt.contains(row.id())).toList();
    }
}
