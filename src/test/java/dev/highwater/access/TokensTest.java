package dev.highwater.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class TokensTest extends ServiceTest {

    @Test
    @ExtendWith(OutputCaptureExtension.class)
    void isShownOnceAndKeptNowhere(CapturedOutput log) {
        Api.Answer answer = api.post(
                "/tokens",
                "{name: 'Zoë <b>', scopes: ['data', 'status', 'data'], sources: ['crm'], expiresAt: '2025-01-01'}");
        ObjectNode created = (ObjectNode) answer.expect(201);
        String secret = created.remove("token").stringValue().substring("hw_".length());

        assertThat(answer.header("Cache-Control")).contains("no-store");
        assertThat(api.get("/tokens").at("/items/0")).isEqualTo(created);
        assertThat(created.without("id")).isEqualTo(Api.json("""
                {name: 'Zoë <b>', scopes: ['data', 'status'], sources: ['crm'], expiresAt: '2025-01-01T00:00:00Z',
                 expired: false, createdAt: '%s', createdBy: 'admin'}""".formatted(NOW)));
        assertThat(String.join("\n", query("select cast(t as text) from highwater.token t")) + log.getAll())
                .contains("Zoë")
                .doesNotContain(secret, HexFormat.of().formatHex(secret.getBytes(UTF_8)));
    }

    @Test
    void worksUntilItExpires() {
        Api caller = api.withToken("name: 'brief', scopes: ['status'], expiresAt: '2024-03-10T10:00:00+01:00'");

        clock.set("2024-03-10T08:59:59.999Z");
        caller.get(source + "/status");

        clock.set("2024-03-10T09:00:00Z");
        caller.call("GET", source + "/status", null).problem(401, "UNAUTHORIZED");
        assertThat(api.get("/tokens").at("/items/0/expired").booleanValue()).isTrue();
    }

    @Test
    void worksUntilItIsRevoked() {
        Api successor = api.withToken("name: 'rotated', scopes: ['status']");
        Api caller = api.withToken("name: 'rotated', scopes: ['status']");
        String route = "/tokens/" + api.get("/tokens").at("/items/0/id").stringValue();
        caller.get(source + "/status");

        api.delete(route).expect(204);

        caller.call("GET", source + "/status", null).problem(401, "UNAUTHORIZED");
        successor.get(source + "/status");
        api.delete(route).problem(404, "NOT_FOUND");
        api.delete("/tokens/nonsense").problem(404, "NOT_FOUND");
    }

    @Test
    void aLostConnectionIsNotCalledAWrongToken() throws SQLException {
        Api caller = api.withToken("name: 'unlucky', scopes: ['status']");

        try (OpenTransaction held = hold("lock table highwater.token")) {
            CompletableFuture<Api.Answer> answer =
                    CompletableFuture.supplyAsync(() -> caller.call("GET", "/usage", null));
            Waiting.until(() -> query("""
                    select pg_terminate_backend(pid) from pg_stat_activity
                    where datname = current_database() and wait_event_type = 'Lock' and query like '%highwater.token%'"""), ended -> !ended.isEmpty());

            answer.join().problem(503, "DATABASE_UNAVAILABLE");
        }
    }

    @Test
    void aScraperPassesWhileTheDatabaseIsSilentUntilItIsRevoked() throws SQLException {
        Api scraper = api.withToken("name: 'scraper', scopes: ['status']");
        assertThat(scrape(scraper)).isEqualTo(200);

        try (OpenTransaction held = hold("lock table highwater.token")) {
            assertThat(scrape(scraper)).isEqualTo(200);
        }

        api.delete("/tokens/" + api.get("/tokens").at("/items/0/id").stringValue())
                .expect(204);
        assertThat(scrape(scraper)).isEqualTo(401);
    }

    @Test
    void aScraperExpiresWhileTheDatabaseIsSilent() throws SQLException {
        Api scraper = api.withToken("name: 'scraper', scopes: ['status'], expiresAt: '2024-03-10T09:00Z'");
        assertThat(scrape(scraper)).isEqualTo(200);

        try (OpenTransaction held = hold("lock table highwater.token")) {
            clock.set("2024-03-10T09:00:00Z");
            assertThat(scrape(scraper)).isEqualTo(401);
        }
    }

    @Test
    void oneThatWasNeverMadeIsRefused() {
        new Api(api.port(), "hw_" + "0".repeat(64))
                .call("GET", "/sources", null)
                .problem(401, "UNAUTHORIZED");
    }

    @Test
    void areListedNewestFirstWithTheirMaker() {
        Api maker = api.withToken("name: 'maker', scopes: ['admin']");
        maker.withToken("name: 'first', scopes: ['status']");
        maker.withToken("name: 'second', scopes: ['status']");

        assertThat(api.all("/tokens", 2))
                .map(token -> token.path("name").stringValue() + " by "
                        + token.path("createdBy").stringValue())
                .startsWith("second by maker", "first by maker", "maker by admin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {}                                                              | name scopes
            {name: ' ', scopes: [], sources: []}                            | name scopes sources
            {name: 'a\\nb', scopes: ['status', 'root'], sources: ['a', '*']} | name scopes[1] sources[1]
            {name: 'a', scopes: ['status'], sources: [null], source: 'crm'} | sources[0] source
            {name: 'a', scopes: 'status', sources: 'crm', expiresAt: 'May'} | scopes sources expiresAt
            {name: 'a', scopes: ['data'], expiresAt: '2024-03-10T08:15Z'}   | expiresAt
            """)
    void everyWrongFieldIsNamedAndNothingIsStored(String body, String fields) {
        JsonNode before = api.get("/tokens");

        assertThat(api.post("/tokens", body).problem(400, "INVALID_REQUEST"))
                .containsExactlyInAnyOrder(fields.split(" "));
        assertThat(api.get("/tokens")).isEqualTo(before);
    }

    private static int scrape(Api caller) {
        return caller.callAtRoot("GET", "/actuator/prometheus", null).status();
    }
}
