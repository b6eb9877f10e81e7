package dev.highwater.refresh;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.unit.DataSize;

/** Binds {@code HIGHWATER_REFRESH_*}, {@code HIGHWATER_COMPUTE_*} and {@code HIGHWATER_STORE_*}. */
@ConfigurationProperties("highwater")
record RefreshSettings(
        @DefaultValue Queue refresh,
        @DefaultValue Compute compute,
        @DefaultValue Store store) {

    /**
     * The queue's bounds.
     *
     * @param pollInterval how often schedules, other instances' work, progress and cancels are looked at
     * @param lease how long after an instance's last sign of life its jobs are taken up by another
     */
    record Queue(
            @DefaultValue("8") int maxTables,
            @DefaultValue("500ms") Duration pollInterval,
            @DefaultValue("20s") Duration lease) {

        Queue {
            requirePositive(maxTables, "HIGHWATER_REFRESH_MAX_TABLES");
        }
    }

    record Compute(@Nullable Integer maxParallelism) {

        int slots() {
            int slots = requireNonNullElse(
                    maxParallelism, Math.max(4, Runtime.getRuntime().availableProcessors()));
            requirePositive(slots, "HIGHWATER_COMPUTE_MAX_PARALLELISM");
            return slots;
        }
    }

    record Store(@DefaultValue("256MB") DataSize workMem) {}

    private static void requirePositive(int value, String setting) {
        if (value < 1) {
            throw new IllegalArgumentException(setting + " must be at least 1");
        }
    }
}
