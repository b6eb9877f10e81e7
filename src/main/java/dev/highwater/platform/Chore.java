package dev.highwater.platform;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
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
    private final Semaphore calls = new Semaphore(0);
    private volatile boolean closed;
    private boolean failing;

    /** The name completes "could not". */
    public Chore(String name, Duration pause, Work work) {
        this.name = name;
        this.pause = pause;
        this.work = work;
    }

    public void start() {
        Thread thread = new Thread(this::repeat, name.replace(' ', '-'));
        thread.setDaemon(true);
        thread.start();
    }

    /** Cuts the present or the next pause short. */
    public void hurry() {
        calls.release();
    }

    /** Does not wait for a run that has begun. */
    @Override
    public void close() {
        closed = true;
        hurry();
    }

    private void repeat() {
        try {
            while (!closed) {
                runOnce();
                if (calls.tryAcquire(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                    calls.drainPermits();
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
            if (!failing && !closed) {
                log.warn("Could not {}, and will keep trying", name, e);
            }
            failing = true;
        }
    }
}
