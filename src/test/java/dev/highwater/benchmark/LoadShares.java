package dev.highwater.benchmark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;

/** Watches one refresh, for who spent its time. It needs PostgreSQL on this machine, and Linux. */
final class LoadShares implements Consumer<JsonNode> {

    /** In {@code /proc/<pid>/stat}, counted from after the command: the times of a process, and of its ended children. */
    private static final int FIRST_TIME_FIELD = 11;

    private static final int TIME_FIELDS = 4;
    private static final double TICKS_PER_SECOND = 100;

    private final ProcessHandle server;
    private final Stopwatch stopwatch = Stopwatch.start();
    private double serverAtStart = Double.NaN;
    private double serverAtCommit = Double.NaN;
    private double commitStarted = Double.NaN;
    private double ended;
    private double reading;

    LoadShares(ProcessHandle server) {
        this.server = server;
    }

    /** The first poll comes a few milliseconds after the request. */
    @Override
    public void accept(JsonNode refresh) {
        if (Double.isNaN(serverAtStart)) {
            serverAtStart = serverSeconds();
        }
        boolean isRead = refresh.at("/progress/phase").asString().equals("COMMITTING")
                || !refresh.path("finishedAt").isNull();
        ended = stopwatch.seconds();
        if (isRead && Double.isNaN(commitStarted)) {
            commitStarted = ended;
            serverAtCommit = serverSeconds();
        }
        reading = refresh.at("/usage/cpuSeconds").asDouble();
    }

    /** Processor seconds of the threads that read, parse and encode. */
    double reading() {
        return reading;
    }

    /** PostgreSQL's processor seconds up to the commit. */
    double copying() {
        return serverAtCommit - serverAtStart;
    }

    /** Seconds on the clock for the commit, which is nearly all the building of the key. */
    double committing() {
        return ended - commitStarted;
    }

    private double serverSeconds() {
        try {
            String stat = Files.readString(Path.of("/proc", Long.toString(server.pid()), "stat"));
            long ticks = Arrays.stream(stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1))
                    .skip(FIRST_TIME_FIELD)
                    .limit(TIME_FIELDS)
                    .mapToLong(Long::parseLong)
                    .sum();
            long millis = server.children()
                    .flatMap(backend -> backend.info().totalCpuDuration().stream())
                    .mapToLong(Duration::toMillis)
                    .sum();
            return ticks / TICKS_PER_SECOND + millis / 1000.0;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
