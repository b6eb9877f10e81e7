package dev.highwater.console;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.stereotype.Component;

/** Links that sign in once and only for a short time, and so may be printed where a token may not. */
@Component
public class SignInLinks {

    public static final Duration LIFETIME = Duration.ofMinutes(15);

    private record Grant(String token, Instant expiresAt) {}

    private final Map<String, Grant> byCode = new ConcurrentHashMap<>();
    private final Clock clock;

    SignInLinks(Clock clock) {
        this.clock = clock;
    }

    /** The path of a link that signs in with this token. */
    public String issue(String token) {
        String code = UUID.randomUUID().toString();
        byCode.put(code, new Grant(token, clock.instant().plus(LIFETIME)));
        return SignInPages.PATH + "/link?code=" + code;
    }

    Optional<String> redeem(String code) {
        return Optional.ofNullable(byCode.remove(code))
                .filter(grant -> clock.instant().isBefore(grant.expiresAt()))
                .map(Grant::token);
    }
}
