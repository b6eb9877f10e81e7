package dev.highwater.benchmark;

import java.io.IOException;
import java.util.List;

/** One day of a file set without a key, whose file is corrected anew in every round. */
final class Recomputes {

    private static final int MANY_DAYS = 300;
    private static final int FEW_DAYS = 30;
    private static final int LARGE_DAYS = 4;
    private static final int LARGE_DAY_ROWS = 500_000;
    private static final int CORRECTED_DAY = 2;
    private static final int FIVE_PERCENT = 20;
    private static final int EVERY_ROW = 1;

    private final Bench bench;

    /** Every n-th row of the day is changed. */
    private final int everyNth;

    private final boolean keepsLines;

    private Recomputes(Bench bench, int everyNth) {
        this(bench, everyNth, false);
    }

    private Recomputes(Bench bench, int everyNth, boolean keepsLines) {
        this.keepsLines = keepsLines;
        this.bench = bench;
        this.everyNth = everyNth;
    }

    static void run(Bench bench) throws Exception {
        for (Scenario scenario : List.of(Scenario.RECOMPUTE_LARGE, Scenario.RECOMPUTE_IN_PLACE)) {
            if (!bench.wants(scenario)) {
                continue;
            }
            Bench large = bench.with(new Lakes(bench.options(), bench.scratch(), LARGE_DAY_ROWS));
            Twins twins = Twins.loadDays(large, LARGE_DAYS);
            new Recomputes(large, FIVE_PERCENT, scenario == Scenario.RECOMPUTE_IN_PLACE).againstScript(scenario, twins);
            twins.drop();
        }
        if (!bench.wants(Scenario.RECOMPUTE_DAYS, Scenario.RECOMPUTE_SOME, Scenario.RECOMPUTE_ALL)) {
            return;
        }
        Twins many = Twins.loadDays(bench, MANY_DAYS);
        Recomputes some = new Recomputes(bench, FIVE_PERCENT);
        if (bench.wants(Scenario.RECOMPUTE_DAYS)) {
            some.againstFewDays(many);
        }
        some.againstScript(Scenario.RECOMPUTE_SOME, many);
        new Recomputes(bench, EVERY_ROW).againstScript(Scenario.RECOMPUTE_ALL, many);
        many.drop();
    }

    private void againstFewDays(Twins many) throws Exception {
        Twins few = Twins.loadDays(bench, FEW_DAYS);
        Bench.Work check = () -> {
            for (Twins twins : List.of(many, few)) {
                twins.plain()
                        .replaceDay(CORRECTED_DAY, corrected(bench.options().repetitions()));
                twins.requireSameRows();
            }
        };
        bench.compare(check, new Comparison(Scenario.RECOMPUTE_DAYS, highwater(many), highwater(few)));
        few.drop();
    }

    private void againstScript(Scenario scenario, Twins twins) throws Exception {
        Side script = new Side(round -> {
            Lake day = corrected(round);
            vacuumDay(twins.plain().name());
            return bench.time(() -> twins.plain().replaceDay(CORRECTED_DAY, day));
        });
        bench.compare(twins::requireSameRows, new Comparison(scenario, highwater(twins), script));
    }

    private Side highwater(Twins twins) {
        return new Side(round -> {
            twins.managed().receive(corrected(round));
            vacuumDay(twins.managed().name());
            return bench.time(() -> twins.managed().recompute(CORRECTED_DAY));
        });
    }

    /** Each round has a version that differs from the one before. */
    private Lake corrected(int round) throws IOException {
        return bench.lakes().correctedDay(CORRECTED_DAY, 1 + round, everyNth, keepsLines);
    }

    private void vacuumDay(String table) {
        bench.postgres().vacuum(bench.postgres().partitionOf(table, CORRECTED_DAY));
    }
}
