package dev.highwater.benchmark;

import static dev.highwater.benchmark.ManagedTable.PARALLELISM;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The usual rows, loaded in every way. All ways take turns in the same rounds, and every load's rows are checked. */
final class FirstLoads {

    private final Bench bench;
    private final Postgres.Fingerprint expected;

    FirstLoads(Bench bench) throws Exception {
        this.bench = bench;
        this.expected = PlainTable.rowsOf(bench.postgres(), bench.lakes().usual());
    }

    static void run(Bench bench) throws Exception {
        if (bench.wants(
                Scenario.CSV,
                Scenario.PARQUET,
                Scenario.JSON,
                Scenario.AVRO,
                Scenario.ONE_FILE,
                Scenario.MANY_FILES,
                Scenario.PARALLELISM,
                Scenario.FULL_REFRESH,
                Scenario.VERIFY,
                Scenario.ARROW)) {
            new FirstLoads(bench).compare();
        }
    }

    Side usualLoad() {
        return load(bench.lakes()::usual, "csv", PARALLELISM);
    }

    void checkAndDrop(ManagedTable table) throws IOException, InterruptedException {
        bench.postgres().requireRows(table.name(), expected);
        table.drop();
    }

    private void compare() throws Exception {
        Lakes lakes = bench.lakes();
        Side copy = new Side(round -> copy());
        Side csv = usualLoad();
        Stream<Comparison> ofScript = ArrowScript.find(bench).stream()
                .map(script ->
                        new Comparison(Scenario.ARROW, csv, new Side(round -> script.load(lakes.usual(), expected))));
        Stream<Comparison> others = Stream.of(
                new Comparison(Scenario.CSV, csv, copy),
                new Comparison(Scenario.PARQUET, load(lakes::parquet, "parquet", PARALLELISM), copy),
                new Comparison(Scenario.JSON, load(lakes::json, "json", PARALLELISM), csv),
                new Comparison(Scenario.AVRO, load(lakes::avro, "avro", PARALLELISM), csv),
                new Comparison(Scenario.ONE_FILE, load(lakes::oneFile, "csv", PARALLELISM), csv),
                new Comparison(Scenario.MANY_FILES, load(lakes::manyFiles, "csv", PARALLELISM), csv),
                new Comparison(Scenario.PARALLELISM, load(lakes::usual, "csv", 1), csv),
                new Comparison(Scenario.FULL_REFRESH, new Side(round -> onLoaded("full")), csv),
                new Comparison(Scenario.VERIFY, new Side(round -> onLoaded("verify")), csv));
        bench.compare(Stream.concat(others, ofScript).toArray(Comparison[]::new));
    }

    private double copy() throws Exception {
        Lake lake = bench.lakes().usual();
        PlainTable plain = new PlainTable(bench.postgres());
        double seconds = bench.time(() -> plain.load(lake));
        plain.drop();
        return seconds;
    }

    private Side load(Callable<Lake> lake, String format, int parallelism) {
        return new Side(round -> {
            ManagedTable table = ManagedTable.hourly(bench, lake.call(), format, parallelism);
            double seconds = bench.time(table::refresh);
            checkAndDrop(table);
            return seconds;
        });
    }

    private double onLoaded(String mode) throws Exception {
        ManagedTable table = ManagedTable.hourly(bench, bench.lakes().usual());
        table.refresh();
        bench.postgres().vacuum(table.name());
        double seconds = bench.time(() -> table.refreshToNoEffect(mode));
        checkAndDrop(table);
        return seconds;
    }
}
