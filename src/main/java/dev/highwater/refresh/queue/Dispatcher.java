package dev.highwater.refresh.queue;

import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.SealedKeys;
import dev.highwater.load.Progress;
import dev.highwater.model.Failure;
import dev.highwater.model.HashSecret;
import dev.highwater.model.Limits;
import dev.highwater.platform.Chore;
import dev.highwater.platform.Database;
import dev.highwater.refresh.Refreshes;
import dev.highwater.run.Engine;
import dev.highwater.store.commit.CommitParticipant;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.springframework.context.SmartLifecycle;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;
import org.springframework.transaction.event.TransactionalEventListener;

/** Keeps this instance at work: claims jobs while there is room, renews their leases, and tidies up. */
@Component
class Dispatcher implements SmartLifecycle {

    private static final int LEASES_BETWEEN_SWEEPS = 3;

    private static final int LOOKS_FOR_ORPHANS_PER_LEASE = 4;
    private static final Duration MAX_STOP_WAIT = Duration.ofSeconds(10);

    private record Running(Claimed job, Progress progress, Lease lease, CompletableFuture<Boolean> done) {}

    private final Jobs jobs;
    private final Reservations reservations;
    private final OrphanReaper reaper;
    private final Database database;
    private final Catalog catalog;
    private final SealedKeys sealing;
    private final LoadPool pool;
    private final Engine engine;
    private final Engines engines;
    private final RefreshSettings.Queue settings;
    private final LockWaits lockWaits;
    private final Chore claiming;
    private final Chore sweeping;
    private final List<Chore> chores;
    private final Map<String, Running> byTag = new ConcurrentHashMap<>();
    private volatile boolean started;

    Dispatcher(
            Jobs jobs,
            Reservations reservations,
            OrphanReaper reaper,
            Database database,
            Catalog catalog,
            SealedKeys sealing,
            HashSecret hashSecret,
            LoadPool pool,
            Engines engines,
            List<CommitParticipant> participants,
            Limits limits,
            Clock clock,
            RefreshSettings settings) {
        this.jobs = jobs;
        this.reservations = reservations;
        this.reaper = reaper;
        this.database = database;
        this.catalog = catalog;
        this.sealing = sealing;
        this.pool = pool;
        this.engines = engines;
        this.engine = new Engine(pool.connections(), limits, clock, hashSecret, participants);
        this.settings = settings.refresh();
        this.lockWaits = new LockWaits(pool);
        Duration poll = this.settings.pollInterval();
        this.claiming = new Chore("claim refreshes", poll, this::claimWhileThereIsRoom);
        this.sweeping = new Chore(
                "remove old staging", this.settings.lease().multipliedBy(LEASES_BETWEEN_SWEEPS), reaper::dropStaging);
        this.chores = List.of(
                claiming,
                sweeping,
                new Chore("renew leases", poll, this::renewLeases),
                new Chore("look for refreshes that wait for locks", poll, this::makeRoom),
                new Chore(
                        "end orphaned backends",
                        this.settings.lease().dividedBy(LOOKS_FOR_ORPHANS_PER_LEASE),
                        reaper::endBackends));
    }

    @Override
    public void start() {
        started = true;
        chores.forEach(Chore::start);
    }

    /** Hands running jobs back, so that the next instance takes them up at once: also those that hang in a read. */
    @Override
    public void stop() {
        synchronized (this) {
            started = false;
        }
        try {
            reservations.withdraw();
        } catch (DataAccessException unreachable) {
            // The jobs are then taken up like those of an instance that was killed.
        }
        byTag.values().forEach(running -> running.lease().stop());
        CompletableFuture.allOf(byTag.values().stream().map(Running::done).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, MAX_STOP_WAIT.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        chores.forEach(Chore::stop);
        byTag.values()
                .forEach(running -> running.job().inLog(() -> running.lease().end(null)));
    }

    @Override
    public boolean isRunning() {
        return started;
    }

    @TransactionalEventListener(Refreshes.Queued.class)
    void wake() {
        claiming.hurry();
    }

    /** Stops a canceled refresh without waiting for the next renewal of its leases. */
    @TransactionalEventListener
    void interrupt(Refreshes.Canceled canceled) {
        byTag.values().stream()
                .filter(running -> running.job().refreshId().equals(canceled.refreshId()))
                .forEach(running -> running.progress().cancel());
        wake();
    }

    /** One that fails does not cost the others their turn. */
    private void renewLeases() {
        RuntimeException failure = null;
        for (Running running : byTag.values()) {
            try {
                running.lease().renew();
            } catch (RuntimeException e) {
                failure = e;
            }
        }
        reservations.renew();
        if (failure != null) {
            throw failure;
        }
    }

    /** Jobs that wait for locks keep at most half of the places from jobs that have not had to give one up themselves. */
    private void makeRoom() {
        List<Running> all = List.copyOf(byTag.values());
        if (all.size() < settings.maxTables()
                || all.stream().anyMatch(running -> running.lease().isMakingRoom())) {
            return;
        }
        int wanted = jobs.countEntitled(byTag.keySet(), settings.maxTables());
        if (wanted == 0) {
            return;
        }
        List<Claimed> heldUp = lockWaits.among(all.stream().map(Running::job).toList());
        List<Claimed> leaving = heldUp.stream()
                .limit(Math.min(wanted, Math.max(0, heldUp.size() - settings.maxTables() / 2)))
                .toList();
        all.stream()
                .filter(running -> leaving.contains(running.job()))
                .forEach(running -> running.lease().makeRoom());
    }

    private synchronized void claimWhileThereIsRoom() {
        while (started && byTag.size() < settings.maxTables()) {
            Claimed job = jobs.claim(byTag.keySet()).orElse(null);
            if (job == null) {
                return;
            }
            Progress progress = new Progress(engine.clock());
            Running running = new Running(
                    job,
                    progress,
                    new Lease(job, progress, jobs, reaper, database, settings),
                    new CompletableFuture<>());
            byTag.put(job.tag(), running);
            try {
                pool.threads().execute(() -> job.inLog(() -> work(running)));
            } catch (RuntimeException | OutOfMemoryError noThread) {
                byTag.remove(job.tag()); // so that its lease runs out
                throw noThread;
            }
        }
    }

    private void work(Running running) {
        Claimed job = running.job();
        try {
            if (job.attempt() > 1) {
                sweeping.hurry();
            }
            Failure failure =
                    new Worker(job, running.progress(), running.lease(), catalog, sealing, engine, engines).run(pool);
            running.lease().end(failure);
            if (failure != null) {
                sweeping.hurry();
            }
        } finally {
            byTag.remove(job.tag());
            running.done().complete(true);
            wake();
        }
    }
}
