package dev.highwater.refresh;

import java.time.Duration;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Work that is done again and again. While it keeps failing, as it does without a database, it is logged once. */
final class Chore {

    private static final Logger log = LoggerFactory.getLogger(Chore.class);

    private final String name;
    private final Duration pause;
    private final Runnable work;
    private boolean failing;

    Chore(String name, Duration pause, Runnable work) {
        this.name = name;
        this.pause = pause;
        this.work = work;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // it never completes
    void repeatOn(ScheduledExecutorService timer) {
        timer.scheduleWithFixedDelay(this::runOnce, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void runOnce() {
        try {
            work.run();
            failing = false;
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!failing) {
                log.warn("Could not {}, and will keep trying", name, e);
            }
            failing = true;
        }
    }
}
