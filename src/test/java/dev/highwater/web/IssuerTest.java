package dev.highwater.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.http.HttpRequest;
import org.junit.jupiter.api.Test;

/** The service was started while its issuer was down. */
class IssuerTest extends HttpTest {

    private static final String TOKENS = "/api/v1/tokens";

    @Test
    void onlyJwtsWaitForTheIssuer() {
        String jwt = ISSUER.jwt("scope: 'admin', sources: '*', sub: 'pipeline'");
        String request = "{\"name\": \"own\", \"scopes\": [\"admin\"]}";
        String own = post(TOKENS, request).json().path("token").stringValue();

        assertThat(send(bearing(own, TOKENS)).status()).isEqualTo(200);
        assertThat(send(bearing(jwt, "/actuator/health")).status()).isEqualTo(200);
        send(bearing("nonsense", TOKENS)).problem(401, "UNAUTHORIZED");
        assertThat(ISSUER.requests()).isZero();
        send(bearing(jwt, TOKENS)).problem(503, "ISSUER_UNAVAILABLE");

        ISSUER.setDown(false);

        Answer created = send(bearing(jwt, TOKENS)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(request)));
        assertThat(created.json().path("createdBy").stringValue()).isEqualTo("pipeline");
        send(bearing(ISSUER.jwt("scope: 'admin', aud: 'other'"), TOKENS)).problem(401, "UNAUTHORIZED");

        String limited = ISSUER.jwt("scope: 'status', sources: ['crm']");
        send(bearing(limited, "/api/v1/sources/crm/status")).problem(404, "NOT_FOUND");
        send(bearing(limited, "/api/v1/sources/erp/status")).problem(403, "FORBIDDEN");
        send(bearing(limited, "/api/v1/sources/crm/tables/t/rows")).problem(403, "FORBIDDEN");
    }

    private HttpRequest.Builder bearing(String token, String path) {
        return anonymous(path).header("Authorization", "Bearer " + token);
    }
}
