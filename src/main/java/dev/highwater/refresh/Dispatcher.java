package dev.highwater.refresh;

import dev.highwater.catalog.Catalog;
import dev.highwater.run.Engine;
import dev.highwater.store.Staging;
import dev.highwater.table.Limits;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Keeps this instance at work: fires schedules, claims jobs while there is room, and renews their leases. */
@Component
class Dispatcher implements SmartLifecycle {

    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration BETWEEN_SWEEPS = Duration.ofMinutes(1);
    private static final Duration MAX_STOP_WAIT = Duration.ofSeconds(10);

    private final Jobs jobs;
    private final Refreshes refreshes;
    private final Catalog catalog;
    private final LoadPool pool;
    private final Engine engine;
    private final Engines engines;
    private final RefreshSettings.Queue settings;
    private final Map<Worker, CompletableFuture<?>> workers = new ConcurrentHashMap<>();
    private volatile @Nullable ScheduledExecutorService timer;

    Dispatcher(
            Jobs jobs,
            Refreshes refreshes,
            Catalog catalog,
            LoadPool pool,
            Engines engines,
            Limits limits,
            Clock clock,
            RefreshSettings settings) {
        this.jobs = jobs;
        this.refreshes = refreshes;
        this.catalog = catalog;
        this.pool = pool;
        this.engines = engines;
        this.engine = new Engine(pool.connections(), limits, clock);
        this.settings = settings.refresh();
    }

    @Override
    public void start() {
        List<Chore> chores = List.of(
                new Chore(
                        "renew leases",
                        settings.pollInterval(),
                        () -> workers.keySet().forEach(Worker::beat)),
                new Chore("fire schedules", settings.pollInterval(), refreshes::fireSchedules),
                new Chore("claim refreshes", settings.pollInterval(), this::claimWhileThereIsRoom),
                new Chore(
                        "remove old staging", BETWEEN_SWEEPS, () -> Staging.sweep(pool.connections(), jobs::liveTags)));
        ScheduledExecutorService started =
                Executors.newScheduledThreadPool(chores.size() + 1, new CustomizableThreadFactory("refresh-"));
        timer = started;
        chores.forEach(chore -> chore.repeatOn(started));
    }

    /** Hands running jobs back, so that the next instance takes them up at once. */
    @Override
    public void stop() {
        ScheduledExecutorService stopping;
        synchronized (this) {
            stopping = timer;
            timer = null;
        }
        workers.keySet().forEach(Worker::handBack);
        CompletableFuture.allOf(workers.values().toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, MAX_STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        if (stopping != null) {
            stopping.shutdown();
        }
    }

    @Override
    public boolean isRunning() {
        return timer != null;
    }

    @TransactionalEventListener(Refreshes.Queued.class)
    void wake() {
        ScheduledExecutorService running = timer;
        if (running != null) {
            running.execute(this::claimWhileThereIsRoom);
        }
    }

    /** Stops a canceled refresh without waiting for the next renewal of its leases. */
    @TransactionalEventListener
    void interrupt(Refreshes.Canceled canceled) {
        workers.keySet().stream()
                .filter(worker -> worker.refreshId().equals(canceled.refreshId()))
                .forEach(Worker::cancel);
    }

    private synchronized void claimWhileThereIsRoom() {
        while (isRunning() && workers.size() < settings.maxTables()) {
            Claimed job = jobs.claim().orElse(null);
            if (job == null) {
                return;
            }
            Worker worker = new Worker(job, jobs, catalog, engine, engines);
            CompletableFuture<Boolean> done = new CompletableFuture<>();
            workers.put(worker, done);
            pool.threads().execute(() -> work(worker, done));
        }
    }

    private void work(Worker worker, CompletableFuture<Boolean> done) {
        try {
            worker.run();
        } catch (RuntimeException e) {
            log.warn(
                    "Could not end refresh {}; it is taken up again when its lease runs out: {}",
                    worker.refreshId(),
                    e.getMessage());
        } finally {
            workers.remove(worker);
            done.complete(true);
            wake();
        }
    }
}
