package dev.highwater.notify;

import dev.highwater.catalog.Webhooks;
import dev.highwater.definition.SigningKey;
import dev.highwater.storage.AllowedHosts;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Clock;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Component;
import org.springframework.util.function.SingletonSupplier;

/** Makes one signed request. Of the answer it reads the head alone, and it repeats nothing but the status. */
@Component
class Sender {

    /** Built when first needed, as it loads the trust store and keeps a thread. */
    private final Supplier<HttpClient> http = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build());

    private final Webhooks webhooks;
    private final AllowedHosts hosts;
    private final Clock clock;
    private final Duration timeout;

    Sender(Webhooks webhooks, AllowedHosts hosts, Clock clock, WebhookSettings settings) {
        this.webhooks = webhooks;
        this.hosts = hosts;
        this.clock = clock;
        this.timeout = settings.timeout();
    }

    /** Empty if the receiver has taken the event. */
    Optional<Setback> send(Attempt attempt) throws InterruptedException {
        if (!hosts.names(attempt.url())) {
            return Optional.of(Setback.of("The host is no longer in HIGHWATER_ALLOWED_HOSTS"));
        }
        Optional<SigningKey> key = webhooks.keyOf(attempt.source(), attempt.url(), attempt.sealedSecret());
        if (key.isEmpty()) {
            return Optional.of(Setback.of("The secret cannot be decrypted with this service's key. Set"
                    + " HIGHWATER_SECRET_KEY to the key that stored it, or PUT the source with the secret again"));
        }
        try {
            HttpResponse<InputStream> answer =
                    http.get().send(request(attempt, key.get()), HttpResponse.BodyHandlers.ofInputStream());
            answer.body().close();
            return judge(answer);
        } catch (IOException | IllegalArgumentException e) {
            // The client throws the latter at some malformed answers.
            return Optional.of(Setback.of(describe(e)));
        }
    }

    private HttpRequest request(Attempt attempt, SigningKey key) {
        String id = attempt.deliveryId().toString();
        long now = clock.instant().getEpochSecond();
        return HttpRequest.newBuilder(attempt.url())
                .timeout(timeout)
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
                .header(HttpHeaders.USER_AGENT, "Highwater")
                .header("webhook-id", id)
                .header("webhook-timestamp", Long.toString(now))
                .header("webhook-signature", key.sign(id, now, attempt.payload()))
                .POST(HttpRequest.BodyPublishers.ofString(attempt.payload()))
                .build();
    }

    private static Optional<Setback> judge(HttpResponse<?> answer) {
        int status = answer.statusCode();
        HttpStatus.Series series = HttpStatus.Series.resolve(status);
        if (series == HttpStatus.Series.SUCCESSFUL) {
            return Optional.empty();
        }
        String advice =
                series == HttpStatus.Series.REDIRECTION ? ". Redirects are not followed: give the final URL" : "";
        Duration askedPause = answer.headers()
                .firstValue(HttpHeaders.RETRY_AFTER)
                .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                .map(seconds -> Duration.ofSeconds(Long.parseLong(seconds)))
                .orElse(Duration.ZERO);
        return Optional.of(
                new Setback("The receiver answered " + status + advice, askedPause, status == HttpStatus.GONE.value()));
    }

    /** In words of our own, because the client's can quote what the other side has sent. */
    private String describe(Exception e) {
        if (e instanceof HttpTimeoutException) {
            return "The receiver did not answer within %d ms".formatted(timeout.toMillis());
        } else if (NestedExceptionUtils.getMostSpecificCause(e) instanceof UnresolvedAddressException) {
            return "The host's name could not be resolved";
        } else if (e instanceof ConnectException) {
            return "No connection to the receiver could be made";
        } else if (e instanceof SSLException || e.getCause() instanceof SSLException) {
            return "TLS failed. The receiver needs a valid certificate for its host that Java's trust store accepts";
        }
        return "The receiver closed the connection, or its answer was not HTTP";
    }
}
