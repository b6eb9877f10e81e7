package dev.highwater.faults;

import dev.highwater.platform.CrashingDatabase;
import dev.highwater.testing.MemoryBucket;
import dev.highwater.testing.StorageProxy;
import java.io.IOException;
import java.net.Socket;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Lets the armed faults strike, one after the other, as instances reach their points. */
final class Saboteur implements Instance.Listener, StorageProxy.Treatment {

    /** A fault that has really struck. */
    record Strike(Fault fault, long nanos) {}

    private final CrashingDatabase database;
    private final MemoryBucket bucket;
    private final Deque<Fault> armed = new ArrayDeque<>();
    private final List<Strike> strikes = new ArrayList<>();
    private final List<Link> brokenLinks = new ArrayList<>();
    private final List<CompletableFuture<Boolean>> blows = new ArrayList<>();
    private volatile CompletableFuture<Boolean> thawed = new CompletableFuture<>();
    private volatile CompletableFuture<Boolean> setOff;
    private volatile Instance frozen;
    private volatile Instance atWork;

    Saboteur(CrashingDatabase database, MemoryBucket bucket) {
        this.database = database;
        this.bucket = bucket;
    }

    /** Arms the faults for what this sets off. They wait for it to return, since it may be asking their victim. */
    <T> T arm(List<Fault> faults, Supplier<T> settingOff) {
        setOff = new CompletableFuture<>();
        synchronized (this) {
            armed.addAll(faults);
        }
        try {
            return settingOff.get();
        } finally {
            setOff.complete(true);
        }
    }

    /** Gives the strikes since the last call, once they are complete. */
    List<Strike> disarm() {
        List<CompletableFuture<Boolean>> begun;
        List<Strike> struck;
        synchronized (this) {
            armed.clear();
            begun = List.copyOf(blows);
            struck = List.copyOf(strikes);
            blows.clear();
            strikes.clear();
        }
        begun.forEach(CompletableFuture::join);
        return struck;
    }

    boolean hasFrozen() {
        return frozen != null;
    }

    /** Wakes the frozen instance, and lets the server see what it was not told. */
    synchronized void relent() throws IOException, InterruptedException {
        if (frozen != null) {
            frozen.thaw();
            frozen = null;
            thawed.complete(true);
            thawed = new CompletableFuture<>();
        }
        brokenLinks.forEach(Link::cut);
        brokenLinks.clear();
    }

    @Override
    public void reach(Point point, Instance instance, Link link) {
        if (point == Point.CONNECTING) {
            atWork = instance;
        }
        CompletableFuture<Boolean> blow = new CompletableFuture<>();
        due(point, link, blow).ifPresent(fault -> strike(fault, instance, link, blow));
    }

    @Override
    public void apply(StorageProxy.Request request, Socket client) throws IOException, InterruptedException {
        CompletableFuture<Boolean> blow = new CompletableFuture<>();
        Optional<Fault> fault = due(request.isListing() ? Point.LISTING : Point.READING, null, blow);
        fault.ifPresent(due -> strike(due, atWork, null, blow));
        fault.map(this::answerFor).orElse(bucket).apply(request, client);
    }

    private StorageProxy.Treatment answerFor(Fault fault) {
        return switch (fault.kind()) {
            case STORAGE_BUSY -> StorageProxy.error(503, "SlowDown");
            case STORAGE_BREAKS_OFF -> bucket.breakingOff();
            case STORAGE_SILENT -> StorageProxy.silence();
            default -> bucket;
        };
    }

    private synchronized Optional<Fault> due(Point point, Link link, CompletableFuture<Boolean> blow) {
        if (armed.isEmpty() || armed.peek().point() != point) {
            return Optional.empty();
        }
        Fault fault = armed.remove();
        strikes.add(new Strike(fault, System.nanoTime()));
        blows.add(blow);
        if (fault.kind().target == Fault.Target.CONNECTION) {
            brokenLinks.add(link);
        }
        return Optional.of(fault);
    }

    /** What a frozen instance was about to send, or to hear, stays where it is until it wakes. */
    private void strike(Fault fault, Instance instance, Link link, CompletableFuture<Boolean> blow) {
        CompletableFuture<Boolean> awake = thawed;
        setOff.join();
        try {
            switch (fault.kind()) {
                case CONNECTION_CUT -> link.cut();
                case CONNECTION_HALF_OPEN -> link.cutForTheClientOnly();
                case CONNECTION_SILENT -> link.silence();
                case SIGSTOP -> {
                    instance.freeze();
                    frozen = instance;
                }
                case SIGTERM -> instance.terminate();
                case SIGKILL -> instance.kill();
                case SIGKILL_IN_LONG_STATEMENT -> {
                    link.substitute("select pg_sleep(3600)");
                    instance.kill();
                    link.cut();
                }
                case BACKENDS_KILLED -> database.killBackends();
                case POSTMASTER_KILLED -> database.killPostmaster();
                case SERVER_KILLED -> database.killAll();
                case STORAGE_BUSY, STORAGE_BREAKS_OFF, STORAGE_SILENT -> {} // the answer does it
            }
            blow.complete(true);
        } catch (IOException | InterruptedException | RuntimeException | AssertionError e) {
            blow.completeExceptionally(e);
        }
        if (fault.kind() == Fault.Kind.SIGSTOP) {
            awake.join();
        }
    }
}
