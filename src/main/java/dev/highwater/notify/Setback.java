package dev.highwater.notify;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Why an attempt failed, and what that means for the next.
 *
 * @param askedPause how long the receiver wants to be left alone
 * @param unwanted whether the receiver has said that it wants no further attempt
 */
record Setback(String reason, Duration askedPause, boolean unwanted) {

    private static final Duration MAX_PAUSE = Duration.ofHours(24);

    /** After the first attempt, the second, and so on. Together they outlast a weekend. */
    private static final List<Duration> PAUSES = List.of(
            Duration.ofSeconds(5),
            Duration.ofSeconds(30),
            Duration.ofMinutes(5),
            Duration.ofMinutes(30),
            Duration.ofHours(2),
            Duration.ofHours(5),
            Duration.ofHours(10),
            MAX_PAUSE,
            MAX_PAUSE);

    /** The share of a pause that is cut at random, so that what failed together does not come back together. */
    private static final double MAX_JITTER = 0.1;

    static Setback of(String reason) {
        return new Setback(reason, Duration.ZERO, false);
    }

    /** Empty if the delivery is given up. */
    Optional<Duration> pauseAfter(int attempt) {
        if (unwanted || attempt > PAUSES.size()) {
            return Optional.empty();
        }
        double share = 1 - ThreadLocalRandom.current().nextDouble(MAX_JITTER);
        Duration planned = Duration.ofMillis(Math.round(PAUSES.get(attempt - 1).toMillis() * share));
        Duration granted = Collections.min(List.of(askedPause, MAX_PAUSE));
        return Optional.of(Collections.max(List.of(planned, granted)));
    }
}
