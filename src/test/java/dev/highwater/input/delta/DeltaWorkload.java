package dev.highwater.input.delta;

import static dev.highwater.testing.DeltaWriter.field;
import static dev.highwater.testing.DeltaWriter.struct;
import static dev.highwater.testing.TrackingChecks.minus;

import dev.highwater.model.Row;
import dev.highwater.testing.CommitDating;
import dev.highwater.testing.DeltaWriter;
import dev.highwater.testing.FolderLake;
import dev.highwater.testing.ParquetFiles;
import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.node.ObjectNode;

/** Random commits to a Delta table. The model is a list of the rows that the snapshot has. */
public final class DeltaWorkload extends Workload<DeltaWorkload.Line> {

    /** So many seeds in a row give a table with and without a key, and with and without partitions. */
    static final int SHAPES = 4;

    private static final LocalDate FIRST_DAY = LocalDate.of(2024, 1, 1);
    private static final String ALLOW = ", allow: ['EMPTY_SOURCE']";

    public record Line(int id, String v, LocalDate day) implements Row {}

    private record Stored(ObjectNode logged, List<Line> lines, BitSet deleted) {

        List<Line> live() {
            return IntStream.range(0, lines.size())
                    .filter(at -> !deleted.get(at))
                    .mapToObj(lines::get)
                    .toList();
        }
    }

    private final Path root;
    private final DeltaWriter delta;
    private final Supplier<Instant> commitTimes;
    private final Random random;
    private final List<List<Stored>> versions = new ArrayList<>();
    private List<Stored> files = new ArrayList<>();
    private int counter;
    private Instant newestCommit = Instant.MIN;

    /** @param commitTimes is asked once for each commit, and gives a later time than before */
    public DeltaWorkload(int seed, FolderLake lake, Supplier<Instant> commitTimes) {
        super(seed, hasKey(seed), TrackingChecks.areFor(seed), "row(v, day)");
        this.root = lake.root().resolve("t");
        this.delta = new DeltaWriter(root)
                .features("deletionVectors", "columnMapping")
                .schema(struct(field("id", "long"), field("v", "string"), field("day", "date")));
        this.commitTimes = commitTimes;
        this.random = new Random(seed);
    }

    public static boolean hasKey(int seed) {
        return seed % 2 == 0;
    }

    @Override
    protected String fields() {
        return """
                input: {type: 'delta', root: 't'}, filter: [{column: 'v', op: 'ne', value: 'a'}],
                columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}, {name: 'day', type: 'date'}]""" + (seed % SHAPES < 2 ? "" : ", partitionBy: {column: 'day', grain: 'day'}, clusterBy: ['v']");
    }

    @Override
    protected void prepare(TrackingChecks checks) {
        checks.expectDifferences(new CommitDating(() -> newestCommit));
    }

    @Override
    protected Object story() {
        return files.stream().map(Stored::live).toList();
    }

    @Override
    public List<Line> rowsIn(String schema, JdbcClient jdbc) {
        return jdbc.sql("select id, v, day from " + schema + ".t")
                .query((row, number) -> new Line(row.getInt(1), row.getString(2), row.getObject(3, LocalDate.class)))
                .list();
    }

    @Override
    public Step<Line> next() throws IOException {
        if (followsRecompute()) {
            if (random.nextBoolean()) {
                commit();
            }
        } else {
            do {
                commit();
            } while (random.nextInt(3) == 0);
            if (stepsTaken() > 0 && random.nextInt(5) == 0) {
                LocalDate day = day();
                return step(
                        recompute(where("day", "eq", day)) + ALLOW,
                        settled(line -> line.day().equals(day), snapshot()),
                        NO_FURTHER_CHECK);
            }
        }
        return step(random.nextInt(10) == 0 ? FULL + ALLOW : "", snapshot(), NO_FURTHER_CHECK);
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
        newestCommit = commitTimes.get();
        Files.setLastModifiedTime(delta.commitFile(delta.commit()), FileTime.from(newestCommit));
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
            ObjectNode logged = delta.describe(ParquetFiles.write(
                    root.resolve("part-" + counter++ + ".parquet"),
                    "optional int64 id; optional binary v (STRING); optional int32 day (DATE);",
                    options -> options,
                    lines.stream()
                            .map(line -> ParquetFiles.row(line.id(), line.v(), line.day()))
                            .toList()));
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

    private List<Line> snapshot() {
        return files.stream()
                .flatMap(file -> file.live().stream())
                .filter(line -> !line.v().equals("a"))
                .toList();
    }
}
