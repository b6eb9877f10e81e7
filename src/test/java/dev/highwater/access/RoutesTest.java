package dev.highwater.access;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.web.context.WebApplicationContext;
import org.springframework.web.method.HandlerMethod;
import tools.jackson.databind.JsonNode;

/** Walks the routes that the application maps. A new one fails here until it is entered below. */
class RoutesTest extends ServiceTest {

    private static final String SIGN_IN = "/console/sign-in";

    private static final Pattern OPEN = Pattern.compile(String.join(
            "|",
            "GET /actuator/health(/.*)?",
            "GET /v3/api-docs(\\.yaml|/swagger-config)?",
            "GET /swagger-ui.*",
            "GET /assets/.*",
            "(GET|POST) " + SIGN_IN));

    /** Written from the manual, not derived from the handlers. */
    private static final Map<String, String> SCOPES = """
            status  GET S/status, GET /usage
            status  GET S/refreshes, GET /refreshes/{id}, GET /refreshes/{id}/files
            status  GET T/files, GET T/hours, GET T/partitions, GET T/skipped-files
            refresh POST S/refreshes, POST /refreshes/{id}/cancel
            data    GET T/rows, GET T/profile, GET T/changes, GET T/bad-rows, GET T/explain, GET T/keys-in-doubt
            admin   GET /sources, GET S, GET S/tables, GET T, GET S/edits
            admin   POST /sources, PUT S, DELETE S, POST S/tables, PUT T, DELETE T
            admin   POST T/pause, POST T/resume, POST T/skipped-files, DELETE T/skipped-files, DELETE T/warnings/{code}
            admin   POST T/erasures, DELETE T/erasures
            admin   GET S/browse, POST S/discover, POST S/preview, POST S/apply
            admin   GET S/deliveries, POST S/deliveries/{id}/retry
            admin   GET /tokens, POST /tokens, DELETE /tokens/{id}
            """.lines()
            .map(line -> line.split(" +", 2))
            .flatMap(line -> Arrays.stream(line[1].split(", ")).map(route -> Map.entry(route, line[0])))
            .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));

    /** These answer any caller, with its own sources only. */
    private static final Set<String> FILTERED = Set.of("GET /sources", "GET /usage");

    @Autowired
    private WebApplicationContext context;

    private String refreshId;

    @BeforeEach
    void load() {
        define("");
        full("a.csv", "1,a,2024-01-01");
        refreshId = start("");
        result(refreshId, "SUCCEEDED");
    }

    @Test
    void noRouteIsOpenByMistake() {
        Api nobody = new Api(api.port(), "");
        List<Route> routes = Route.all(context);

        assertThat(context.getServletContext().getServletRegistrations()).containsOnlyKeys("dispatcherServlet");
        assertThat(routes)
                .map(Route::toString)
                .contains("GET T/rows", "GET /actuator/health", "GET /v3/api-docs", "GET /**");
        assertSoftly(softly -> routes.forEach(route -> {
            Api.Answer answer = call(nobody, route, "{}");
            boolean refused = answer.status() == 401
                    || answer.status() == 403
                    || String.valueOf(answer.header("Location")).contains(SIGN_IN);
            if (!OPEN.matcher(route.toString()).matches()) {
                softly.assertThat(refused)
                        .as("%s answered %d", route, answer.status())
                        .isTrue();
            } else if (route.method().equals("GET")) {
                softly.assertThat(refused).as("%s is meant to be open", route).isFalse();
            }
        }));
    }

    /** A form without its CSRF token is refused whatever its handler says, so the walk alone would not show this. */
    @Test
    void everyHandlerNamesItsScopeUnlessItSignsInOrFindsNoPage() {
        assertThat(Route.all(context))
                .filteredOn(route -> route.handler() instanceof HandlerMethod handler
                        && handler.getBeanType().getName().startsWith("dev.highwater.")
                        && (handler.hasMethodAnnotation(Open.class) || Gate.needsOf(handler) == null))
                .map(Route::pattern)
                .isSubsetOf(SIGN_IN, SIGN_IN + "/link", "/console/**");
    }

    @Test
    void theApiHasTheRoutesOfTheTable() {
        assertThat(Route.ofApi(context)).map(Route::toString).containsExactlyInAnyOrderElementsOf(SCOPES.keySet());
    }

    /** The body is no JSON object, so a 403 shows that the refusal came before it was read. */
    @ParameterizedTest
    @ValueSource(strings = {"status", "refresh", "data", "admin"})
    void aScopeOpensItsRoutesAndNoOthers(String scope) {
        Api caller = api.withToken("name: 'walker', scopes: ['%s']".formatted(scope));

        assertSoftly(softly -> Route.ofApi(context).forEach(route -> {
            int status = call(caller, route, "[]").status();
            if (scope.equals("admin") || scope.equals(SCOPES.get(route.toString()))) {
                softly.assertThat(status).as("%s", route).isIn(200, 400, 404, 409);
            } else {
                softly.assertThat(status).as("%s", route).isEqualTo(403);
            }
        }));
    }

    @Test
    void aTokenForAnotherSourceGetsNothing() {
        Api stranger = api.withToken("name: 'stranger', scopes: ['admin'], sources: ['%s_2']".formatted(schema));

        assertSoftly(softly -> Route.ofApi(context).forEach(route -> {
            Api.Answer answer = call(stranger, route, route.pattern().contains("{source}") ? "[]" : "{}");
            if (FILTERED.contains(route.toString())) {
                softly.assertThat(api.callAtRoot("GET", route.pattern(), null)
                                .json()
                                .path("items"))
                        .isNotEmpty();
                softly.assertThat(answer.expect(200).path("items"))
                        .as("%s", route)
                        .isEmpty();
            } else {
                softly.assertThat(answer.status()).as("%s", route).isEqualTo(403);
            }
        }));
    }

    @Test
    void aTokenForThisSourceIsKeptOnlyFromTokensAndNewSources() {
        Api owner = api.withToken("name: 'owner', scopes: ['admin'], sources: ['%s']".formatted(schema));

        assertThat(Route.ofApi(context))
                .filteredOn(route ->
                        call(owner, route, sourceDefinition("unknown: 1").toString())
                                        .status()
                                == 403)
                .map(Route::toString)
                .containsExactlyInAnyOrder("POST /sources", "GET /tokens", "POST /tokens", "DELETE /tokens/{id}");
    }

    @Test
    void metricsNeedStatusOnAllSources() {
        Api limited = api.withToken("name: 'limited', scopes: ['admin'], sources: ['%s']".formatted(schema));
        Api scraper = api.withToken("name: 'scraper', scopes: ['status']");

        limited.callAtRoot("GET", "/actuator/prometheus", null).problem(403, "FORBIDDEN");
        scraper.callAtRoot("GET", "/actuator/env", null).problem(403, "FORBIDDEN");
        assertThat(scraper.callAtRoot("GET", "/actuator/prometheus", null).status())
                .isEqualTo(200);
    }

    @Test
    void theDocumentGivesEachRouteItsScopeAndHidesTheCaller() {
        JsonNode document = api.callAtRoot("GET", "/v3/api-docs", null).expect(200);

        assertThat(Route.ofApi(context))
                .allSatisfy(route -> assertThat(document.path("paths")
                                .path(route.pattern())
                                .path(route.method().toLowerCase(Locale.ROOT))
                                .at("/security/0/token/0")
                                .asString())
                        .isEqualTo(SCOPES.get(route.toString())));
        assertThat(document.at("/components/schemas").propertyNames())
                .contains("Token")
                .doesNotContain("Caller");
        assertThat(document.at("/components/schemas/TokenRequest/properties/scopes/items/enum"))
                .map(JsonNode::asString)
                .containsExactly("status", "refresh", "data", "admin");
    }

    /** The table does not exist, so that a call which is let through changes nothing. */
    private Api.Answer call(Api caller, Route route, String body) {
        return caller.callAtRoot(
                route.method(),
                route.path(schema, "absent", refreshId),
                route.method().startsWith("P") ? body : null);
    }
}
