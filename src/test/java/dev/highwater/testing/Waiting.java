package dev.highwater.testing;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Waits for what happens in the background, looking often and giving up only after a long time. */
public final class Waiting {

    private Waiting() {}

    public static <T> T until(Callable<T> look, Predicate<T> wanted) {
        return await().atMost(Duration.ofSeconds(90))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .pollInSameThread()
                .until(look, wanted);
    }
}
