package dev.highwater.benchmark;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;

/** Highwater's incremental refresh against the upsert script. */
final class HourlyChanges {

    private static final int BACKLOG_HOURS = 24;

    private HourlyChanges() {}

    static void run(Bench bench) throws Exception {
        if (bench.wants(Scenario.BACKLOG)) {
            backlog(bench);
        }
        if (bench.wants(Scenario.HOUR)) {
            Twins twins = Twins.load(bench, bench.lakes().usual());
            bench.compare(
                    twins::requireSameRows,
                    new Comparison(Scenario.HOUR, twins.highwaterHourByHour(), twins.scriptHourByHour()));
            twins.drop();
        }
    }

    /** Every round starts from freshly loaded tables. */
    private static void backlog(Bench bench) throws Exception {
        List<Lake> hours = new ArrayList<>();
        for (int hour = 0; hour < BACKLOG_HOURS; hour++) {
            hours.add(bench.lakes().hour(hour));
        }
        AtomicReference<Postgres.Fingerprint> expected = new AtomicReference<>();
        Side script = new Side(round -> {
            PlainTable table = new PlainTable(bench.postgres());
            table.load(bench.lakes().usual());
            bench.postgres().vacuum(table.name());
            double seconds = bench.time(() -> {
                for (Lake hour : hours) {
                    table.applyHour(hour);
                }
            });
            expected.set(table.fingerprint());
            table.drop();
            return seconds;
        });
        Side highwater = new Side(round -> {
            ManagedTable table = ManagedTable.hourly(bench, bench.lakes().usual());
            table.refresh();
            bench.postgres().vacuum(table.name());
            for (Lake hour : hours) {
                table.receive(hour);
            }
            double seconds = bench.time(table::refresh);
            bench.postgres().requireRows(table.name(), expected.get());
            table.drop();
            return seconds;
        });
        bench.compare(new Comparison(Scenario.BACKLOG, highwater, script));
    }
}
