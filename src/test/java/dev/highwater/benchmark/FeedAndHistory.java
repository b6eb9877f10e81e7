package dev.highwater.benchmark;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** What the change feed and history add to the work that they accompany. */
final class FeedAndHistory {

    private final Bench bench;
    private final Lake usual;

    private FeedAndHistory(Bench bench) throws IOException {
        this.bench = bench;
        this.usual = bench.lakes().usual();
    }

    static void run(Bench bench) throws Exception {
        if (bench.wants(Scenario.FEED_BACKLOG, Scenario.HISTORY_BACKLOG)) {
            new FeedAndHistory(bench).compareBacklogs();
        }
        if (bench.wants(Scenario.HISTORY_LOAD)) {
            new FeedAndHistory(bench).compareLoads();
        }
        if (bench.wants(Scenario.HISTORY_LARGE_HOUR)) {
            new FeedAndHistory(bench).compareHours();
        }
    }

    private void compareBacklogs() throws Exception {
        List<Lake> hours = firstHours(HourlyChanges.BACKLOG_HOURS);
        Outcome expected = Outcome.of(bench.postgres(), usual, hours);
        Side without = backlog(() -> ManagedTable.hourly(bench, usual), hours, expected::requireRows);
        Side feed =
                backlog(() -> ManagedTable.hourlyWith("changeFeed", bench, usual), hours, expected::requireRowsAndFeed);
        Side history = backlog(() -> withHistory(usual), hours, expected::requireRowsAndHistory);
        bench.compare(
                new Comparison(Scenario.FEED_BACKLOG, feed, without),
                new Comparison(Scenario.HISTORY_BACKLOG, history, without));
    }

    private void compareLoads() throws Exception {
        Outcome expected = Outcome.of(bench.postgres(), usual, List.of());
        bench.compare(new Comparison(
                Scenario.HISTORY_LOAD,
                refresh(() -> withHistory(usual), expected::requireRowsAndHistory),
                refresh(() -> ManagedTable.hourly(bench, usual), expected::requireRows)));
    }

    private void compareHours() throws Exception {
        Lake large = bench.lakes().large();
        List<Lake> hours = firstHours(bench.options().repetitions() + 1);
        Outcome expectedOfLarge = Outcome.of(bench.postgres(), large, hours);
        Outcome expectedOfUsual = Outcome.of(bench.postgres(), usual, hours);
        ManagedTable largeTable = loaded(withHistory(large));
        ManagedTable usualTable = loaded(withHistory(usual));
        bench.compare(
                () -> {
                    expectedOfLarge.requireRowsAndHistory(largeTable);
                    expectedOfUsual.requireRowsAndHistory(usualTable);
                },
                new Comparison(
                        Scenario.HISTORY_LARGE_HOUR, hourByHour(largeTable, hours), hourByHour(usualTable, hours)));
        largeTable.drop();
        usualTable.drop();
    }

    private Side backlog(Callable<ManagedTable> defined, List<Lake> hours, Consumer<ManagedTable> check) {
        return refresh(
                () -> {
                    ManagedTable table = loaded(defined.call());
                    for (Lake hour : hours) {
                        table.receive(hour);
                    }
                    return table;
                },
                check);
    }

    /** Every round times the next refresh of a new table. */
    private Side refresh(Callable<ManagedTable> prepared, Consumer<ManagedTable> check) {
        return new Side(round -> {
            ManagedTable table = prepared.call();
            double seconds = bench.time(table::refresh);
            check.accept(table);
            table.drop();
            return seconds;
        });
    }

    private Side hourByHour(ManagedTable table, List<Lake> hours) {
        return new Side(round -> {
            table.receive(hours.get(round));
            double seconds = bench.time(table::refresh);
            bench.postgres().vacuumWithCompanions(table.name());
            return seconds;
        });
    }

    private ManagedTable withHistory(Lake lake) throws IOException, InterruptedException {
        return ManagedTable.hourlyWith("history", bench, lake);
    }

    private ManagedTable loaded(ManagedTable table) throws IOException, InterruptedException {
        table.refresh();
        bench.postgres().vacuumWithCompanions(table.name());
        return table;
    }

    private List<Lake> firstHours(int count) throws IOException {
        List<Lake> hours = new ArrayList<>();
        while (hours.size() < count) {
            hours.add(bench.lakes().hour(hours.size()));
        }
        return hours;
    }
}
