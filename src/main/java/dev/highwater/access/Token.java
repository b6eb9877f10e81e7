package dev.highwater.access;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A stored token as the API shows it. */
public record Token(
        UUID id,
        String name,
        List<Permission> scopes,

        @Schema(description = "Null for all sources.") @Nullable
        List<String> sources,

        @Nullable Instant expiresAt,
        boolean expired,
        Instant createdAt,
        String createdBy,

        @Schema(description = "What to send as the bearer. Only the answer that creates it has this.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String token,

        @JsonIgnore long position) {

    static boolean hasExpired(@Nullable Instant expiresAt, Clock clock) {
        return expiresAt != null && !clock.instant().isBefore(expiresAt);
    }

    Caller caller() {
        return new Caller(name, Set.copyOf(scopes), sources == null ? null : Set.copyOf(sources));
    }

    /** Without the secret, since Spring logs answers at level DEBUG. */
    @Override
    public String toString() {
        return "token " + id;
    }
}
