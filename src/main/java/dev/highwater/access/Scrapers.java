package dev.highwater.access;

import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.security.core.token.Sha512DigestUtils;
import org.springframework.stereotype.Component;

/**
 * Checks the stored tokens that read the metrics. Those are wanted most while the database is down, so a token that
 * passed its last check passes again, until it expires, whenever the database gives no answer in time.
 */
@Component
final class Scrapers {

    private static final Duration MAX_WAIT = Duration.ofSeconds(2);
    private static final int MAX_LOOKUPS = 16;

    /** By hash. Only a stored token can get in, which bounds it. */
    private final Map<String, Token> passed = new ConcurrentHashMap<>();

    private final SimpleAsyncTaskExecutor lookups = new SimpleAsyncTaskExecutor("token-lookup-");
    private final Tokens tokens;
    private final Clock clock;

    Scrapers(Tokens tokens, Clock clock) {
        this.tokens = tokens;
        this.clock = clock;
        lookups.setDaemon(true);
        lookups.setConcurrencyLimit(MAX_LOOKUPS);
        lookups.setRejectTasksWhenLimitReached(true);
    }

    Optional<Token> find(String presented) {
        String hash = Sha512DigestUtils.shaHex(presented);
        Token known = passed.get(hash);
        if (known == null) {
            return lookUp(presented, hash);
        }
        try {
            return lookups.submit(() -> lookUp(presented, hash)).get(MAX_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException | TimeoutException | RejectedExecutionException noAnswer) {
            return Optional.of(known).filter(token -> !Token.hasExpired(token.expiresAt(), clock));
        }
    }

    private Optional<Token> lookUp(String presented, String hash) {
        Optional<Token> found = tokens.find(presented);
        found.ifPresentOrElse(token -> passed.put(hash, token), () -> passed.remove(hash));
        return found;
    }
}
