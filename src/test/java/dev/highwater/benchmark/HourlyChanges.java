package dev.highwater.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Highwater's incremental refresh against the upsert script, and that of a change log against hourly folders. */
final class HourlyChanges {

    static final int BACKLOG_HOURS = 24;

    private interface Hours {
        Lake of(int hour) throws IOException;
    }

    private HourlyChanges() {}

    static void run(Bench bench) throws Exception {
        if (bench.wants(Scenario.BACKLOG, Scenario.CSV_LOG, Scenario.DEBEZIUM_LOG)) {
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
        Lakes lakes = bench.lakes();
        List<Lake> hours = hours(lakes::hour);
        PlainTable plain = new PlainTable(bench.postgres());
        runScript(bench, plain, hours);
        Postgres.Fingerprint expected = plain.fingerprint();
        plain.drop();

        Side script = new Side(round -> {
            PlainTable table = new PlainTable(bench.postgres());
            double seconds = runScript(bench, table, hours);
            table.drop();
            return seconds;
        });
        Side hourly = new Side(round -> refresh(bench, ManagedTable.hourly(bench, lakes.usual()), hours, expected));
        Function<LogForm, Side> log = form -> new Side(round -> refresh(
                bench,
                ManagedTable.keyed(bench, lakes.initial(form), form.input()),
                hours(hour -> lakes.hour(hour, form)),
                expected));
        bench.compare(
                new Comparison(Scenario.BACKLOG, hourly, script),
                new Comparison(Scenario.CSV_LOG, log.apply(LogForm.CSV), hourly),
                new Comparison(Scenario.DEBEZIUM_LOG, log.apply(LogForm.DEBEZIUM), hourly));
    }

    private static List<Lake> hours(Hours lakes) throws IOException {
        List<Lake> hours = new ArrayList<>();
        for (int hour = 0; hour < BACKLOG_HOURS; hour++) {
            hours.add(lakes.of(hour));
        }
        return hours;
    }

    private static double runScript(Bench bench, PlainTable table, List<Lake> hours) throws Exception {
        table.load(bench.lakes().usual());
        bench.postgres().vacuum(table.name());
        return bench.time(() -> {
            for (Lake hour : hours) {
                table.applyHour(hour);
            }
        });
    }

    private static double refresh(Bench bench, ManagedTable table, List<Lake> hours, Postgres.Fingerprint expected)
            throws Exception {
        table.refresh();
        bench.postgres().vacuum(table.name());
        for (Lake hour : hours) {
            table.receive(hour);
        }
        double seconds = bench.time(table::refresh);
        bench.postgres().requireRows(table.name(), expected);
        table.drop();
        return seconds;
    }
}
