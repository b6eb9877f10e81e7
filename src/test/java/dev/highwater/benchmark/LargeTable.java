package dev.highwater.benchmark;

import java.util.List;

/** Ten times the rows against the usual table. The hours go into the table of the last measured load. */
final class LargeTable {

    private final Bench bench;
    private final Lake lake;
    private final PlainTable plain;
    private ManagedTable managed;

    private LargeTable(Bench bench) throws Exception {
        this.bench = bench;
        this.lake = bench.lakes().large();
        this.plain = new PlainTable(bench.postgres());
        this.managed = ManagedTable.hourly(bench, lake);
    }

    static void run(Bench bench) throws Exception {
        if (bench.wants(Scenario.LARGE_LOAD, Scenario.LARGE_HOUR)) {
            new LargeTable(bench).compare();
        }
    }

    private void compare() throws Exception {
        plain.load(lake);
        bench.postgres().vacuum(plain.name());
        if (bench.wants(Scenario.LARGE_LOAD)) {
            bench.compare(
                    () -> twins().requireSameRows(),
                    new Comparison(
                            Scenario.LARGE_LOAD,
                            Side.withoutWarmUp(round -> loadAgain()),
                            new FirstLoads(bench).usualLoad()));
        } else {
            managed.refresh();
        }
        if (bench.wants(Scenario.LARGE_HOUR)) {
            bench.postgres().vacuum(managed.name());
            compareHours(twins(), Twins.load(bench, bench.lakes().usual()));
        }
        twins().drop();
    }

    private double loadAgain() throws Exception {
        managed.drop();
        managed = ManagedTable.hourly(bench, lake);
        return bench.time(managed::refresh);
    }

    private void compareHours(Twins large, Twins usual) throws Exception {
        Bench.Work check = () -> {
            for (Twins twins : List.of(large, usual)) {
                for (int round = Side.WARM_UP; round <= bench.options().repetitions(); round++) {
                    twins.plain().applyHour(bench.lakes().hour(round));
                }
                twins.requireSameRows();
            }
        };
        bench.compare(
                check, new Comparison(Scenario.LARGE_HOUR, large.highwaterHourByHour(), usual.highwaterHourByHour()));
        usual.drop();
    }

    private Twins twins() {
        return new Twins(bench, managed, plain);
    }
}
