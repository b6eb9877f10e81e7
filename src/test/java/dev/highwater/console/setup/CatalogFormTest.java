package dev.highwater.console.setup;

import static dev.highwater.testing.MockCatalog.SECRET;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.MockCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CatalogFormTest extends FormsTest {

    private static final String URI = "icebergCatalog.uri";
    private static final String AUTH = "icebergCatalog.auth.";

    private final MockCatalog catalog = new MockCatalog();

    @AfterEach
    void closeCatalog() {
        catalog.close();
    }

    @Test
    void aCatalogIsTestedAndSavedWithoutItsSecretComingBack() {
        catalog.requireNewToken(401);
        catalog.put("shop.customers", lake + "/c", lake + "/c/m");
        Tab tab = open(source + "/edit")
                .type(URI, catalog.uri().toString(), AUTH + "type", "bearer", AUTH + "token", "wrong")
                .press("test");
        assertThat(tab.text()).contains("Not connected", "wants other credentials");

        tab.type(AUTH + "type", "clientCredentials", AUTH + "clientId", "highwater", AUTH + "clientSecret", SECRET)
                .press("test");
        assertThat(tab.text()).contains("Connected", "The catalog has shop");
        assertThat(tab.html() + tab.next().next().html() + query("select sealed from highwater.console_draft"))
                .contains("OAuth client secret")
                .doesNotContain("Top+Secret");
        tab.next();

        assertThat(api.get(source).path("icebergCatalog"))
                .isEqualTo(Api.json("{%s}"
                                .formatted(catalog.definition("type: 'clientCredentials', clientId: 'highwater'")))
                        .path("icebergCatalog"));
        assertThat(open(source + "/edit").press("test").text()).contains("The catalog has shop");
    }

    @Test
    void aNewSourcesTableIsFoundByNameAndCanBeTurnedToItsFolder() {
        IcebergWriter customers = catalog.create("shop.customers", lake.resolve("c"));
        customers.append(customers.row(1, "Ada"));
        Tab tab = newSource().type(URI, catalog.uri().toString()).next().next();
        assertThat(tab.text()).contains("shop.customers");
        assertThat(tab.next().preview().text()).contains("Ada");
        saveUnscheduled(tab.next());
        awaitLoad(freshRoute);
        String route = freshRoute + "/tables/customers";
        assertThat(open(route + "/rows").text()).contains("Iceberg snapshot " + customers.snapshotId());

        assertThat(open(freshRoute + "/edit").type(URI, "").next().noteAt(URI)).contains("as customers is");
        Tab editor = open(route + "/edit").type("input.table", "");
        assertThat(editor.noteAt("input.table")).contains("must be the name of a table");
        assertThat(editor.type("input.byName", "false", "input.root", "c")
                        .json()
                        .path("input"))
                .isEqualTo(Api.json("{type: 'iceberg', root: 'c'}"));
    }

    @Test
    void theStoredSecretIsNotTriedAtAnotherAddressAndAnEmptyAddressTakesTheCatalogAway() {
        api.put(source, sourceDefinition(catalog.definition("type: 'bearer', token: 'stored'")))
                .expect(200);

        Tab tab = open(source + "/edit").type(URI, catalog.uri() + "/other").press("test");
        assertThat(tab.noteAt(AUTH + "token")).contains("must be sent again");
        assertThat(tab.type(URI, catalog.uri() + "?token=TopSecret")
                        .press("test")
                        .html())
                .doesNotContain("TopSecret");
        assertThat(catalog.takeRequests()).isEmpty();

        tab.type(URI, "").next().next().next();
        assertThat(api.get(source).has("icebergCatalog")).isFalse();
    }
}
