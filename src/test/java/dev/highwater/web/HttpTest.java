package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.MockIssuer;
import dev.highwater.testing.TestDatabase;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.util.List;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.server.LocalServerPort;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The running service with the routes of {@link Probe} added, called over real HTTP. */
@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {
            "highwater.admin-token=" + HttpTest.TOKEN,
            "highwater.allowed-origins=https://other.example, " + HttpTest.ORIGIN
        })
@Import(Probe.class)
abstract class HttpTest {

    static final String TOKEN = "a-token-for-these-tests-only";
    static final String ORIGIN = "https://app.example";
    static final String PROBE = "/api/v1/probe";

    static final MockIssuer ISSUER = new MockIssuer();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    @LocalServerPort
    private int port;

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry properties) {
        TestDatabase.create().register(properties);
        ISSUER.setDown(true);
        properties.add("highwater.oidc.issuer", ISSUER::url);
        properties.add("highwater.oidc.audience", () -> MockIssuer.AUDIENCE);
        properties.add("highwater.oidc.sources-claim", () -> "sources");
    }

    record Answer(int status, java.net.http.HttpHeaders headers, String body) {

        JsonNode json() {
            return JsonMapper.shared().readTree(body);
        }

        String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        /** Checks that this is a whole problem, and gives its detail. */
        String problem(int expectedStatus, String code) {
            assertThat(status).as(body).isEqualTo(expectedStatus);
            assertThat(header("Content-Type")).startsWith("application/problem+json");
            assertThat(json().path("status").intValue()).isEqualTo(expectedStatus);
            assertThat(json().path("code").stringValue()).isEqualTo(code);
            assertThat(json().path("title").stringValue()).isNotBlank();
            return json().path("detail").stringValue();
        }

        List<String> errors() {
            return json().path("errors")
                    .valueStream()
                    .map(error -> error.path("field").stringValue() + " "
                            + error.path("message").stringValue())
                    .toList();
        }
    }

    HttpRequest.Builder anonymous(String path) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + path));
    }

    HttpRequest.Builder request(String path) {
        return anonymous(path).header("Authorization", "Bearer " + TOKEN);
    }

    Answer get(String path) {
        return send(request(path));
    }

    Answer post(String path, String json) {
        return post(path, BodyPublishers.ofString(json));
    }

    Answer post(String path, HttpRequest.BodyPublisher json) {
        return send(request(path).header("Content-Type", "application/json").POST(json));
    }

    static Answer send(HttpRequest.Builder request) {
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Answer(response.statusCode(), response.headers(), response.body());
    }
}
