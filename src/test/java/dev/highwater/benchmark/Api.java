package dev.highwater.benchmark;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The service's HTTP interface. Any answer but a success is an exception. */
final class Api {

    private static final Duration MAX_ANSWER_WAIT = Duration.ofMinutes(2);

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final String address;
    private final String token;

    Api(String address, String token) {
        this.address = address;
        this.token = token;
    }

    boolean isHealthy() throws IOException, InterruptedException {
        try {
            return http.send(request("/actuator/health").build(), HttpResponse.BodyHandlers.discarding())
                            .statusCode()
                    == 200;
        } catch (ConnectException notListeningYet) {
            return false;
        }
    }

    JsonNode get(String route) throws IOException, InterruptedException {
        return send("GET", route, "");
    }

    JsonNode send(String method, String route, String json) throws IOException, InterruptedException {
        HttpResponse<String> response = http.send(
                request("/api/v1" + route)
                        .header("Authorization", "Bearer " + token)
                        .header("Content-Type", "application/json")
                        .method(method, HttpRequest.BodyPublishers.ofString(json))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        if (response.statusCode() / 100 != 2) {
            throw new IllegalStateException(
                    "%s %s answered %d: %s".formatted(method, route, response.statusCode(), response.body()));
        }
        return JsonMapper.shared().readTree(response.body());
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(address + path)).timeout(MAX_ANSWER_WAIT);
    }
}
