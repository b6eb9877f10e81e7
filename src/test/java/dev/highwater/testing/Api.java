package dev.highwater.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Calls a running service over HTTP. Bodies are JSON, or text in which quotes may be single and names bare. */
public record Api(int port, String token) {

    public static final String TOKEN = "a-token-for-these-tests-only";

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .build();

    public record Answer(int status, java.net.http.HttpHeaders headers, String body) {

        public JsonNode json() {
            return JSON.readTree(body);
        }

        public String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        public JsonNode expect(int expectedStatus) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            return json();
        }

        /** Checks that this is a problem with this code, and gives the fields that it names. */
        public List<String> problem(int expectedStatus, String code) {
            assertThat(expect(expectedStatus).path("code").asString()).as(body).isEqualTo(code);
            return texts(json().path("errors"), "field");
        }
    }

    /** As the admin. */
    public Api(int port) {
        this(port, TOKEN);
    }

    /** Creates a token with these fields, and calls with it. */
    public Api withToken(String fields) {
        return new Api(
                port,
                post("/tokens", "{" + fields + "}").expect(201).path("token").stringValue());
    }

    public static JsonNode json(String relaxed) {
        return JSON.readTree(relaxed);
    }

    /** One field of each element of an array. */
    public static List<String> texts(JsonNode array, String field) {
        return array.valueStream()
                .map(element -> element.path(field).asString())
                .toList();
    }

    public JsonNode get(String path) {
        return call("GET", path, null).expect(200);
    }

    public Answer post(String path, Object body) {
        return call("POST", path, body);
    }

    public Answer put(String path, Object body) {
        return call("PUT", path, body);
    }

    public Answer delete(String path) {
        return call("DELETE", path, null);
    }

    /** The items of a list, fetched in pages of this size. */
    public List<JsonNode> all(String path, int limit) {
        List<JsonNode> items = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode page = get(path + (path.contains("?") ? "&" : "?") + "limit=" + limit + "&cursor=" + cursor);
            page.path("items").forEach(items::add);
            cursor = page.path("next").isNull() ? null : page.path("next").stringValue();
        } while (cursor != null);
        return items;
    }

    /** The headers are names and values in turn. */
    public Answer call(String method, String path, Object body, String... headers) {
        return callAtRoot(method, "/api/v1" + path, body, headers);
    }

    /** For paths outside the API. An empty token is not sent. */
    public Answer callAtRoot(String method, String path, Object body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofString(
                                        json(body.toString()).toString()));
        if (!token.isEmpty()) {
            request.header("Authorization", "Bearer " + token);
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.headers(), response.body());
    }

    public JsonNode awaitEnd(String refreshId) {
        return Waiting.until(
                () -> get("/refreshes/" + refreshId),
                refresh -> !refresh.path("finishedAt").isNull());
    }
}
