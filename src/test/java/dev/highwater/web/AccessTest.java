package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AccessTest extends HttpTest {

    private static final String ROUTE = PROBE + "/stamp";

    @ParameterizedTest
    @ValueSource(strings = {ROUTE, "/api/v1/nothing", "/actuator/env"})
    void needsAToken(String path) {
        Answer answer = send(anonymous(path));
        assertThat(answer.problem(401, "UNAUTHORIZED")).contains("A token is needed");
        assertThat(answer.header("WWW-Authenticate")).isEqualTo("Bearer");
        assertThat(answer.header("Set-Cookie")).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"Bearer", "Bearer a-token", "Bearer " + TOKEN + "x", "Basic " + TOKEN, TOKEN})
    void refusesAnyOtherToken(String header) {
        Answer answer = send(anonymous(ROUTE).header("Authorization", header));
        assertThat(answer.problem(401, "UNAUTHORIZED")).contains("not valid").doesNotContain(TOKEN);
    }

    @Test
    void aHandlerThatNamesNoScopeIsRefusedEvenToTheAdmin() {
        assertThat(get(PROBE + "/forgotten").problem(403, "FORBIDDEN")).contains("names no scope");
    }

    @Test
    void theSchemeMayHaveAnyCase() {
        assertThat(send(anonymous(ROUTE).header("Authorization", "bearer " + TOKEN))
                        .status())
                .isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/actuator/health",
                "/v3/api-docs",
                "/v3/api-docs.yaml",
                "/v3/api-docs/swagger-config",
                "/swagger-ui/index.html"
            })
    void isOpen(String path) {
        assertThat(send(anonymous(path)).status()).isEqualTo(200);
    }

    @Test
    void aListedOriginPassesPreflightWithoutAToken() {
        Answer answer = send(preflight(ORIGIN));
        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.header("Access-Control-Allow-Origin")).isEqualTo(ORIGIN);
        assertThat(answer.header("Access-Control-Allow-Headers"))
                .isEqualTo("authorization, content-type, if-match, if-none-match, idempotency-key");
    }

    @Test
    void aListedOriginCanReadTagsAndRefusals() {
        assertThat(send(request(ROUTE).header("Origin", ORIGIN)).header("Access-Control-Expose-Headers"))
                .isEqualTo("ETag, Location");
        Answer refused = send(anonymous(ROUTE).header("Origin", ORIGIN));
        refused.problem(401, "UNAUTHORIZED");
        assertThat(refused.header("Access-Control-Allow-Origin")).isEqualTo(ORIGIN);
    }

    @Test
    void anotherOriginIsRefused() {
        Answer answer = send(preflight("https://unlisted.example"));
        assertThat(answer.problem(403, "FORBIDDEN")).contains("HIGHWATER_ALLOWED_ORIGINS");
        assertThat(answer.header("Access-Control-Allow-Origin")).isNull();
    }

    private HttpRequest.Builder preflight(String origin) {
        return anonymous(ROUTE)
                .method("OPTIONS", HttpRequest.BodyPublishers.noBody())
                .header("Origin", origin)
                .header("Access-Control-Request-Method", "PUT")
                .header(
                        "Access-Control-Request-Headers",
                        "authorization,content-type,if-match,if-none-match,idempotency-key");
    }
}
