package dev.highwater.cli.refresh;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import java.time.Duration;

/** The time of one wait. */
interface Stopwatch {

    Duration elapsed();

    void pause(Duration time);

    static Stopwatch start() {
        long start = System.nanoTime();
        return new Stopwatch() {
            @Override
            public Duration elapsed() {
                return Duration.ofNanos(System.nanoTime() - start);
            }

            @Override
            public void pause(Duration time) {
                try {
                    Thread.sleep(time.toMillis());
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new CommandFailure(ExitStatus.FAILED, "The wait was interrupted.");
                }
            }
        };
    }
}
