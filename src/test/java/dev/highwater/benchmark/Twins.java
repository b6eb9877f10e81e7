package dev.highwater.benchmark;

import java.io.IOException;

/** Two tables made of the same files, one by Highwater and one by plain PostgreSQL. */
record Twins(Bench bench, ManagedTable managed, PlainTable plain) {

    static Twins load(Bench bench, Lake lake) throws Exception {
        return load(bench, lake, ManagedTable.hourly(bench, lake));
    }

    /** For a lake whose files all add new keys. */
    static Twins loadAsChangeLog(Bench bench, Lake lake) throws Exception {
        return load(bench, lake, ManagedTable.keyed(bench, lake, LogForm.input("\"format\": \"csv\"")));
    }

    private static Twins load(Bench bench, Lake lake, ManagedTable managed) throws Exception {
        Twins twins = new Twins(bench, managed, new PlainTable(bench.postgres()));
        twins.plain.load(lake);
        twins.managed.refresh();
        bench.postgres().vacuum(twins.plain.name() + ", " + twins.managed.name());
        return twins;
    }

    /** Analyzes the partition column alone: all columns of hundreds of partitions would take longer than the rest. */
    static Twins loadDays(Bench bench, int days) throws Exception {
        Lake lake = bench.lakes().days(days);
        Twins twins = new Twins(bench, ManagedTable.daily(bench, lake, ""), new PlainTable(bench.postgres()));
        twins.plain.loadDays(lake, days);
        twins.managed.refresh();
        bench.postgres().vacuum("%s (modified), %s (modified)".formatted(twins.plain.name(), twins.managed.name()));
        return twins;
    }

    /** Highwater applies the next hour in each round. */
    Side highwaterHourByHour() {
        return new Side(round -> {
            managed.receive(bench.lakes().hour(round));
            double seconds = bench.time(managed::refresh);
            bench.postgres().vacuum(managed.name());
            return seconds;
        });
    }

    /** The script applies the next hour in each round. */
    Side scriptHourByHour() {
        return new Side(round -> {
            Lake hour = bench.lakes().hour(round);
            double seconds = bench.time(() -> plain.applyHour(hour));
            bench.postgres().vacuum(plain.name());
            return seconds;
        });
    }

    void requireSameRows() {
        bench.postgres().requireRows(managed.name(), plain.fingerprint());
    }

    void drop() throws IOException, InterruptedException {
        managed.drop();
        plain.drop();
    }
}
