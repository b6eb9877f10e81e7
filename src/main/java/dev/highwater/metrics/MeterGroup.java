package dev.highwater.metrics;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Meters that describe one thing, carry its labels, and go away with it. Further labels are names and values in turn. */
final class MeterGroup {

    private static final String PREFIX = "highwater.";

    private final MeterRegistry registry;
    private final Tags tags;
    private final Set<Meter> meters = ConcurrentHashMap.newKeySet();

    MeterGroup(MeterRegistry registry, String... labels) {
        this.registry = registry;
        this.tags = Tags.of(labels);
    }

    /** Not a number if it never happened, which no alert takes for a long or a short time. */
    static double secondsSince(@Nullable Instant then, Instant now) {
        return then == null
                ? Double.NaN
                : Math.max(0, Duration.between(then, now).toMillis() / 1000.0);
    }

    void gauge(String name, String help, DoubleSupplier value, String... labels) {
        keep(Gauge.builder(PREFIX + name, value::getAsDouble)
                .description(help)
                .tags(tags.and(labels))
                .register(registry));
    }

    /** Gives the same counter for the same name and labels. */
    Counter counter(String name, String help, String... labels) {
        return keep(Counter.builder(PREFIX + name)
                .description(help)
                .tags(tags.and(labels))
                .register(registry));
    }

    Timer histogram(String name, String help, Duration... buckets) {
        return keep(Timer.builder(PREFIX + name)
                .description(help)
                .tags(tags)
                .serviceLevelObjectives(buckets)
                .register(registry));
    }

    void remove() {
        meters.forEach(registry::remove);
    }

    private <M extends Meter> M keep(M meter) {
        meters.add(meter);
        return meter;
    }
}
