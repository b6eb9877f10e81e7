package dev.highwater.storage.iceberg;

import static dev.highwater.testing.MockCatalog.SECRET;
import static dev.highwater.testing.MockCatalog.error;
import static dev.highwater.testing.MockCatalog.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.sun.net.httpserver.HttpExchange;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.IcebergName;
import dev.highwater.storage.AllowedHosts;
import dev.highwater.storage.CatalogLocation;
import dev.highwater.storage.IcebergCatalog;
import dev.highwater.storage.Location;
import dev.highwater.storage.RequestPolicy;
import dev.highwater.testing.Api;
import dev.highwater.testing.MockCatalog;
import dev.highwater.testing.MockCatalog.Request;
import dev.highwater.testing.TestClock;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.catalog.TableIdentifier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestCatalogTest {

    private static final IcebergName CUSTOMERS = new IcebergName(List.of("shop"), "customers");
    private static final IcebergCatalog.Table FOUND = new IcebergCatalog.Table("c", "c/metadata/1.json");
    private static final String LOCATIONS =
            "'metadata-location': '/lake/c/metadata/1.json', metadata: {location: '/lake/c'}";
    private static final int ATTEMPTS = 3;

    private final MockCatalog server = new MockCatalog();
    private final MockCatalog elsewhere = new MockCatalog();
    private final TestClock clock = new TestClock();
    private Duration timeout = Duration.ofSeconds(30);
    private String allowedHost = "127.0.0.1";

    @BeforeEach
    void addTable() {
        clock.set("2024-03-10T08:00:00Z");
        server.put("shop.customers", "file:/lake/c", "file:/lake/c/metadata/1.json");
    }

    @AfterEach
    void closeServers() {
        server.close();
        elsewhere.close();
    }

    @Test
    void theConfigurationOfTheWarehouseGivesThePrefixAndServesForAWhile() {
        IcebergCatalog catalog = connect(new CatalogLocation.Anonymous(), "");

        assertThat(catalog.load(CUSTOMERS)).isEqualTo(FOUND);
        catalog.load(CUSTOMERS);
        clock.set("2024-03-10T08:05:00Z");
        catalog.load(CUSTOMERS);

        Request config = new Request("/api/2.1/v1/config?warehouse=s3%3A%2F%2Fa%20b%26c", "", "");
        Request table = new Request("/api/2.1/v1/main/namespaces/shop/tables/customers?snapshots=refs", "", "");
        assertThat(server.takeRequests()).containsExactly(config, table, table, config, table);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            overrides: {}                                           ; /v1/namespaces/a%1Fb/
            defaults: {prefix: 'catalogs/1:x/'}                     ; /v1/catalogs/1:x/namespaces/a%1Fb/
            overrides: {prefix: 'arn%3Aaws%2Fb'}                    ; /v1/arn%3Aaws%2Fb/namespaces/a%1Fb/
            overrides: {prefix: 'main|100% ü?#'}                    ; /v1/main%7C100%25%20%C3%BC%3F%23/namespaces/a%1Fb/
            overrides: {'namespace-separator': '%2E', prefix: null} ; /v1/namespaces/a%2Eb/
            """)
    void aPrefixAndASeparatorAreTakenAsCatalogsSendThem(String config, String route) {
        server.answer("/config", json(200, Api.json("{" + config + "}")));
        server.answer("/tables/", json(200, Api.json("{" + LOCATIONS + "}")));

        anonymous().load(new IcebergName(List.of("a", "b"), "t"));

        assertThat(server.takeRequests().get(1).target()).isEqualTo("/api/2.1" + route + "tables/t?snapshots=refs");
    }

    @ParameterizedTest
    @ValueSource(strings = {"prefix: '../../admin'", "prefix: 'a/%2e%2E/b'", "'namespace-separator': '/'"})
    void aSettingThatLeadsToOtherRoutesIsRefused(String setting) {
        server.answer("/config", json(200, Api.json("{overrides: {" + setting + "}}")));

        assertThat(loadFails(anonymous(), ErrorCode.CATALOG_REFUSED)).contains("leads to other routes");
        assertThat(server.takeRequests()).hasSize(1);
    }

    @Test
    void namesOfAnyLettersAreListedPageByPageAndLoaded() {
        List<String> namespace = List.of("shop", "a/b c+ü%", "x&y=z");
        List<String> names = List.of("1 +", "2/?", "3#%41", "4ü", "5");
        names.forEach(name -> server.put(
                TableIdentifier.of("shop", namespace.get(1), namespace.get(2), name),
                "/lake/c",
                () -> "/lake/c/metadata/1.json"));
        List.of("a.t", "b.t").forEach(name -> server.put(name, "/lake/c", "/lake/m"));
        IcebergCatalog catalog = anonymous();

        assertThat(catalog.namespacesIn(List.of())).isEqualTo(whole(List.of("a", "b", "shop")));
        assertThat(catalog.namespacesIn(namespace.subList(0, 2))).isEqualTo(whole(List.of("x&y=z")));
        assertThat(catalog.tablesIn(namespace)).isEqualTo(whole(names));
        assertThat(names.stream().map(name -> catalog.load(new IcebergName(namespace, name))))
                .containsOnly(FOUND);
    }

    @Test
    void aCatalogThatIgnoresTheParentHasNothingBelowIt() {
        server.answer("parent=", json(200, Api.json("{namespaces: [['shop'], ['other', 'x']]}")));

        assertThat(anonymous().namespacesIn(List.of("shop"))).isEqualTo(whole(List.of()));
    }

    @Test
    void aListingEndsThoughThePagesDoNot() {
        AtomicInteger pages = new AtomicInteger();
        server.answer(
                "/tables",
                exchange -> json(
                                200,
                                Api.json("{identifiers: [{name: 't%1$d'}], 'next-page-token': '%1$d'}"
                                        .formatted(pages.incrementAndGet())))
                        .handle(exchange));
        IcebergCatalog.Names endless = anonymous().tablesIn(List.of("shop"));
        assertThat(endless.names()).hasSize(100);
        assertThat(endless.isWhole()).isFalse();

        server.answer("/tables", json(200, Api.json("{identifiers: [], 'next-page-token': 'again'}")));
        assertThat(fails(() -> anonymous().tablesIn(List.of("shop")), ErrorCode.CATALOG_REFUSED))
                .contains("circle");
    }

    @Test
    void aTokenServesUntilShortlyBeforeItExpires() {
        server.requireNewToken(401);
        IcebergCatalog catalog = withClient(server, SECRET);
        catalog.load(CUSTOMERS);
        assertThat(server.takeRequests().get(0).body()).contains("scope=read%20all");

        clock.set("2024-03-10T08:53:59Z");
        catalog.load(CUSTOMERS);
        assertThat(server.takeRequests()).extracting(Request::authorization).containsOnly("Bearer issued-1");

        clock.set("2024-03-10T08:54:00Z");
        catalog.load(CUSTOMERS);
        assertThat(server.takeRequests()).extracting(Request::authorization).containsExactly("", "Bearer issued-2");
    }

    @ParameterizedTest
    @CsvSource({"401, CREDENTIALS_REJECTED", "419, CREDENTIALS_EXPIRED"})
    void aTokenThatIsTurnedDownIsRenewedOnce(int status, ErrorCode code) {
        IcebergCatalog catalog = withClient(server, SECRET);
        catalog.load(CUSTOMERS);

        server.requireNewToken(status);
        assertThat(catalog.load(CUSTOMERS)).isEqualTo(FOUND);
        assertThat(server.tokensIssued()).isEqualTo(2);

        server.answer("/tables", error(status, "NotAuthorizedException"));
        loadFails(catalog, code);
        assertThat(server.tokensIssued()).isEqualTo(3);
    }

    @Test
    void aBearerTokenIsShownAsItIs() {
        server.requireNewToken(401);

        assertThat(connect(new CatalogLocation.Bearer(), SECRET).load(CUSTOMERS))
                .isEqualTo(FOUND);
        server.takeRequests();
        loadFails(connect(new CatalogLocation.Bearer(), "wrong"), ErrorCode.CREDENTIALS_REJECTED);
        assertThat(server.takeRequests()).hasSize(1);
    }

    @Test
    void theClientSecretGoesToTheTokenEndpointAlone() {
        withClient(elsewhere, SECRET).load(CUSTOMERS);

        assertThat(elsewhere.takeRequests())
                .singleElement()
                .matches(request -> request.body().contains("Secret"));
        assertThat(server.takeRequests().toString()).contains("issued-1").doesNotContain("Secret");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            400 | {error: 'invalid_scope'}         | CREDENTIALS_REJECTED | Correct icebergCatalog.auth.scope
            401 | {error: 'TopSecret'}             | CREDENTIALS_REJECTED | (401)
            404 | {}                               | CATALOG_REFUSED      | Check icebergCatalog.auth.tokenEndpoint
            503 | {error: 'invalid_request'}       | CATALOG_UNAVAILABLE  | (3 attempts)
            200 | {access_token: 'TopSecret\\na'}  | CATALOG_REFUSED      | no access_token
            200 | {expires_in: 'TopSecret'}        | CATALOG_REFUSED      | not the JSON
            """)
    void aTokenEndpointsFaultIsExplained(int status, String body, ErrorCode code, String explanation) {
        server.answer("/tokens", json(status, Api.json(body)));

        assertThat(loadFails(withClient(server, SECRET), code)).contains("token endpoint", explanation);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /config  | 404 | CATALOG_REFUSED      | 1 | refused to read its configuration (404 SomeException). Check icebergCatalog.uri
            /tables/ | 400 | CATALOG_REFUSED      | 1 | refused to load shop.customers
            /tables/ | 403 | ACCESS_DENIED        | 1 | does not let these credentials load shop.customers
            /tables/ | 404 | TABLE_NOT_IN_CATALOG | 1 | has no table shop.customers
            /tables/ | 429 | CATALOG_UNAVAILABLE  | 3 | busy or failing (429 SomeException)
            /config  | 503 | CATALOG_UNAVAILABLE  | 3 | (3 attempts)
            """)
    void aRefusalHasItsCodeAndIsRepeatedOnlyIfItMayPass(
            String route, int status, ErrorCode code, int requests, String explanation) {
        server.answer(route, error(status, "SomeException"));

        assertThat(loadFails(anonymous(), code)).contains(explanation);
        assertThat(server.takeRequests())
                .filteredOn(request -> request.target().contains(route))
                .hasSize(requests);
    }

    @Test
    void aFaultThatPassesIsNotNoticed() {
        server.answer("/config", 2, json(502, "<html>Bad gateway"));
        server.answer("/tables/", 1, HttpExchange::close);
        server.answer("/tables/", 1, exchange -> {
            exchange.sendResponseHeaders(200, 1000);
            exchange.getResponseBody().write("{\"metadata\": {".getBytes(UTF_8));
            exchange.getResponseBody().flush();
            exchange.getResponseBody().close();
        });

        assertThat(anonymous().load(CUSTOMERS)).isEqualTo(FOUND);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSilentCatalogIsNotWaitedFor(boolean beginsItsAnswer) {
        timeout = Duration.ofMillis(100);
        server.answer("/", exchange -> {
            if (beginsItsAnswer) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write('{');
                exchange.getResponseBody().flush();
            }
        });

        assertThat(loadFails(anonymous(), ErrorCode.CATALOG_UNAVAILABLE)).contains("HIGHWATER_STORAGE_TIMEOUT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<html>TopSecret</html>",
                "null",
                "[]",
                "{\"metadata\": {\"location\": \"/lake/c\"}}",
                "{\"metadata-location\": \"/lake/c/m\"}",
                "{\"metadata-location\": {\"TopSecret\": 1}}"
            })
    void anAnswerThatIsNoTableIsRefused(String body) {
        server.answer("/tables/", json(200, body));

        assertThat(loadFails(anonymous(), ErrorCode.CATALOG_REFUSED)).contains("cannot be used");
    }

    @Test
    void largeMetadataIsPassedOverAndAnEndlessAnswerIsCutOff() {
        String large = "'schemas': [{doc: '%s'}], ".formatted("x".repeat(9 << 20));
        server.answer("/tables/", json(200, Api.json("{" + large + LOCATIONS + "}")));
        assertThat(anonymous().load(CUSTOMERS)).isEqualTo(FOUND);

        server.answer("/config", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                while (true) {
                    body.write(" ".repeat(1 << 16).getBytes(UTF_8));
                }
            }
        });
        assertThat(loadFails(anonymous(), ErrorCode.LIMIT_EXCEEDED)).contains("8 MB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/tokens", "/config", "/tables/"})
    void aRedirectIsNotFollowed(String route) {
        server.answer(route, exchange -> {
            exchange.getResponseHeaders().add("Location", elsewhere.uri() + "/v1/config");
            json(307, "{}").handle(exchange);
        });

        assertThat(loadFails(withClient(server, SECRET), ErrorCode.CATALOG_REFUSED))
                .contains("Redirects are not followed");
        assertThat(elsewhere.takeRequests()).isEmpty();
    }

    @Test
    void noAnswerChoosesAnAddressACredentialOrAClass() {
        String settings = """
                {prefix: 'main', uri: '%1$s', 'oauth2-server-uri': '%1$s/v1/oauth/tokens', 's3.endpoint': '%1$s',
                 token: 'vended', 'header.Authorization': 'vended', 'io-impl': 'no.Such', 'rest.auth.type': 'no.Such'}""".formatted(elsewhere.uri());
        server.answer("/config", json(200, Api.json("{defaults: %1$s, overrides: %1$s}".formatted(settings))));
        server.answer("/tables/", json(200, Api.json("{%s, config: %s}".formatted(LOCATIONS, settings))));
        IcebergCatalog catalog = withClient(server, SECRET);

        catalog.load(CUSTOMERS);
        clock.set("2024-03-11T00:00:00Z");

        assertThat(catalog.load(CUSTOMERS)).isEqualTo(FOUND);
        assertThat(server.takeRequests().toString()).contains("issued-2").doesNotContain("vended");
        assertThat(elsewhere.takeRequests()).isEmpty();
    }

    @Test
    void aTableOrItsMetadataOutsideTheStorageIsRefusedAndNotFetched() {
        server.put("shop.customers", elsewhere.uri() + "/c?sig=TopSecret", "/lake/c/m");
        assertThat(loadFails(anonymous(), ErrorCode.PATH_NOT_ALLOWED)).contains("shop.customers at " + elsewhere.uri());

        server.put("shop.customers", "/lake/c", elsewhere.uri().toString().replace("//", "//user:TopSecret@"));
        loadFails(anonymous(), ErrorCode.PATH_NOT_ALLOWED);
        assertThat(elsewhere.takeRequests()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"'required-row-filter': {type: 'false'}", "'required-column-projections': [{'field-id': 1}]"})
    void aTableThatMayOnlyBeReadInPartIsRefused(String restriction) {
        server.answer("/tables/", json(200, Api.json("{%s, 'read-restrictions': {}}".formatted(LOCATIONS))));
        assertThat(anonymous().load(CUSTOMERS)).isEqualTo(FOUND);

        server.answer(
                "/tables/", json(200, Api.json("{%s, 'read-restrictions': {%s}}".formatted(LOCATIONS, restriction))));
        assertThat(loadFails(anonymous(), ErrorCode.ACCESS_DENIED)).contains("row filter or column masks");
    }

    @Test
    void aHostThatIsNoLongerAllowedIsNotAsked() {
        allowedHost = server.uri().getAuthority();
        assertThat(loadFails(withClient(elsewhere, SECRET), ErrorCode.HOST_NOT_ALLOWED))
                .contains("tokenEndpoint");

        allowedHost = elsewhere.uri().getAuthority();
        loadFails(anonymous(), ErrorCode.HOST_NOT_ALLOWED);
        assertThat(server.takeRequests()).isEmpty();
        assertThat(elsewhere.takeRequests()).isEmpty();
    }

    private static IcebergCatalog.Names whole(List<String> names) {
        return new IcebergCatalog.Names(names, true);
    }

    private static String loadFails(IcebergCatalog catalog, ErrorCode code) {
        return fails(() -> catalog.load(CUSTOMERS), code);
    }

    /** Gives the message, which like its causes must hold no secret. */
    private static String fails(Runnable request, ErrorCode code) {
        HighwaterException thrown = catchThrowableOfType(HighwaterException.class, request::run);
        assertThat(thrown).hasNoCause().message().doesNotContain("Secret");
        assertThat(thrown.failure().code()).as(thrown.getMessage()).isEqualTo(code);
        return thrown.failure().message();
    }

    private IcebergCatalog anonymous() {
        return connect(new CatalogLocation.Anonymous(), "");
    }

    private IcebergCatalog withClient(MockCatalog issuer, String secret) {
        URI tokens = URI.create(issuer.uri() + "/v1/oauth/tokens");
        return connect(new CatalogLocation.ClientCredentials(tokens, MockCatalog.CLIENT_ID, "read all"), secret);
    }

    private IcebergCatalog connect(CatalogLocation.SignIn signIn, String secret) {
        return new RestCatalog(
                new CatalogLocation(server.uri(), "s3://a b&c", signIn),
                () -> secret,
                new Location.Folder(Path.of("/lake")),
                new AllowedHosts(List.of(allowedHost)),
                new RequestPolicy(timeout, ATTEMPTS, Duration.ofMillis(1), 1),
                clock);
    }
}
