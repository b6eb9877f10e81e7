package dev.highwater.benchmark;

import java.util.List;
import java.util.Locale;

/** Measured seconds, shortest first. */
record Timings(List<Double> seconds) {

    Timings {
        seconds = seconds.stream().sorted().toList();
    }

    double median() {
        return (seconds.get((seconds.size() - 1) / 2) + seconds.get(seconds.size() / 2)) / 2;
    }

    /** The least time within which this share of all lie. */
    double percentile(int percent) {
        return seconds.get((seconds.size() * percent + 99) / 100 - 1);
    }

    @Override
    public String toString() {
        return String.format(Locale.ROOT, "%.3f (%.3f to %.3f)", median(), seconds.get(0), percentile(100));
    }
}
