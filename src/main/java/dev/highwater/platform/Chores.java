package dev.highwater.platform;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.context.SmartLifecycle;

/** A feature's background work. As a bean, it runs while the service does. */
public final class Chores implements SmartLifecycle {

    /** A chore that has been closed cannot be started again, and a context can. */
    private final List<Supplier<Chore>> planned = new ArrayList<>();

    private volatile List<Chore> running = List.of();

    /** The name completes "could not". */
    public Chores every(Duration pause, String name, Chore.Work work) {
        planned.add(() -> new Chore(name, pause, work));
        return this;
    }

    @Override
    public void start() {
        running = planned.stream().map(Supplier::get).toList();
        running.forEach(Chore::start);
    }

    @Override
    public void stop() {
        running.forEach(Chore::close);
        running = List.of();
    }

    @Override
    public boolean isRunning() {
        return !running.isEmpty();
    }
}
