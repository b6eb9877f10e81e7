package dev.highwater.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.cli.shell.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/**
 * Calls routes below {@code /api/v1}. Each call gives the answer, or fails with {@link Refused} or another
 * {@link CommandFailure}. It uses {@link HttpURLConnection}, which sets up TLS only for an address that needs it.
 */
public record Client(Endpoint endpoint) {

    private static final Duration MAX_CONNECT_WAIT = Duration.ofSeconds(10);
    private static final Duration MAX_ANSWER_WAIT = Duration.ofMinutes(5);
    private static final int MAX_ANSWER_BYTES = 64 << 20;

    public static Client of(Shell shell) {
        return new Client(Endpoint.of(shell));
    }

    /** The route of a source. The service judges its name, unless no route can hold that. */
    public static String source(String name) {
        if (name.isBlank() || name.matches("(?s)\\.\\.?|.*[/\\\\;%].*")) {
            throw new Refused(
                    "INVALID_REQUEST", "\"%s\" is not the name of a source".formatted(name), false, List.of());
        }
        return "/sources/" + encoded(name);
    }

    public JsonNode get(String route) {
        return call("GET", route, null, null);
    }

    /** The items of all pages of a list. */
    public List<JsonNode> list(String route) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = get(route + "?cursor=" + encoded(cursor));
            page.path("items").forEach(items::add);
            cursor = page.path("next").asString("");
        } while (!cursor.isEmpty());
        return items;
    }

    public JsonNode post(String route, Object body) {
        return call("POST", route, body, null);
    }

    /** Can be repeated with the same key, if the answer is lost. */
    public JsonNode post(String route, Object body, String idempotencyKey) {
        return call("POST", route, body, idempotencyKey);
    }

    private JsonNode call(String method, String route, @Nullable Object body, @Nullable String idempotencyKey) {
        try {
            HttpURLConnection call = (HttpURLConnection)
                    URI.create(endpoint.url() + "/api/v1" + route).toURL().openConnection();
            call.setRequestMethod(method);
            call.setInstanceFollowRedirects(false);
            call.setConnectTimeout((int) MAX_CONNECT_WAIT.toMillis());
            call.setReadTimeout((int) MAX_ANSWER_WAIT.toMillis());
            call.setRequestProperty("Authorization", "Bearer " + endpoint.token());
            call.setRequestProperty("Accept", "application/json");
            if (idempotencyKey != null) {
                call.setRequestProperty("Idempotency-Key", idempotencyKey);
            }
            if (body != null) {
                call.setRequestProperty("Content-Type", "application/json");
                call.setDoOutput(true);
                try (OutputStream out = call.getOutputStream()) {
                    out.write(Json.MAPPER.writeValueAsBytes(body));
                }
            }
            return answer(call);
        } catch (IOException e) {
            throw new CommandFailure(
                    ExitStatus.UNAVAILABLE,
                    "No answer from %s (%s). Is the service running, and is HIGHWATER_URL its address?"
                            .formatted(endpoint.url(), e));
        }
    }

    private JsonNode answer(HttpURLConnection call) throws IOException {
        int status = call.getResponseCode();
        JsonNode body;
        try (InputStream in = status < 400 ? call.getInputStream() : call.getErrorStream()) {
            body = in == null ? MissingNode.getInstance() : parsed(in.readNBytes(MAX_ANSWER_BYTES));
        }
        if (status / 100 == 2 && body.isObject()) {
            return body;
        }
        if (body.path("code").isString() && body.path("detail").isString()) {
            Refused.Problem problem = Json.as(body, Refused.Problem.class);
            throw new Refused(
                    problem.code(),
                    problem.detail(),
                    problem.retryable(),
                    requireNonNullElse(problem.errors(), List.of()));
        }
        throw new CommandFailure(
                status / 100 == 5 || status == 429 ? ExitStatus.UNAVAILABLE : ExitStatus.FAILED,
                "%s answered with status %d, and not as Highwater does. Check HIGHWATER_URL, and any proxy in between"
                        .formatted(endpoint.url(), status));
    }

    private static JsonNode parsed(byte[] body) {
        try {
            return Json.MAPPER.readTree(body);
        } catch (JacksonException notJson) {
            return MissingNode.getInstance();
        }
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
