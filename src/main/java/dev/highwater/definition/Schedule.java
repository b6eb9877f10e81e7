package dev.highwater.definition;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.support.CronExpression;

/** When a source refreshes by itself, and how far back it then looks for late files. */
public record Schedule(boolean enabled, CronExpression cron, ZoneId zone, Duration lookback) {

    /** The first time after this one, or null if there is none. */
    public @Nullable Instant next(Instant after) {
        ZonedDateTime next = enabled ? cron.next(after.atZone(zone)) : null;
        return next == null ? null : next.toInstant();
    }
}
