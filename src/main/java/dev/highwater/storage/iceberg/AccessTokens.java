package dev.highwater.storage.iceberg;

import dev.highwater.storage.CatalogLocation;
import dev.highwater.storage.CatalogLocation.ClientCredentials;
import java.net.http.HttpRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The token to show to a catalog. One that was bought with client credentials serves until shortly before it expires. */
final class AccessTokens {

    private static final int MAX_ANSWER_MEGABYTES = 1;
    private static final int USED_PERCENT_OF_LIFE = 90;

    private record Bought(String value, Instant renewAt) {

        @Override
        public String toString() {
            return "a token to renew at " + renewAt;
        }
    }

    private final CatalogLocation.SignIn signIn;
    private final Supplier<String> secret;
    private final Endpoint endpoint;
    private final Clock clock;

    /** No lock guards it: a second token does no harm, and waiting in line for a silent server would. */
    private volatile @Nullable Bought bought;

    AccessTokens(CatalogLocation.SignIn signIn, Supplier<String> secret, Endpoint endpoint, Clock clock) {
        this.signIn = signIn;
        this.secret = secret;
        this.endpoint = endpoint;
        this.clock = clock;
    }

    Optional<String> current() {
        if (signIn instanceof ClientCredentials client) {
            Bought token = bought;
            if (token == null || !clock.instant().isBefore(token.renewAt())) {
                token = buy(client);
                bought = token;
            }
            return Optional.of(token.value());
        }
        return signIn instanceof CatalogLocation.Bearer ? Optional.of(secret.get()) : Optional.empty();
    }

    /** Drops a token that the catalog has turned down, and says whether another can be had. */
    boolean discard() {
        bought = null;
        return signIn instanceof ClientCredentials;
    }

    private Bought buy(ClientCredentials client) {
        String form = "grant_type=client_credentials&client_id=%s&client_secret=%s&scope=%s"
                .formatted(
                        Routes.encode(client.clientId()), Routes.encode(secret.get()), Routes.encode(client.scope()));
        Instant askedAt = clock.instant();
        Answers.Token token;
        try {
            token = endpoint.ask(
                    HttpRequest.newBuilder(client.tokenEndpoint())
                            .header("Content-Type", "application/x-www-form-urlencoded")
                            .POST(HttpRequest.BodyPublishers.ofString(form)),
                    Answers.Token.class,
                    MAX_ANSWER_MEGABYTES);
        } catch (Endpoint.Refused refused) {
            throw Refusals.ofTokenEndpoint(endpoint, refused);
        }
        String value = token.value();
        if (value == null || !CatalogLocation.TOKEN.matcher(value).matches()) {
            throw endpoint.unusable("it has no access_token that fits into a header");
        }
        Integer seconds = token.seconds();
        return new Bought(
                value,
                seconds == null
                        ? Instant.MAX
                        : askedAt.plus(Duration.ofSeconds(seconds)
                                .multipliedBy(USED_PERCENT_OF_LIFE)
                                .dividedBy(100)));
    }
}
