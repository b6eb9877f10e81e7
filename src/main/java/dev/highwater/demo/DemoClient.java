package dev.highwater.demo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.highwater.access.AdminToken;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.springframework.core.io.ClassPathResource;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestClient;
import tools.jackson.databind.JsonNode;

/** The calls that the demo makes to the API. */
final class DemoClient {

    private static final Duration MAX_WAIT = Duration.ofMinutes(2);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private record Source(String name, Folder storage) {}

    private record Folder(String type, String path) {}

    private final RestClient api;

    DemoClient(String address, AdminToken token) {
        SimpleClientHttpRequestFactory requests = new SimpleClientHttpRequestFactory();
        requests.setReadTimeout(MAX_WAIT);
        api = RestClient.builder()
                .requestFactory(requests)
                .baseUrl(address + "/api/v1")
                .defaultHeader(HttpHeaders.AUTHORIZATION, token.authorizationHeader())
                .defaultHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
                .build();
    }

    void define(Path lake) throws IOException {
        create("/sources", new Source("demo", new Folder("folder", lake.toString())));
        for (String table : List.of("sales", "customers", "orders", "fleet", "products")) {
            create("/sources/demo/tables", new ClassPathResource("demo/" + table + ".json").getContentAsByteArray());
        }
    }

    private void create(String route, Object definition) {
        try {
            api.post().uri(route).body(definition).retrieve().toBodilessEntity();
        } catch (HttpClientErrorException.Conflict exists) {
            // From an earlier start, and perhaps edited since: it stays as it is.
        }
    }

    /** Asks for a refresh, waits for it, and says how the tables stand. */
    String refresh() throws InterruptedException {
        JsonNode refresh = requireNonNull(
                api.post().uri("/sources/demo/refreshes").body("{}").retrieve().body(JsonNode.class));
        long deadline = System.nanoTime() + MAX_WAIT.toNanos();
        while (refresh.path("status").asString().matches("QUEUED|REFRESHING")) {
            if (System.nanoTime() - deadline > 0) {
                return "still running";
            }
            Thread.sleep(POLL_INTERVAL.toMillis());
            refresh = get("/refreshes/" + refresh.path("id").asString());
        }
        return get("/sources/demo/status")
                .path("tables")
                .valueStream()
                .map(DemoClient::describe)
                .collect(joining(", "));
    }

    /** A table from an earlier start may have been defined or edited without one. */
    boolean keepsHistory(String table) {
        return get("/sources/demo/tables/" + table).at("/history/enabled").asBoolean(false);
    }

    private JsonNode get(String route) {
        return requireNonNull(api.get().uri(route).retrieve().body(JsonNode.class));
    }

    private static String describe(JsonNode table) {
        String name = table.path("name").asString();
        return table.hasNonNull("error")
                ? "%s failed (%s)".formatted(name, table.at("/error/message").asString())
                : String.format(
                        Locale.ROOT,
                        "%s (%,d rows)",
                        name,
                        table.path("rowCount").asLong(0));
    }
}
