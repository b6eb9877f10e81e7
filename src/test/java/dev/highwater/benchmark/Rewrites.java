package dev.highwater.benchmark;

import java.io.IOException;

/** An hour's file of ten rows is rewritten in every round. */
final class Rewrites {

    private static final int ROWS = 10;

    private Rewrites() {}

    static void run(Bench bench) throws Exception {

        if (bench.wants(Scenario.REWRITE_DROP)) {
            Twins usual = Twins.load(bench, bench.lakes().usual());
            Side firstLoad = new FirstLoads(bench).usualLoad();
            bench.compare(
                    () -> check(usual, ROWS - 1),
                    new Comparison(Scenario.REWRITE_DROP, rewrite(usual, ROWS - 1), firstLoad));
            usual.drop();
        }
        if (bench.wants(Scenario.REWRITE_LARGE)) {
            Twins usual = Twins.load(bench, bench.lakes().usual());
            Twins large = Twins.load(bench, bench.lakes().large());
            bench.compare(
                    () -> {
                        check(usual, ROWS);
                        check(large, ROWS);
                    },
                    new Comparison(Scenario.REWRITE_LARGE, rewrite(large, ROWS), rewrite(usual, ROWS)));
            large.drop();
            usual.drop();
        }
    }

    /** Each round applies the file with all of its keys, and then times a later version with so many of them. */
    private static Side rewrite(Twins twins, int keptRows) {
        Bench bench = twins.bench();
        return new Side(round -> {
            twins.managed().receive(bench.lakes().smallHour(2 * round + 1, ROWS));
            twins.managed().refresh();
            twins.managed().receive(version(bench, round, keptRows));
            return bench.time(twins.managed()::refresh);
        });
    }

    /** A key that the file has dropped has the row of FullData again. */
    private static void check(Twins twins, int keptRows) throws Exception {
        Bench bench = twins.bench();
        twins.plain().applyHour(version(bench, bench.options().repetitions(), keptRows));
        twins.requireSameRows();
    }

    private static Lake version(Bench bench, int round, int rows) throws IOException {
        return bench.lakes().smallHour(2 * round + 2, rows);
    }
}
