package dev.highwater.benchmark;

import java.util.ArrayDeque;
import java.util.Deque;

/** Undoes what a run has started, last first, whether the run ends, fails or is interrupted. */
final class Cleanup implements AutoCloseable {

    private final Deque<AutoCloseable> steps = new ArrayDeque<>();

    Cleanup() {
        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "benchmark-cleanup"));
    }

    synchronized <T extends AutoCloseable> T add(T step) {
        steps.push(step);
        return step;
    }

    @Override
    public synchronized void close() {
        while (!steps.isEmpty()) {
            try {
                steps.pop().close();
            } catch (Exception e) {
                System.err.println("Could not clean up after the benchmark: " + e);
            }
        }
    }
}
