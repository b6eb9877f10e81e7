package dev.highwater.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * Two real schedules that find nothing new, one firing in the even seconds and one in the odd. No client asks for these
 * refreshes, so their times are the service's own: from {@code queuedAt} to {@code finishedAt}.
 */
final class IdleSchedules {

    /** These refreshes take milliseconds, so a steady median needs more of them. */
    private static final int SAMPLES_PER_REPETITION = 3;

    private static final Duration PERIOD = Duration.ofSeconds(2);
    private static final Duration WEEK = Duration.ofDays(7);
    private static final Duration YEAR = Duration.ofDays(365);
    private static final int MAX_EXTRA_PERIODS = 30;

    private IdleSchedules() {}

    static void run(Bench bench) throws Exception {
        Lakes lakes = bench.lakes();
        if (bench.wants(Scenario.SCHEDULE)) {
            compare(
                    bench,
                    Scenario.SCHEDULE,
                    Twins.load(bench, lakes.recentHours(YEAR)),
                    Twins.load(bench, lakes.recentHours(WEEK)));
        }
        if (bench.wants(Scenario.SCHEDULE_LOG)) {
            compare(
                    bench,
                    Scenario.SCHEDULE_LOG,
                    Twins.loadAsChangeLog(bench, lakes.recentHours(YEAR)),
                    Twins.loadAsChangeLog(bench, lakes.recentHours(WEEK)));
        }
    }

    private static void compare(Bench bench, Scenario scenario, Twins year, Twins week) throws Exception {
        int withWarmUp = 1 + bench.options().repetitions() * SAMPLES_PER_REPETITION;
        bench.postgres().settle();
        year.managed().schedule("0/2 * * * * *");
        week.managed().schedule("1/2 * * * * *");
        Thread.sleep(PERIOD.multipliedBy(withWarmUp).toMillis());
        Timings afterYear = await(year.managed(), withWarmUp);
        Timings afterWeek = await(week.managed(), withWarmUp);
        for (Twins twins : List.of(year, week)) {
            twins.managed().unschedule();
            twins.requireSameRows();
            twins.drop();
        }
        bench.report().add(scenario, afterYear, afterWeek);
    }

    /** The newest of the ended refreshes, once there are enough to leave out the first. */
    private static Timings await(ManagedTable table, int withWarmUp) throws IOException, InterruptedException {
        for (int period = 0; period < MAX_EXTRA_PERIODS; period++) {
            List<JsonNode> ended = table.refreshes(withWarmUp + 2)
                    .filter(refresh ->
                            refresh.path("trigger").asString().equals("schedule") && refresh.hasNonNull("finishedAt"))
                    .toList();
            if (ended.size() >= withWarmUp) {
                ended.forEach(refresh -> ManagedTable.requireSuccess(refresh, false));
                return new Timings(ended.stream()
                        .limit(withWarmUp - 1L)
                        .map(IdleSchedules::seconds)
                        .toList());
            }
            Thread.sleep(PERIOD.toMillis());
        }
        throw new IllegalStateException("The schedule of %s did not run %d times".formatted(table.name(), withWarmUp));
    }

    static double seconds(JsonNode refresh) {
        Instant queued = Instant.parse(refresh.path("queuedAt").asString());
        Instant finished = Instant.parse(refresh.path("finishedAt").asString());
        return Duration.between(queued, finished).toNanos() / 1e9;
    }
}
