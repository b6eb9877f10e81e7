package dev.highwater.platform;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class ChoreTest {

    @Test
    void canBeStartedAgainAndOutlivesAnError() throws InterruptedException {
        Semaphore runs = new Semaphore(0);
        Chore chore = new Chore("count", Duration.ofDays(1), () -> {
            runs.release();
            throw new StackOverflowError();
        });
        for (int start = 0; start < 2; start++) {
            try (chore) {
                chore.start();
                assertThat(runs.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
                chore.hurry();
                assertThat(runs.tryAcquire(1, TimeUnit.MINUTES)).isTrue();
            }
        }
    }
}
