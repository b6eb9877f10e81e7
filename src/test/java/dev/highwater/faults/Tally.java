package dev.highwater.faults;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summarizingLong;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.highwater.testing.Workload;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** What has struck so far. A recovery lasts from a fault to the success of its refresh, with whatever struck in between. */
final class Tally {

    private record Hit(Fault.Kind fault, InputKind input, boolean tracked, Work work, long recoveryNanos) {}

    private enum Work {
        FIRST,
        INCREMENTAL,
        FULL,
        RECOMPUTE;

        static Work of(Workload.Step<?> step) {
            if (step.number() == 0) {
                return FIRST;
            }
            return step.isRecompute() ? RECOMPUTE : step.isFull() ? FULL : INCREMENTAL;
        }
    }

    private final List<Hit> hits = new ArrayList<>();
    private int refreshes;

    void add(Subject subject, Workload.Step<?> step, List<Saboteur.Strike> strikes, long endNanos) {
        refreshes++;
        strikes.forEach(strike -> hits.add(new Hit(
                strike.fault().kind(),
                subject.kind,
                subject.tracking.isPresent(),
                Work.of(step),
                endNanos - strike.nanos())));
    }

    Set<InputKind> inputsStruck() {
        return hits.stream().map(Hit::input).collect(toSet());
    }

    String report(long reads) {
        return byFault()
                + byInput()
                + "%d faults in %d refreshes; %d reads agreed with the model".formatted(hits.size(), refreshes, reads);
    }

    private String byFault() {
        StringBuilder table = new StringBuilder("%-28s %7s %s%n".formatted("Fault", "struck", "slowest recovery"));
        hits.stream()
                .collect(groupingBy(Hit::fault, TreeMap::new, summarizingLong(Hit::recoveryNanos)))
                .forEach((fault, nanos) ->
                        table.append("%-28s %7d %6.1f s%n".formatted(fault, nanos.getCount(), nanos.getMax() / 1e9)));
        return table.toString();
    }

    private String byInput() {
        String line = "%-28s %7s %8s %11s %5s %10s%n";
        StringBuilder table =
                new StringBuilder(line.formatted("Input", "struck", "tracked", "first load", "full", "recompute"));
        hits.stream()
                .collect(groupingBy(hit -> hit.input().title(), TreeMap::new, toList()))
                .forEach((title, ofInput) -> table.append(line.formatted(
                        title,
                        ofInput.size(),
                        ofInput.stream().filter(Hit::tracked).count(),
                        count(ofInput, Work.FIRST),
                        count(ofInput, Work.FULL),
                        count(ofInput, Work.RECOMPUTE))));
        return table.toString();
    }

    private static long count(List<Hit> hits, Work work) {
        return hits.stream().filter(hit -> hit.work() == work).count();
    }
}
