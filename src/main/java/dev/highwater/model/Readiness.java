package dev.highwater.model;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * When a file may be read.
 *
 * @param marker the name of a file that must lie in its folder, or above it up to the pattern's fixed start
 * @param settle how long it must have been left alone
 */
public record Readiness(@Nullable String marker, Duration settle) {

    public static final Readiness AT_ONCE = new Readiness(null, Duration.ZERO);
}
