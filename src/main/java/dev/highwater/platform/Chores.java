package dev.highwater.platform;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.SmartLifecycle;

/** A feature's background work. As a bean, it runs while the service does. */
public final class Chores implements SmartLifecycle {

    private final List<Chore> chores = new ArrayList<>();
    private volatile boolean running;

    /** The name completes "could not". */
    public Chores every(Duration pause, String name, Chore.Work work) {
        chores.add(new Chore(name, pause, work));
        return this;
    }

    @Override
    public void start() {
        running = true;
        chores.forEach(Chore::start);
    }

    @Override
    public void stop() {
        chores.forEach(Chore::close);
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
