package dev.highwater.benchmark;

import java.time.Duration;

record Stopwatch(long startedNanos) {

    static Stopwatch start() {
        return new Stopwatch(System.nanoTime());
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startedNanos);
    }

    double seconds() {
        return elapsed().toNanos() / 1e9;
    }

    boolean exceeds(Duration limit) {
        return elapsed().compareTo(limit) > 0;
    }
}
