package dev.highwater.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Front ends that ask for a source's whole status, without an ETag, for as long as its first load runs. */
final class StatusPolling {

    /** Between an answer and the same poller's next request. */
    static final Duration PAUSE = Duration.ofMillis(250);

    private static final int POLLERS = 50;
    private static final int PERCENTILE = 99;

    private final ManagedTable table;
    private volatile boolean loading = true;

    private StatusPolling(ManagedTable table) {
        this.table = table;
    }

    static void run(Bench bench) throws Exception {
        if (!bench.wants(Scenario.STATUS)) {
            return;
        }
        FirstLoads loads = new FirstLoads(bench);
        Side polled = new Side(round -> {
            ManagedTable table = ManagedTable.hourly(bench, bench.lakes().usual());
            bench.postgres().settle();
            Timings answers = new StatusPolling(table).duringLoad();
            loads.checkAndDrop(table);
            return answers.percentile(PERCENTILE);
        });
        bench.alternate(List.of(polled));
        bench.report().add(Scenario.STATUS, polled.timings());
    }

    private Timings duringLoad() throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(POLLERS);
        try {
            List<Future<List<Double>>> pollers = IntStream.range(0, POLLERS)
                    .mapToObj(number ->
                            threads.submit(() -> poll(PAUSE.multipliedBy(number).dividedBy(POLLERS))))
                    .toList();
            table.refresh();
            loading = false;
            List<Double> seconds = new ArrayList<>();
            for (Future<List<Double>> poller : pollers) {
                seconds.addAll(poller.get());
            }
            return new Timings(seconds);
        } finally {
            threads.shutdownNow();
        }
    }

    private List<Double> poll(Duration delay) throws IOException, InterruptedException {
        List<Double> seconds = new ArrayList<>();
        Thread.sleep(delay.toMillis());
        while (loading) {
            Stopwatch answer = Stopwatch.start();
            table.status();
            seconds.add(answer.seconds());
            Thread.sleep(PAUSE.toMillis());
        }
        return seconds;
    }
}
