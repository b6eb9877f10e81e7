package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.BrowserTest;
import dev.highwater.testing.IcebergWriter;
import dev.highwater.testing.MockCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class IcebergJourneyTest extends BrowserTest {

    private final MockCatalog catalog = new MockCatalog();

    @AfterEach
    void closeCatalog() {
        catalog.close();
    }

    @Test
    void aCatalogsTableIsSetUpAndFollowedToItsNewName() {
        catalog.requireNewToken(401);
        IcebergWriter customers = catalog.create("shop.customers", lake.resolve("warehouse/customers"));
        customers.append(customers.row(1, "Ada"), customers.row(2, "Emmy"));
        catalog.put("shop.orders", "/elsewhere/orders", "/elsewhere/orders/metadata/1.json");

        signIn("/console" + source + "/edit");
        click("Iceberg catalog");
        type("icebergCatalog.uri", catalog.uri().toString());
        choose("icebergCatalog.auth.type", "OAuth client credentials");
        type("icebergCatalog.auth.clientId", MockCatalog.CLIENT_ID);
        type("icebergCatalog.auth.clientSecret", MockCatalog.SECRET);
        click("Test connection");
        await("The catalog has shop");
        screenshot("iceberg-1-catalog");
        click("Continue");
        await("Refresh on a schedule");
        click("Continue");
        await("OAuth client secret");
        find(By.xpath("//button[@value = 'next' and . = 'Save']")).click();

        click("Add tables");
        click("Find tables here");
        await("shop.customers");
        screenshot("iceberg-2-tables");
        click("Continue");
        await("Emmy");
        assertThat(chosen("input.byName")).isEqualTo("Its name in the catalog");
        screenshot("iceberg-3-columns");
        click("Continue");
        click("Save and load");
        await("customers Succeeded");
        click("customers");
        await(Long.toString(customers.snapshotId()));
        screenshot("iceberg-4-table");

        catalog.drop("shop.customers");
        catalog.put("shop.clients", customers);
        customers.append(customers.row(3, "Grace"));
        String failed = start("");
        result(failed, "FAILED");
        open("/console/refreshes/" + failed);
        await("If the Iceberg table was renamed");
        screenshot("iceberg-5-renamed");
        click("Edit the table");
        type("input.table", "clients");
        await("Grace");
        find(By.name("fullRefresh")).click();
        click("Save and refresh");

        await(Long.toString(customers.snapshotId()));
        assertThat(query("select v from " + schema + ".customers order by id")).containsExactly("Ada", "Emmy", "Grace");
    }
}
