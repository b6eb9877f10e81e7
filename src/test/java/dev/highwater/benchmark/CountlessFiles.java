package dev.highwater.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** File sets of very many files with one row each, a hundred for each day up to yesterday. */
final class CountlessFiles {

    private static final int FILES_A_DAY = 100;
    private static final DateTimeFormatter FOLDER = DateTimeFormatter.ofPattern("uuuu/MM/dd/", Locale.ROOT);
    private static final Duration BETWEEN_POLLS = Duration.ofMillis(250);
    private static final Duration MAX_SCHEDULE_WAIT = Duration.ofMinutes(2);

    private final Bench bench;
    private final Lake lake;
    private int files;

    private CountlessFiles(Bench bench, int count) throws IOException {
        this.bench = bench;
        this.lake = new Lake(Files.createTempDirectory(bench.scratch(), "countless-"));
        this.files = bench.options().scaled(count);
        IntStream.range(0, files).parallel().forEach(id -> write(id, 1 + id / FILES_A_DAY));
    }

    static void run(Bench bench) throws Exception {
        if (!bench.wants(Scenario.COUNTLESS_LOAD, Scenario.COUNTLESS_SCHEDULE)) {
            return;
        }
        CountlessFiles usual = new CountlessFiles(bench, 100_000);
        if (bench.wants(Scenario.COUNTLESS_LOAD)) {
            Side larger = Side.withoutWarmUp(new CountlessFiles(bench, 400_000)::firstLoad);
            bench.compare(new Comparison(Scenario.COUNTLESS_LOAD, larger, new Side(usual::firstLoad)));
        }
        if (bench.wants(Scenario.COUNTLESS_SCHEDULE)) {
            usual.compareSchedules(new CountlessFiles(bench, 10_000));
        }
    }

    private double firstLoad(int round) throws Exception {
        ManagedTable table = ManagedTable.datedAt(bench, lake, false);
        double seconds = bench.time(table::refresh);
        checkAndDrop(table);
        return seconds;
    }

    private void compareSchedules(CountlessFiles fewer) throws Exception {
        ManagedTable table = ManagedTable.datedAt(bench, lake, true);
        ManagedTable smaller = ManagedTable.datedAt(bench, fewer.lake, true);
        for (ManagedTable each : List.of(table, smaller)) {
            each.refresh();
        }
        bench.compare(
                () -> {
                    checkAndDrop(table);
                    fewer.checkAndDrop(smaller);
                },
                new Comparison(
                        Scenario.COUNTLESS_SCHEDULE,
                        new Side(round -> scheduledRefresh(table)),
                        new Side(round -> fewer.scheduledRefresh(smaller))));
    }

    /** From {@code queuedAt} to {@code finishedAt}, of the scheduled refresh that reads one new file. */
    private double scheduledRefresh(ManagedTable table) throws Exception {
        write(files++, 0);
        bench.postgres().settle();
        Instant start = Instant.now();
        table.schedule("* * * * * *");
        Stopwatch waiting = Stopwatch.start();
        Optional<JsonNode> found = Optional.empty();
        while (found.isEmpty() && !waiting.exceeds(MAX_SCHEDULE_WAIT)) {
            Thread.sleep(BETWEEN_POLLS.toMillis());
            found = table.refreshes(3)
                    .filter(refresh -> refresh.hasNonNull("finishedAt")
                            && refresh.at("/tables/0/filesRead").asInt() == 1
                            && Instant.parse(refresh.path("queuedAt").asString())
                                    .isAfter(start))
                    .findFirst();
        }
        table.unschedule();
        ManagedTable.requireSuccess(found.orElseThrow(), true);
        return IdleSchedules.seconds(found.orElseThrow());
    }

    private void write(int id, int daysAgo) {
        LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(daysAgo);
        lake.writeCsv(
                FOLDER.format(day) + "part-" + id + ".csv",
                Stream.of(Sale.of(id, 0, Lakes.startOf(0), Duration.ofDays(1))));
    }

    private void checkAndDrop(ManagedTable table) throws IOException, InterruptedException {
        Postgres postgres = bench.postgres();
        postgres.requireRows(
                table.name(),
                "id",
                postgres.fingerprint("generate_series(0, cast(%d as bigint)) id".formatted(files - 1), "id"));
        table.drop();
    }
}
