package dev.highwater.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.refresh.WorkUnit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * When each worker read which file.
 *
 * @param seconds from the start of the first file to the end of the last
 */
record Timeline(List<Track> tracks, Instant start, double seconds) {

    /** A file that took no measurable time is still to be seen. */
    private static final double MIN_WIDTH_PERCENT = 0.4;

    record Track(String worker, List<Span> spans) {}

    /** Its place and width are percentages of the whole time. */
    record Span(WorkUnit file, double x, double width, double seconds) {}

    /**
     * Null if no file has been started.
     *
     * @param openEnd stands in for the end of a file that has none
     */
    static @Nullable Timeline of(List<WorkUnit> files, Instant openEnd) {
        List<WorkUnit> started =
                files.stream().filter(file -> file.startedAt() != null).toList();
        if (started.isEmpty()) {
            return null;
        }
        Instant start = Collections.min(
                started.stream().map(file -> requireNonNull(file.startedAt())).toList());
        Instant end = Collections.max(started.stream()
                .map(file -> requireNonNullElse(file.finishedAt(), openEnd))
                .toList());
        double whole = seconds(start, end);
        Map<String, List<Span>> byWorker =
                new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));
        for (WorkUnit file : started) {
            Instant from = requireNonNull(file.startedAt());
            double took = seconds(from, requireNonNullElse(file.finishedAt(), openEnd));
            double width = Math.max(MIN_WIDTH_PERCENT, percent(took, whole));
            Span span = new Span(file, Math.min(percent(seconds(start, from), whole), 100 - width), width, took);
            for (String worker : requireNonNullElse(file.worker(), "").split(", ", -1)) {
                byWorker.computeIfAbsent(worker, name -> new ArrayList<>()).add(span);
            }
        }
        return new Timeline(
                byWorker.entrySet().stream()
                        .map(each -> new Track(each.getKey(), each.getValue()))
                        .toList(),
                start,
                whole);
    }

    private static double seconds(Instant from, Instant to) {
        return Math.max(0, Duration.between(from, to).toNanos() / 1e9);
    }

    private static double percent(double part, double whole) {
        return whole == 0 ? 0 : Math.round(10_000 * part / whole) / 100.0;
    }
}
