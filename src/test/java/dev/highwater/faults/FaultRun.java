package dev.highwater.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.highwater.testing.TrackingChecks;
import dev.highwater.testing.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Runs random workloads until every planned fault has struck one of their refreshes. */
final class FaultRun {

    /** Fewer than a refresh is tried again. */
    private static final int MAX_FAULTS_PER_REFRESH = 3;

    /** A refresh with nothing to read passes some points by, but not this many in a row. */
    private static final int MAX_MISSES = 200;

    private static final int FIRST_TABLES_UNTRACKED = 2;

    private final Fleet fleet;
    private final Observer observer;
    private final Random random;
    private final List<Fault> planned;
    private final Map<InputKind, Subject> subjects = new HashMap<>();
    private final List<InputKind> kinds = new ArrayList<>(InputKind.all());
    private final Tally tally = new Tally();

    FaultRun(Fleet fleet, Observer observer, Random random, Stream<Fault> faults) {
        this.fleet = fleet;
        this.observer = observer;
        this.random = random;
        this.planned = new ArrayList<>(faults.toList());
        Collections.shuffle(planned, random);
        Collections.shuffle(kinds, random);
    }

    /** The kinds of input take turns, and a turn lasts until a fault has struck. */
    void run() throws IOException, InterruptedException {
        for (int turn = 0; !planned.isEmpty(); turn++) {
            InputKind kind = kinds.get(turn % kinds.size());
            int left = planned.size();
            for (int misses = 0; planned.size() == left; misses++) {
                assertThat(misses)
                        .as("refreshes of %s that did not reach %s", kind.title(), planned.get(0))
                        .isLessThan(MAX_MISSES);
                refresh(subjectOf(kind));
            }
        }
        observer.awaitNoLeftovers();
        assertThat(tally.inputsStruck()).containsExactlyInAnyOrderElementsOf(kinds);
    }

    String report() {
        return tally.report(observer.comparisons());
    }

    private Subject subjectOf(InputKind kind) throws IOException {
        if (!subjects.containsKey(kind) || !subjects.get(kind).hasNext()) {
            subjects.put(kind, new Subject(kind, nextSeeds(kind), fleet, random));
        }
        return subjects.get(kind);
    }

    /** A short run has only the first table of each kind, so chance must not leave all of those with a history, or all without. */
    private IntPredicate nextSeeds(InputKind kind) {
        if (subjects.containsKey(kind)) {
            return seed -> true;
        }
        return subjects.size() < FIRST_TABLES_UNTRACKED ? seed -> !TrackingChecks.areFor(seed) : kind::isFullyTracked;
    }

    private void refresh(Subject subject) throws IOException, InterruptedException {
        Workload.Step<?> step = subject.next();
        List<Fault> faults = nextFaults();
        if (faults.get(0).kind().target == Fault.Target.INSTANCE) {
            fleet.restore();
        }
        String what = faults + " in " + step.description();
        String id = fleet.saboteur.arm(faults, () -> fleet.start(subject.source, step.request()));
        assertThatCode(() -> observer.follow(id, subject, step)).as(what).doesNotThrowAnyException();
        long endNanos = System.nanoTime();
        List<Saboteur.Strike> strikes = fleet.saboteur.disarm();
        tally.add(subject, step, strikes, endNanos);
        planned.subList(0, strikes.size()).clear();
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
        observer.follow(id, subject, step);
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
}
