package dev.highwater.storage.iceberg;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.highwater.model.Causes;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.AllowedHosts;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * A server that answers in JSON: the catalog, or its token endpoint. Failures are in our own words and keep no cause,
 * because those of the client and the parser quote what was sent and received.
 *
 * @param title how messages name it
 * @param field of the source's definition, which has its address
 */
record Endpoint(String title, String field, AllowedHosts hosts, Duration timeout) {

    /** An answer with another status than 200. Its reason is as the server gave it, or empty. */
    static final class Refused extends Exception {

        private final int status;
        private final String reason;

        Refused(int status, String reason) {
            super("status " + status);
            this.status = status;
            this.reason = reason;
        }

        int status() {
            return status;
        }

        String reason() {
            return reason;
        }
    }

    private static final int OK = 200;
    private static final int MAX_TEXT_CHARS = 64 << 10;
    private static final int MAX_REFUSAL_BYTES = 256 << 10;

    /** Built when first needed, as it loads the trust store and keeps a thread. */
    private static final Supplier<HttpClient> HTTP = SingletonSupplier.of(() -> HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .followRedirects(HttpClient.Redirect.NEVER)
            .build());

    private static final JsonMapper JSON = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_TEXT_CHARS)
                            .build())
                    .build())
            .changeDefaultNullHandling(usual -> JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    /** Sends the request once. */
    <T> T ask(HttpRequest.Builder unsent, Class<T> type, int maxMegabytes) throws Refused {
        HttpRequest request = unsent.timeout(timeout)
                .header("Accept", "application/json")
                .header("User-Agent", "Highwater")
                .build();
        requireAllowed(request.uri());
        try {
            var answer = HTTP.get().send(request, HttpResponse.BodyHandlers.ofPublisher());
            boolean isOk = answer.statusCode() == OK;
            try (InputStream body =
                    AnswerStream.of(answer.body(), isOk ? (long) maxMegabytes << 20 : MAX_REFUSAL_BYTES, timeout)) {
                if (!isOk) {
                    throw new Refused(answer.statusCode(), reasonIn(body));
                }
                return Optional.ofNullable(JSON.readValue(body, type)).orElseThrow(() -> unusable("it is empty"));
            }
        } catch (IOException | JacksonException | IllegalArgumentException e) {
            // The client throws the last at some malformed answers.
            throw Causes.include(e, AnswerStream.TooLarge.class)
                    ? new HighwaterException(
                            ErrorCode.LIMIT_EXCEEDED, "%s's answer has more than %d MB".formatted(title, maxMegabytes))
                    : unanswered(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw passing("was not waited for");
        }
    }

    HighwaterException passing(String finding) {
        return new HighwaterException(
                ErrorCode.CATALOG_UNAVAILABLE, "%s %s. Trying again later can help".formatted(title, finding));
    }

    HighwaterException lasting(ErrorCode code, String finding, String advice) {
        return new HighwaterException(code, "%s %s. %s".formatted(title, finding, advice));
    }

    HighwaterException unusable(String why) {
        return lasting(ErrorCode.CATALOG_REFUSED, "gave an answer that cannot be used: " + why, "Check " + field);
    }

    private void requireAllowed(URI url) {
        if (!hosts.names(url)) {
            throw lasting(
                    ErrorCode.HOST_NOT_ALLOWED,
                    "at %s is not in HIGHWATER_ALLOWED_HOSTS".formatted(url.getAuthority()),
                    "Add its host there, or change " + field);
        }
    }

    private static String reasonIn(InputStream body) {
        try {
            return Optional.ofNullable(JSON.readValue(body, Answers.Refusal.class))
                    .map(Answers.Refusal::error)
                    .map(error -> error.isObject() ? error.path("type") : error)
                    .flatMap(JsonNode::stringValueOpt)
                    .orElse("");
        } catch (JacksonException pageOfAGateway) {
            return "";
        }
    }

    private HighwaterException unanswered(Exception e) {
        if (Causes.include(e, CertificateException.class)) {
            return lasting(
                    ErrorCode.CATALOG_REFUSED,
                    "has a TLS certificate that is not trusted",
                    "Check %s, or add its issuer to Java's trust store".formatted(field));
        } else if (Causes.include(e, UnresolvedAddressException.class)) {
            return passing("has a host name that is not known; check " + field);
        } else if (Causes.include(e, HttpTimeoutException.class)) {
            return passing("did not answer within HIGHWATER_STORAGE_TIMEOUT");
        } else if (Causes.include(e, ConnectException.class)) {
            return passing("takes no connection");
        }
        return e instanceof JacksonException && !Causes.include(e, IOException.class)
                ? unusable("it is not the JSON that was expected")
                : passing("broke off its answer");
    }
}
