package dev.highwater.benchmark;

import java.util.concurrent.atomic.AtomicReference;

/** The next day's export of the usual table, against the first. */
final class Snapshots {

    private static final String INPUT = """
        {"type": "snapshots", "format": "csv", "pattern": "sales/{day:yyyy}-{day:MM}-{day:dd}/{*}.csv"}""";

    private Snapshots() {}

    static void run(Bench bench) throws Exception {
        if (!bench.wants(Scenario.SNAPSHOT)) {
            return;
        }
        Lake next = bench.lakes().snapshot(1);
        Postgres.Fingerprint expected = PlainTable.rowsOf(bench.postgres(), next);
        AtomicReference<ManagedTable> loaded = new AtomicReference<>();
        Side first = new Side(round -> {
            loaded.set(ManagedTable.keyed(bench, bench.lakes().snapshot(0), INPUT));
            return bench.time(loaded.get()::refresh);
        });
        // The baseline goes first in each round, and leaves its table to this side.
        Side second = new Side(round -> {
            ManagedTable table = loaded.get();
            bench.postgres().vacuum(table.name());
            table.receive(next);
            double seconds = bench.time(table::refresh);
            bench.postgres().requireRows(table.name(), expected);
            table.drop();
            return seconds;
        });
        bench.compare(new Comparison(Scenario.SNAPSHOT, second, first));
    }
}
