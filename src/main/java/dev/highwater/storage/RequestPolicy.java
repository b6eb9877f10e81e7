package dev.highwater.storage;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * The bounds of requests to an object store or a catalog. This is the only layer that tries again: the SDKs' own retries are off.
 *
 * @param timeout the longest wait for a connection, for an answer, or for its next bytes
 * @param firstPause before the second attempt; each further one is twice as long
 * @param pageSize the most names to ask for in one request
 */
public record RequestPolicy(Duration timeout, int maxAttempts, Duration firstPause, int pageSize) {

    /** The most that Azure gives. S3 gives 1,000 when asked for more. */
    private static final int PAGE_SIZE = 5000;

    private static final Duration FIRST_PAUSE = Duration.ofMillis(500);
    private static final Duration MAX_PAUSE = Duration.ofSeconds(30);

    public static RequestPolicy of(Duration timeout, int maxAttempts) {
        if (timeout.toMillis() < 1 || maxAttempts < 1) {
            throw new IllegalArgumentException(
                    "HIGHWATER_STORAGE_TIMEOUT and HIGHWATER_STORAGE_MAX_ATTEMPTS must be above 0");
        }
        return new RequestPolicy(timeout, maxAttempts, FIRST_PAUSE, PAGE_SIZE);
    }

    /** Makes the request until it succeeds, fails for good or runs out of attempts. A failure names the path. */
    public <T> T attempt(String path, Supplier<T> request) {
        return attempt(
                ErrorCode.STORAGE_ERROR, request, (code, cause) -> code.inFile(path.isEmpty() ? "." : path, cause));
    }

    /** The same, for a server whose passing faults have this code. */
    public <T> T attempt(
            ErrorCode passing, Supplier<T> request, BiFunction<ErrorCode, String, HighwaterException> failure) {
        long pause = firstPause.toMillis();
        for (int attempt = 1; ; attempt++) {
            try {
                return request.get();
            } catch (HighwaterException e) {
                ErrorCode code = e.failure().code();
                if (code != passing || attempt == maxAttempts || !sleep(pause)) {
                    String cause = e.failure().message() + (attempt == 1 ? "" : " (%d attempts)".formatted(attempt));
                    throw failure.apply(code, cause);
                }
                pause = Math.min(2 * pause, MAX_PAUSE.toMillis());
            }
        }
    }

    /** For a random part of the pause, so that readers who were throttled together do not come back together. */
    private static boolean sleep(long millis) {
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
