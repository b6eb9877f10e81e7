package dev.highwater.platform;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Work that is done again and again on a thread of its own, so that one chore that hangs holds up no other. While it
 * keeps failing, as it does without a database, it is logged once.
 */
public final class Chore implements AutoCloseable {

    private static final Logger log = LoggerFactory.getLogger(Chore.class);

    public interface Work {
        void run() throws Exception;
    }

    private final String name;
    private final Duration pause;
    private final Work work;

    /** Wakes the thread of the latest start, and tells it from an earlier one that is still finishing. Null when closed. */
    private volatile @Nullable Semaphore calls;

    private volatile boolean failing;

    /** The name completes "could not". */
    public Chore(String name, Duration pause, Work work) {
        this.name = name;
        this.pause = pause;
        this.work = work;
    }

    /** Also after {@link #close}: Spring may stop a context and start it again. */
    public void start() {
        Semaphore own = new Semaphore(0);
        calls = own;
        Thread thread = new Thread(() -> repeat(own), name.replace(' ', '-'));
        thread.setDaemon(true);
        thread.start();
    }

    /** Cuts the present or the next pause short. */
    public void hurry() {
        wake(calls);
    }

    /** Does not wait for a run that has begun. */
    @Override
    public void close() {
        Semaphore last = calls;
        calls = null;
        wake(last);
    }

    private static void wake(@Nullable Semaphore waiting) {
        if (waiting != null) {
            waiting.release();
        }
    }

    private void repeat(Semaphore own) {
        try {
            while (own.equals(calls)) {
                runOnce();
                if (own.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    own.drainPermits();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runOnce() {
        try {
            work.run();
            if (failing) {
                log.info("Can {} again", name);
            }
            failing = false;
        } catch (Exception | VirtualMachineError | LinkageError e) {
            if (!failing && calls != null) {
                log.warn("Could not {}, and will keep trying", name, e);
            }
            failing = true;
        }
    }
}
