package dev.highwater.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.highwater.run.KeyedWorkload;
import dev.highwater.testing.TrackingChecks;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs random workloads until every planned fault has struck one of their refreshes. */
final class FaultRun {

    /** Fewer than a refresh is tried again. */
    private static final int MAX_FAULTS_PER_REFRESH = 3;

    /** A refresh with nothing to read passes some points by, but not this many in a row. */
    private static final int MAX_MISSES = 200;

    private final Fleet fleet;
    private final Observer observer;
    private final Random random;
    private final List<Fault> planned;
    private final Map<Fault.Kind, LongSummaryStatistics> recoveries = new EnumMap<>(Fault.Kind.class);
    private int refreshes;
    private int misses;

    FaultRun(Fleet fleet, Observer observer, Random random, Stream<Fault> faults) {
        this.fleet = fleet;
        this.observer = observer;
        this.random = random;
        this.planned = new ArrayList<>(faults.toList());
        Collections.shuffle(planned, random);
    }

    void run() throws IOException, InterruptedException {
        while (!planned.isEmpty()) {
            int seed = random.nextInt(Integer.MAX_VALUE);
            String source = "w" + seed;
            KeyedWorkload workload =
                    new KeyedWorkload(seed, (path, content) -> fleet.bucket.put(source + "/" + path, content));
            fleet.putSource(source, "{enabled: false}");
            fleet.put("/sources/" + source + "/tables/t", workload.definition());
            Optional<TrackingChecks> tracking = workload.newChecks(source);
            for (int step = 0; step < KeyedWorkload.STEPS && !planned.isEmpty(); step++) {
                refresh(source, workload.next(), tracking);
            }
        }
        observer.awaitNoLeftovers();
    }

    /** A recovery lasts from a fault to the success of its refresh, with whatever struck in between. */
    String report() {
        StringBuilder report = new StringBuilder("%-28s %7s %s%n".formatted("Fault", "struck", "slowest recovery"));
        recoveries.forEach((kind, nanos) ->
                report.append("%-28s %7d %6.1f s%n".formatted(kind, nanos.getCount(), nanos.getMax() / 1e9)));
        long faults = recoveries.values().stream()
                .mapToLong(LongSummaryStatistics::getCount)
                .sum();
        return report
                + "%d faults in %d refreshes; %d reads agreed with the model"
                        .formatted(faults, refreshes, observer.comparisons());
    }

    private void refresh(String source, KeyedWorkload.Step step, Optional<TrackingChecks> tracking)
            throws IOException, InterruptedException {
        List<Fault> faults = nextFaults();
        if (faults.get(0).kind().target == Fault.Target.INSTANCE) {
            fleet.restore();
        }
        String what = faults + " in " + step.description();
        String id = fleet.saboteur.arm(faults, () -> fleet.start(source, step.request()));
        assertThatCode(() -> observer.follow(id, source, step, tracking))
                .as(what)
                .doesNotThrowAnyException();
        note(System.nanoTime(), fleet.saboteur.disarm());
        if (fleet.saboteur.hasFrozen()) {
            observer.awaitNoLeftovers();
        }
        fleet.saboteur.relent();

        JsonNode refresh = fleet.awaitEnd(id);
        assertThat(refresh.path("status").stringValue())
                .as("%s after %s", refresh, what)
                .isEqualTo("SUCCEEDED");
        assertThat(Stream.of("inserted", "updated", "deleted")
                        .map(count -> refresh.at("/tables/0/" + count).intValue()))
                .as(what)
                .isEqualTo(step.effect());
        assertThat(refresh.at("/progress/filesDone")).as(what).isEqualTo(refresh.at("/tables/0/filesRead"));
        observer.follow(id, source, step, tracking);
    }

    /** One that hits a process comes alone, so that its recovery is its own. */
    private List<Fault> nextFaults() {
        return planned.get(0).hitsAProcess()
                ? List.of(planned.get(0))
                : planned.stream()
                        .limit(1 + random.nextInt(MAX_FAULTS_PER_REFRESH))
                        .takeWhile(fault -> !fault.hitsAProcess())
                        .toList();
    }

    private void note(long endNanos, List<Saboteur.Strike> strikes) {
        refreshes++;
        misses = strikes.isEmpty() ? misses + 1 : 0;
        assertThat(misses).as("refreshes that did not reach %s", planned.get(0)).isLessThan(MAX_MISSES);
        planned.subList(0, strikes.size()).clear();
        strikes.forEach(strike -> recoveries
                .computeIfAbsent(strike.fault().kind(), kind -> new LongSummaryStatistics())
                .accept(endNanos - strike.nanos()));
    }
}
