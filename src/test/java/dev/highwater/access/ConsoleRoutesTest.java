package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;

/** Walks the console's routes with a session and a valid CSRF token. */
class ConsoleRoutesTest extends ServiceTest {

    @Autowired
    private ApplicationContext context;

    private String refreshId;

    @BeforeEach
    void load() {
        define("");
        full("a.csv", "1,a,2024-01-01");
        refreshId = start("");
        result(refreshId, "SUCCEEDED");
    }

    @Test
    void anAdminOfAnotherSourceGetsNothingOfThisOne() {
        Visitor stranger = signedIn("scopes: ['admin'], sources: ['other']");
        String link = "/console" + source + "\"";
        List<Route> routes = Route.ofConsole(context).stream()
                .filter(route -> route.pattern().matches(".*(\\{source}|\\{id}).*"))
                .toList();

        assertThat(routes)
                .isNotEmpty()
                .allSatisfy(route -> assertThat(statusOf(stranger, route)).isEqualTo(403));
        stranger.post("/console/tokens", "name", "wider", "scopes", "ADMIN").expect(403);
        assertThat(stranger.get("/").expect(200).html()).doesNotContain(link);
        assertThat(signedIn("scopes: ['status'], sources: ['%s']".formatted(schema))
                        .get("/")
                        .html())
                .contains(link);
    }

    @Test
    void statusSubmitsNoFormThatAnAdminMay() {
        Visitor onlooker = signedIn("scopes: ['status']");
        Visitor admin = signedIn("scopes: ['admin']");

        assertThat(Route.ofConsole(context))
                .filteredOn(route -> route.method().equals("POST"))
                .isNotEmpty()
                .allSatisfy(route -> {
                    assertThat(statusOf(onlooker, route)).isEqualTo(403);
                    assertThat(statusOf(admin, route)).isNotEqualTo(403);
                });
    }

    @Test
    void theScopeDataOpensThePagesWithRowsAndNoOthers() {
        Visitor onlooker = signedIn("scopes: ['status']");
        Visitor reader = signedIn("scopes: ['status', 'data']");

        assertThat(Route.ofConsole(context))
                .filteredOn(route -> route.method().equals("GET"))
                .filteredOn(route -> statusOf(onlooker, route) == 403 && statusOf(reader, route) != 403)
                .map(route -> route.pattern().replaceFirst(".*/", ""))
                .containsExactlyInAnyOrder("rows", "profile", "changes", "bad-rows", "keys-in-doubt", "key");
    }

    private Visitor signedIn(String fields) {
        return Visitor.signedIn(
                api.port(), api.withToken("name: 'visitor', " + fields).token());
    }

    private int statusOf(Visitor visitor, Route route) {
        String path = route.path(schema, "absent", refreshId);
        return (route.method().equals("GET") ? visitor.get(path) : visitor.post(path)).status();
    }
}
