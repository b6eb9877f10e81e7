package dev.highwater.benchmark;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** What every scenario works with. */
record Bench(Options options, Lakes lakes, Postgres postgres, Api api, Report report, Path scratch) {

    interface Work {
        void run() throws Exception;
    }

    Bench with(Lakes others) {
        return new Bench(options, others, postgres, api, report, scratch);
    }

    boolean wants(Scenario... anyOf) {
        return Arrays.stream(anyOf).anyMatch(options.scenarios()::contains);
    }

    /** The seconds that the work takes, starting from a checkpoint. */
    double time(Work work) throws Exception {
        postgres.settle();
        Stopwatch stopwatch = Stopwatch.start();
        work.run();
        return stopwatch.seconds();
    }

    /** Lets the sides take turns, round by round. */
    void alternate(List<Side> sides) throws Exception {
        for (int round = Side.WARM_UP; round <= options.repetitions(); round++) {
            for (Side side : sides) {
                side.run(round);
            }
        }
    }

    /**
     * Measures and reports those of the comparisons that were asked for. A side that several share runs once a round.
     *
     * @param check of the rows at the end, without which nothing is reported
     */
    void compare(Work check, Comparison... comparisons) throws Exception {
        List<Comparison> wanted = Arrays.stream(comparisons)
                .filter(each -> wants(each.scenario()))
                .toList();
        if (wanted.isEmpty()) {
            return;
        }
        alternate(wanted.stream()
                .flatMap(each -> Stream.of(each.baseline(), each.work()))
                .distinct()
                .toList());
        check.run();
        wanted.forEach(each -> report.add(
                each.scenario(), each.work().timings(), each.baseline().timings()));
    }

    /** For sides that check their rows in every round. */
    void compare(Comparison... comparisons) throws Exception {
        compare(() -> {}, comparisons);
    }
}
