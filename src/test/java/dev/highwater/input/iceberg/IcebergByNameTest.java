package dev.highwater.input.iceberg;

import static dev.highwater.testing.MockCatalog.SECRET;
import static dev.highwater.testing.MockCatalog.error;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.MockCatalog;
import dev.highwater.testing.ServiceTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.logging.LogLevel;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@ExtendWith(OutputCaptureExtension.class)
class IcebergByNameTest extends ServiceTest {

    private static final String CUSTOMERS = "namespace: 'shop.eu', table: 'customers'";

    private final MockCatalog catalog = new MockCatalog();
    private IcebergWriter customers;

    @Autowired
    private LoggingSystem logging;

    @BeforeEach
    void addCatalog() {
        catalog.requireNewToken(401);
        String auth = "type: 'clientCredentials', clientId: 'highwater', clientSecret: '" + SECRET + "'";
        api.put(source, sourceDefinition(catalog.definition(auth))).expect(200);
        customers = catalog.create("shop.eu.customers", lake.resolve("wh/c-1"));
        customers.append(customers.row(1, "a"), customers.row(2, "b"));
    }

    @AfterEach
    void closeCatalog() {
        catalog.close();
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.WARN);
    }

    @Test
    void aTableFollowsItsCommitsWithOneTokenAndOneRequestForEachRefresh() {
        assertThat(api.post(source + "/preview", named(CUSTOMERS)).expect(200).path("rows"))
                .hasSize(2);
        load();

        customers.upsert(List.of("id"), List.of(customers.row(2, "B"), customers.row(3, "c")));
        assertThat(effect(provenRefresh(""))).containsExactly(1, 1, 0);
        assertThat(rows()).containsExactly("1=a", "2=B", "3=c");
        assertThat(status().path("icebergSnapshot").stringValue()).isEqualTo(Long.toString(customers.snapshotId()));

        catalog.takeRequests();
        assertThat(effect(refresh())).containsOnly(0);
        assertThat(catalog.takeRequests()).hasSize(1);
        assertThat(catalog.tokensIssued()).isOne();
    }

    @Test
    void theCatalogOverrulesAStaleHintAndACommitThatItDidNotTake() throws IOException {
        String stale =
                customers.pathOf(customers.metadataLocation()).getFileName().toString();
        customers.append(customers.row(3, "c"));
        catalog.put("shop.eu.customers", customers.table().location(), customers.metadataLocation());
        customers.append(customers.row(4, "never committed"));
        Files.writeString(lake.resolve("wh/c-1/metadata/version-hint.text"), stale);

        assertThat(warnings(load())).isEmpty();
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c");
    }

    @Test
    void aRenamedTableKeepsItsRowsUntilItIsGivenItsNewName() {
        load();
        catalog.drop("shop.eu.customers");
        customers.append(customers.row(3, "c"));
        catalog.put("shop.clients", customers);

        assertThat(failure("TABLE_NOT_IN_CATALOG", "").toString()).contains("shop.eu.customers");
        assertThat(rows()).containsExactly("1=a", "2=b");

        ObjectNode renamed = named("namespace: 'shop', table: 'clients'");
        api.put(table, renamed).problem(409, "FULL_REFRESH_REQUIRED");
        renamed.putObject("fullRefresh");
        String refresh = api.put(table, renamed).expect(200).path("refreshId").stringValue();
        assertThat(effect(result(refresh, "SUCCEEDED"))).containsExactly(1, 0, 0);
    }

    @Test
    void aTableThatIsMadeAnewInAnotherFolderIsReconciled() {
        load();
        IcebergWriter anew = catalog.create("shop.eu.customers", lake.resolve("wh/c-2"));
        anew.append(anew.row(2, "b"), anew.row(5, "e"));

        JsonNode result = provenRefresh("");

        assertThat(effect(result)).containsExactly(1, 0, 1);
        assertThat(warnings(result)).containsExactly("ICEBERG_HISTORY_GAP");
        assertThat(rows()).containsExactly("2=b", "5=e");
    }

    @Test
    void aTableOutsideTheStorageOrWithoutItsMetadataIsNotRead() {
        load();
        catalog.create("shop.eu.customers", lake.resolveSibling(schema + "_other"));
        failure("PATH_NOT_ALLOWED", "");

        catalog.put("shop.eu.customers", customers.table().location(), lake + "/wh/c-1/metadata/none.json");
        assertThat(failure("FOLDER_NOT_FOUND", "").path("relativePath").stringValue())
                .isEqualTo("wh/c-1/metadata/none.json");
        assertThat(rows()).containsExactly("1=a", "2=b");
    }

    @Test
    void anOutageIsRetriedAndNoSecretIsInAnErrorOrTheLog(CapturedOutput output) {
        logging.setLogLevel(LoggingSystem.ROOT_LOGGER_NAME, LogLevel.DEBUG);
        catalog.answer("/tables/", 2, error(503, "ServiceUnavailableException"));
        load();

        catalog.answer("/tables/", error(401, "NotAuthorizedException"));
        failure("CREDENTIALS_REJECTED", "");

        assertThat(api.get(source + "/refreshes").toString() + status() + output.getAll())
                .contains("DEBUG")
                .doesNotContain("Top+Secret", "Top%2BSecret", "issued-");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            root      | root: 'wh/c-1', namespace: 'shop', table: 't'
            namespace | table: 't'
            namespace | namespace: 'shop..eu', table: 't'
            table     | namespace: 'shop'
            table     | namespace: 'shop', table: '..'
            """)
    void aFaultyNameIsRefused(String field, String input) {
        assertThat(api.put(table, named(input)).problem(400, "INVALID_REQUEST")).containsExactly("input." + field);
    }

    @Test
    void aNameNeedsACatalogAndKeepsIt() {
        api.put(table, named(CUSTOMERS)).expect(201);
        assertThat(api.put(source, sourceDefinition("")).problem(400, "INVALID_REQUEST"))
                .containsExactly("icebergCatalog");

        api.put(table, named("root: 'wh/c-1'")).expect(200);
        api.put(source, sourceDefinition("")).expect(200);

        assertThat(List.of(
                        api.put(table, named(CUSTOMERS)),
                        api.post(source + "/tables", named(CUSTOMERS).put("name", "u")),
                        api.post(source + "/preview", named(CUSTOMERS))))
                .allSatisfy(answer ->
                        assertThat(answer.problem(400, "INVALID_REQUEST")).containsExactly("input.table"));
    }

    @Test
    void discoveryProposesEachTableOnceAndByNameIfItHasOne() throws IOException {
        IcebergWriter apart = catalog.create("crm.customers", lake.resolve("wh/crm"));
        apart.append(apart.row(7, "g"));
        Files.move(apart.pathOf(apart.metadataLocation()), lake.resolve("wh/_apart.metadata.json"));
        catalog.put("crm.customers", apart.table().location(), lake + "/wh/_apart.metadata.json");
        catalog.create("crm.hidden", lake.resolve("_hidden/h"));
        catalog.create("crm.dropped", lake.resolve("wh/dropped"));
        catalog.drop("crm.dropped");
        catalog.put("crm.foreign", "/elsewhere/f", "/elsewhere/f/m.json");
        catalog.put("secret.t", "/elsewhere/t", "/elsewhere/t/m.json");
        catalog.answer("/secret/tables", error(403, "ForbiddenException"));

        JsonNode found = discover("");

        assertThat(inputsIn(found))
                .containsExactlyInAnyOrder(
                        "shop_eu_customers=shop.eu/customers",
                        "crm_customers=crm/customers",
                        "hidden=crm/hidden",
                        "dropped=wh/dropped");
        assertThat(found.path("notes").toString())
                .contains("crm.foreign at /elsewhere/f", "namespace 'secret' were not listed", "has not been dropped");
        found.path("tables").forEach(each -> api.post(source + "/tables", each).expect(201));
        assertThat(api.awaitEnd(start("")).path("status").stringValue()).isEqualTo("SUCCEEDED");
        assertThat(query("select v from " + schema + ".crm_customers")).containsExactly("g");
    }

    @ParameterizedTest
    @CsvSource({"wh", "wh/c-1", "wh/c-1/data"})
    void discoveryKeepsToItsPath(String path) {
        catalog.create("shop.orders", lake.resolve("whole/orders"));
        catalog.put("shop.foreign", "/elsewhere/f", "/elsewhere/f/m.json");

        JsonNode found = discover(path);

        assertThat(inputsIn(found)).containsExactly("customers=shop.eu/customers");
        assertThat(found.toString()).doesNotContain("foreign");
    }

    @Test
    void aCatalogThatFailsHidesNoFolder() {
        write("prices/a.csv", "id,v", "1,a");
        catalog.answer("/namespaces", error(401, "NotAuthorizedException"));

        JsonNode found = discover("");

        assertThat(Api.texts(found.path("tables"), "name")).containsExactlyInAnyOrder("c_1", "prices");
        assertThat(found.path("notes").toString()).contains("could not all be listed", "wants other credentials");
    }

    @Test
    void discoveryEndsInACatalogThatDoesNot() {
        for (int i = 0; i < 201; i++) {
            catalog.put("t%03d.x".formatted(i), "/elsewhere", "/elsewhere/m");
        }

        JsonNode found = discover("wh");

        assertThat(found.path("notes").toString()).contains("Only part of the catalog was listed");
        assertThat(catalog.takeRequests())
                .filteredOn(request -> request.target().contains("/tables?"))
                .hasSize(200);
    }

    private JsonNode load() {
        api.put(table, named(CUSTOMERS)).expect(201);
        return refresh();
    }

    private JsonNode discover(String path) {
        return api.post(source + "/discover", "{path: '" + path + "'}").expect(200);
    }

    /** As {@code name=root}, or as {@code name=namespace/table}. */
    private static List<String> inputsIn(JsonNode discovery) {
        return discovery
                .path("tables")
                .valueStream()
                .map(each -> each.path("name").stringValue() + "="
                        + each.at("/input/root")
                                .asString(each.at("/input/namespace").asString("") + "/"
                                        + each.at("/input/table").asString("")))
                .toList();
    }

    private static ObjectNode named(String input) {
        return definition("input: {type: 'iceberg', %s}, lastUpdated: null,".formatted(input)
                + " columns: [{name: 'id', type: 'integer'}, {name: 'v', type: 'string'}]");
    }
}
