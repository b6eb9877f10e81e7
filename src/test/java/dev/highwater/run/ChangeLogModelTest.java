package dev.highwater.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.run.ChangeLogModel.Change;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.TrackingChecks;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Feeds a random change log in random orders and batches, with files that come late, are rewritten and expire. */
class ChangeLogModelTest extends ServiceTest {

    private static final int STEPS = 9;
    private static final int KEYS = 6;
    private static final String TABLE = "tables: ['t'], allow: ['MASS_DELETE', 'EMPTY_SOURCE'], ";

    private static final String VALUES =
            "concat_ws('|', id, day, v, coalesce(big, '?'), coalesce(cast(doc as text), '?'))";

    private static final String COMPUTED_BIG =
            "{name: 'raw', sourceName: 'big', type: 'string', stored: false}, {name: 'big', type: 'string', expression: 'upper(raw)', transforms: ['lower']}";

    private Random random;
    private ChangeLogModel model;
    private boolean hasUnchanged;
    private boolean hasInitial;
    private boolean hasTimes;
    private int written;

    /** More seeds are run with {@code -Dhighwater.seeds=1000}. */
    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("highwater.seeds", 4));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void theTableIsWhatItsFilesGiveHoweverTheyArrive(int seed) {
        defineFor(seed);
        writeChanges(newPath());
        for (int step = 0; step < STEPS; step++) {
            addFiles();
            if (random.nextInt(4) == 0) {
                rewriteOne();
            }
            int kind = step == 0 ? 0 : random.nextInt(8);
            if (kind == 1) {
                recomputeOneKey();
            }

            provenRefresh(kind == 2 ? TABLE + "mode: 'full'" : "allow: ['MASS_DELETE']");

            assertIsModel();
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void filesThatExpireOnceTheyAreAppliedGoOnCounting(int seed) throws IOException {
        // A value that the filter has kept out lies only in its file.
        defineFor(seed & ~4);
        writeChanges(newPath());
        for (int step = 0; step < STEPS; step++) {
            addFiles();

            provenRefresh("");

            assertIsModel();
            for (String path : model.files().keySet()) {
                if (random.nextBoolean()) {
                    Files.deleteIfExists(lake.resolve(path));
                }
            }
        }
    }

    private void defineFor(int seed) {
        random = new Random(seed * 31L + 7);
        boolean ordered = (seed & 1) == 0;
        boolean filtered = (seed & 4) != 0;
        boolean computed = seed % 3 == 0;
        hasUnchanged = (seed & 2) == 0;
        hasInitial = random.nextBoolean();
        hasTimes = seed % 5 < 2;
        model = new ChangeLogModel(ordered, filtered);
        define("""
            input: {type: 'changes', format: 'csv', pattern: 'log/{at:yyyy}{at:MM}{at:dd}-{*}.csv', initial: %s, unchanged: %s,
                    operation: {field: 'op', upsert: ['U'], delete: ['D'], truncate: ['T']}, orderBy: %s},
            columns: [{name: 'id', type: 'integer', storeAs: %s}, {name: 'day', type: 'date'}, {name: 'v', type: 'string'},
                      %s, {name: 'doc', type: 'json'}],
                checks: %s, lastUpdated: null, filter: %s, partitionBy: %s""".formatted(
                                hasInitial ? "'log/load-{*}.csv'" : null,
                                hasUnchanged ? "'" + ChangeLogModel.SAME + "'" : null,
                                ordered ? "[{field: 'n', type: 'integer'}]" : null,
                                seed % 3 == 1 ? "'integer'" : null,
                                computed ? COMPUTED_BIG : "{name: 'big', type: 'string'}",
                                computed ? "[{name: 'given', column: 'big', op: 'notNull'}]" : null,
                                filtered ? "[{column: 'v', op: 'ne', value: 'out'}]" : null,
                                random.nextInt(3) == 0 ? "{column: 'day', grain: 'day'}" : null)
                + (TrackingChecks.areFor(seed) ? track(true, VALUES) : "")
                + (hasTimes ? ", history: {enabled: true, timeField: {field: 'at'}}" : ""));
        if (!hasTimes) {
            tracking.ifPresent(checks -> checks.expectDifferences(refresh -> refresh));
        }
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
        write(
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

    private void recomputeOneKey() {
        int id = random.nextInt(KEYS);
        List<String> others = table("id <> " + id);

        refresh(TABLE + "mode: 'recompute', scope: {where: [{column: 'id', op: 'eq', value: %d}]}".formatted(id));

        assertThat(table("id = " + id))
                .as("%s", model.files())
                .isEqualTo(Stream.ofNullable(model.rows().get(id)).toList());
        assertThat(table("id <> " + id)).isEqualTo(others);
        assertThat(verification().subList(0, 3)).as("%s", model.files()).containsOnly(0);
    }

    private void assertIsModel() {
        List<String> rows = List.copyOf(model.rows().values());
        long unknown = String.join("", rows).chars().filter(each -> each == '?').count();
        assertThat(table("true")).as("%s", model.files()).isEqualTo(rows);
        assertThat(status().path("rowCount").intValue()).isEqualTo(rows.size());
        assertThat(Api.texts(status().path("warnings"), "message").stream()
                        .filter(message -> message.contains("unchanged"))
                        .map(message -> Long.valueOf(message.replaceAll("\\D", ""))))
                .isEqualTo(unknown == 0 ? List.of() : List.of(unknown));
        if (hasTimes) {
            assertThat(tracking.orElseThrow().history())
                    .as("%s", model.files())
                    .containsExactlyElementsOf(model.history());
        }
    }

    private List<String> table(String condition) {
        return query("select %s from $t where %s order by id".formatted(VALUES, condition));
    }
}
