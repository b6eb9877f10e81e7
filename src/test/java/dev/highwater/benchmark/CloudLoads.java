package dev.highwater.benchmark;

import dev.highwater.testing.Emulator;
import dev.highwater.testing.S3Lake;
import dev.highwater.testing.StorageProxy;
import dev.highwater.testing.TestLake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import tools.jackson.databind.JsonNode;

/** First loads from the S3 emulator, which shares the machine's cores with the service and the database. */
final class CloudLoads {

    /** Files read at once where each waits for the network. */
    static final int PARALLELISM = 32;

    private static final Duration LATENCY = Duration.ofMillis(30);

    private final Bench bench;

    private CloudLoads(Bench bench) {
        this.bench = bench;
    }

    static void run(Bench bench) throws Exception {
        if (bench.wants(Scenario.S3, Scenario.LATENCY) && !Emulator.S3.isRunning()) {
            System.err.println("Skipping s3 and latency: there is no S3 emulator. Start Maven through .ci/emulators");
            return;
        }
        if (bench.wants(Scenario.S3)) {
            new CloudLoads(bench).againstFolder();
        }
        if (bench.wants(Scenario.LATENCY)) {
            new CloudLoads(bench).withLatency();
        }
    }

    private void againstFolder() throws Exception {
        FirstLoads loads = new FirstLoads(bench);
        JsonNode storage = upload(bench.lakes().usual()).definition();
        Side s3 = new Side(round -> {
            ManagedTable table = ManagedTable.hourlyAt(bench, storage, ManagedTable.PARALLELISM);
            double seconds = bench.time(table::refresh);
            loads.checkAndDrop(table);
            return seconds;
        });
        bench.compare(new Comparison(Scenario.S3, s3, loads.usualLoad()));
    }

    private void withLatency() throws Exception {
        Lake lake = bench.lakes().smallFiles();
        Postgres.Fingerprint expected = PlainTable.rowsOf(bench.postgres(), lake);

        StorageProxy.Treatment passOn = StorageProxy.passOn(Emulator.S3);
        try (StorageProxy distant = new StorageProxy((request, client) -> {
            Thread.sleep(LATENCY.toMillis());
            passOn.apply(request, client);
        })) {
            JsonNode storage = distant.inFrontOf(upload(lake));
            bench.compare(new Comparison(
                    Scenario.LATENCY,
                    new Side(round -> load(storage, PARALLELISM, expected)),
                    Side.withoutWarmUp(round -> load(storage, 1, expected))));
        }
    }

    private double load(JsonNode storage, int parallelism, Postgres.Fingerprint expected) throws Exception {
        ManagedTable table = ManagedTable.hourlyAt(bench, storage, parallelism);
        double seconds = bench.time(table::refresh);
        bench.postgres().requireRows(table.name(), expected);
        table.drop();
        return seconds;
    }

    private static TestLake upload(Lake lake) throws IOException {
        TestLake bucket = new S3Lake();
        for (Path file : lake.files()) {
            bucket.put("sales/FullData/" + file.getFileName(), Files.readAllBytes(file));
        }
        return bucket;
    }
}
