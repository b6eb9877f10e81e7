package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor.Page;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.JsonNode;

class SignInTest extends ServiceTest {

    private static final String SIGN_IN = "/console/sign-in";
    private static final String NO_PAGE = "/console/nothing";

    @Autowired
    private SignInLinks links;

    private Visitor visitor;

    @BeforeEach
    void arrive() {
        visitor = new Visitor(api.port());
    }

    @Test
    void leadsBackToThePageThatWasWantedInANewSession() {
        String form = visitor.get(NO_PAGE + "?a=1").redirect();
        assertThat(form).isEqualTo(SIGN_IN + "?next=%2Fconsole%2Fnothing%3Fa%3D1");
        String before = visitor.get(form).header("Set-Cookie");

        Page signedIn = visitor.post(SIGN_IN, "token", " " + Api.TOKEN + "\n", "next", NO_PAGE + "?a=1");

        assertThat(signedIn.redirect()).isEqualTo(NO_PAGE + "?a=1");
        assertThat(signedIn.header("Set-Cookie"))
                .contains("HttpOnly", "SameSite=Lax")
                .isNotEqualTo(before);
        assertThat(visitor.get(NO_PAGE).expect(404).text()).contains("no page at this address", "Sign out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"//other.example", "https://other.example/console/", "/console/{x}", "/\\other.example"})
    void leadsToNoOtherSite(String next) {
        visitor.get(SIGN_IN);
        assertThat(visitor.post(SIGN_IN, "token", Api.TOKEN, "next", next).redirect())
                .isEqualTo("/");
    }

    @Test
    void refusesAWrongTokenWithoutRepeatingIt() {
        visitor.get(SIGN_IN);
        assertThat(visitor.post(SIGN_IN, "token", "a-wrong-token").expect(422).html())
                .contains("This token is not known")
                .doesNotContain("a-wrong-token");
        assertSignedOut();
    }

    @Test
    void aFormNeedsTheCsrfTokenOfItsOwnSession() {
        visitor = Visitor.signedIn(api.port(), Api.TOKEN);
        String anothers = Visitor.signedIn(api.port(), Api.TOKEN).csrf();

        for (String csrf : new String[] {"", anothers}) {
            assertThat(visitor.postWithCsrf(csrf, "/console/sign-out")
                            .expect(403)
                            .text())
                    .contains("nothing was done");
        }
        visitor.get(NO_PAGE).expect(404);

        assertThat(visitor.post("/console/sign-out").redirect()).isEqualTo(SIGN_IN);
        assertSignedOut();
    }

    @Test
    void signingInNeedsACsrfTokenToo() {
        assertThat(visitor.post(SIGN_IN, "token", Api.TOKEN).redirect()).isEqualTo(SIGN_IN);
        assertSignedOut();
    }

    @Test
    void theCookieIsWorthNothingToTheApi() {
        Visitor.signedIn(api.port(), Api.TOKEN).get("/api/v1/sources").expect(401);
    }

    @Test
    void aSessionEndsWhenItsTokenIsRevoked() {
        JsonNode token = api.post("/tokens", "{name: 'r', scopes: ['status']}").expect(201);
        visitor = Visitor.signedIn(api.port(), token.path("token").asString());
        visitor.get(NO_PAGE).expect(404);

        api.delete("/tokens/" + token.path("id").asString());

        assertThat(visitor.get(NO_PAGE, "HX-Request", "true").expect(401).header("HX-Refresh"))
                .isEqualTo("true");
        assertSignedOut();
    }

    @Test
    void aSessionEndsWhenItsTokenExpires() {
        JsonNode token = api.post("/tokens", "{name: 'e', scopes: ['status'], expiresAt: '2024-03-11'}")
                .expect(201);
        visitor = Visitor.signedIn(api.port(), token.path("token").asString());
        visitor.get(NO_PAGE).expect(404);

        clock.set("2024-03-11T00:00:00Z");

        assertSignedOut();
    }

    @Test
    void aLinkSignsInOnceAndOnlyForAShortTime() {
        String link = links.issue(Api.TOKEN);
        String late = links.issue(Api.TOKEN);
        Visitor first = new Visitor(api.port());

        assertThat(first.get(link).redirect()).isEqualTo("/");
        first.get(NO_PAGE).expect(404);
        assertThat(visitor.get(visitor.get(link).redirect()).text()).contains("has been used or has expired");
        clock.set("2024-03-10T08:30:00Z");
        visitor.get(late);
        assertSignedOut();
    }

    @Test
    void pagesAllowNothingInlineAndNothingFromElsewhere() {
        Page page = visitor.get(SIGN_IN).expect(200);

        assertThat(page.header("Content-Security-Policy"))
                .startsWith("default-src 'none'; script-src 'self'; style-src 'self';")
                .contains("frame-ancestors 'none'")
                .doesNotContain("unsafe");
        assertThat(page.header("Cache-Control")).contains("no-store");
    }

    @ParameterizedTest
    @ValueSource(strings = {"console.css", "htmx.org/dist/htmx.min.js", "picocss__pico/css/pico.min.css"})
    void assetsAreOpenAndSentOnlyOnce(String asset) {
        String tag = visitor.get("/assets/" + asset).expect(200).header("ETag");
        visitor.get("/assets/" + asset, "If-None-Match", tag).expect(304);
    }

    private void assertSignedOut() {
        assertThat(visitor.get(NO_PAGE).redirect()).startsWith(SIGN_IN);
    }
}
