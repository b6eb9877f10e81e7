package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.BrowserTest;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WindowType;

class SetupJourneysTest extends BrowserTest {

    @Test
    void aFolderBecomesALiveTable() {
        String name = schema + "_crm";
        write(
                "exports/customers/FullData/part-1.csv",
                "Customer ID,Full Name,City,Balance,Signed Up,Modified",
                "1,Ada Lovelace,London,1200.50,2021-04-12,2024-03-01T09:30:00Z",
                "2,Grace Hopper,New York,87.10,2022-11-03,2024-03-02T14:00:00Z",
                "3,Emmy Noether,,430.25,2023-06-27,2024-03-04T07:45:00Z");
        write("exports/orders/FullData/part-1.csv", "order_id;total;updated_at", "10;19,90;2024-03-01 10:00:00");
        write("exports/visits/2024-03-09.csv", "page,seconds", "/home,12");
        write("exports/readme.txt", "Nightly exports");

        signIn("/console/new-source");
        type("name", "CRM");
        click("Amazon S3");
        type("storage.auth.secret", "never-sent");
        click("Continue");
        await("Bucket is required");
        screenshot("setup-1-storage-faults");

        // Faults that are mended go and move the page, so nothing is clicked until the last input shows.
        click("Show the API request");
        click("Folder");
        type("storage.folder", lake.toString());
        type("name", name);
        await("\"name\" : \"%s\", \"storage\" : { \"type\" : \"folder\", \"path\" : \"%s\"".formatted(name, lake));
        click("Test connection");
        await("Connected. It holds exports");
        screenshot("setup-1-storage");
        click("Continue");

        click("exports");
        await("readme.txt");
        screenshot("setup-2-browse");
        click("Find tables here");

        await("3 tables found, 3 selected");
        find(By.name("select.3")).click();
        await("2 selected");
        screenshot("setup-3-tables");
        click("Continue");

        await("Grace Hopper");
        choose("columns[3].type", "integer");
        await("3 bad rows");
        screenshot("setup-4-columns-bad-rows");
        choose("columns[3].type", "decimal");
        type("columns[1].name", "name");
        await("name string");
        assertThat(browser.switchTo().activeElement().getDomAttribute("name")).isEqualTo("columns[1].name");
        await("Grace Hopper");
        find(By.cssSelector("#column-1 summary")).click();
        assertThat(find(By.name("columns[1].sourceName")).getDomProperty("value"))
                .isEqualTo("Full Name");
        choose("columns[1].storeAs", "varchar(n)");
        type("columns[1].length", "40");
        type("columns[6].name", "shouted");
        type("columns[6].expression", "upper(name)");
        await("GRACE HOPPER");
        click("Filter and checks");
        choose("checks[0].column", "city");
        choose("checks[0].op", "is not null");
        choose("checks[0].severity", "Is only counted");
        type("checks[0].name", "has_city");
        await("has_city 1 row");
        screenshot("setup-4-columns");
        click("orders");
        await("19.90");
        choose("csv.delimiter", "Pipe");
        await("The columns have been proposed again");
        screenshot("setup-4-columns-decision");
        choose("csv.delimiter", "Semicolon");
        await("total decimal");
        click("customers");
        await("Grace Hopper");
        click("Continue");

        click("Nightly");
        await("Next runs: 2024-03-11 02:05 UTC");
        browser.navigate().back();
        await("Last-updated column");
        assertThat(find(By.name("columns[1].name")).getDomProperty("value")).isEqualTo("name");
        browser.navigate().forward();
        await("Next runs: 2024-03-11 02:05 UTC");
        click("Webhooks");
        screenshot("setup-5-schedule");
        click("Continue");

        await("2 new tables");
        screenshot("setup-6-save");
        api.call("GET", "/sources/" + name, null).expect(404);
        click("Save and load");

        await("The source is saved");
        // So that the usual clean-up turns this source's schedule off.
        source = "/sources/" + name;
        await("customers Succeeded");
        await("orders Succeeded");
        assertThat(query("select name from " + name + ".customers order by customer_id"))
                .containsExactly("Ada Lovelace", "Grace Hopper", "Emmy Noether");
        open("/console/sources/" + name + "/tables/customers/profile");
        await("city string 33.3% 2 London to New York");
        click("Computed columns and checks");
        click("In figures");
        await("From 1 33.3% From 2 33.3%");
        screenshot("table-profile");
    }

    @Test
    void aFullRefreshWithACutoffIsTriedAndItsGuardLifted() throws IOException {
        full("a.csv", "1,one,2024-03-01T00:00:00Z", "2,two,2024-03-01T00:00:00Z");
        upserts("2024/03/08/05", "a.csv", "1,too early,2024-03-08T05:00:00Z");
        upserts("2024/03/09/06", "a.csv", "3,three,2024-03-09T06:00:00Z");
        Path expired = upserts("2024/03/09/07", "a.csv", "4,four,2024-03-09T07:00:00Z");
        define("filter: [{column: 'id', op: 'gt', value: 0}]");
        refresh();
        Files.delete(expired);

        signIn("/console" + table + "/edit");
        await("too early");
        find(By.name("fullRefresh")).click();
        await("Everything in t/FullData");
        type("fullRefresh.processIncrementalFrom", "030924");
        await("is in the year 0024; type all four digits");
        type("fullRefresh.processIncrementalFrom", "03092024");
        choose("fullRefresh.hour", "06:00");
        await("The incremental files before 2024-03-09 06:00 UTC");
        click("Dry run");

        await("A guard stopped the dry run");
        screenshot("edit-table-guard");
        find(By.name("allow.HISTORY_MISSING")).click();
        await("Save and refresh anyway");
        click("Dry run");

        await("Would insert 0 Would update 1 Would delete 1 2 files read, 1 ignored before the cutoff");
        screenshot("edit-table-dry-run");
        assertThat(rows()).containsExactly("1=too early", "2=two", "3=three", "4=four");
        click("Save and refresh anyway");

        await("its full refresh has succeeded");
        assertThat(rows()).containsExactly("1=one", "2=two", "3=three");
        assertThat(status().path("processIncrementalFrom").stringValue()).isEqualTo("2024-03-09T06:00:00Z");
    }

    @Test
    void aListKeepsItsChoiceWhileWhatItOffersChanges() {
        write(
                "t/FullData/a.csv",
                "id,created_at,changed_at,shipped_at,paid_at",
                "1,2024-01-01T10:00,2024-01-02T10:00,2024-01-03T10:00,2024-01-04T10:00");
        define("""
                lastUpdated: 'paid_at', columns: [{name: 'id', type: 'integer'}, {name: 'created_at', type: 'datetime'},
                  {name: 'changed_at', type: 'datetime'}, {name: 'shipped_at', type: 'datetime'}, {name: 'paid_at', type: 'datetime'}]""");
        signIn("/console" + table + "/edit");
        click("Show the API request");
        for (String column : List.of("created_at", "changed_at")) {
            choose("lastUpdated", column);
            await("\"lastUpdated\" : \"%s\"".formatted(column));
            choose("partitionBy.column", column);
            await("\"column\" : \"%s\"".formatted(column));
        }

        find(By.name("columns[1].load")).click();
        Waiting.until(() -> choices("lastUpdated"), offered -> !offered.contains("created_at"));
        assertThat(List.of(chosen("lastUpdated"), chosen("partitionBy.column"))).containsOnly("changed_at");
        find(By.name("columns[1].load")).click();
        Waiting.until(() -> choices("lastUpdated"), offered -> offered.contains("created_at"));
        assertThat(List.of(chosen("lastUpdated"), chosen("partitionBy.column"))).containsOnly("changed_at");
        find(By.name("columns[1].load")).click();
        await("Still read it");
        screenshot("edit-table");
        click("Save");
        await("The table is saved");

        assertThat(api.get(table).path("lastUpdated").stringValue()).isEqualTo("changed_at");
        assertThat(api.get(table).at("/partitionBy/column").stringValue()).isEqualTo("changed_at");
    }

    @Test
    void aTabThatIsBehindSaysSoEvenAfterItsPreviewHasCome() {
        full("a.csv", "1,one,2024-03-01T00:00:00Z");
        define("");
        signIn("/console" + table + "/edit");
        await("v string");
        String behind = browser.getWindowHandle();
        String address = browser.getCurrentUrl();
        browser.switchTo().newWindow(WindowType.TAB).get(address);
        type("columns[1].name", "label");
        Waiting.until(() -> find(By.name("columns[1].name")).getDomAttribute("value"), "label"::equals);
        browser.close();
        browser.switchTo().window(behind);

        type("columns[1].name", "word");
        await("word string");

        await("This form has been changed in another tab");
        assertThat(takeErrors()).allMatch(error -> error.contains("Error Code 412"));
    }

    @Test
    void theOrdersThatFilesWithoutAHeaderNeedAreMendedWithThePreview() {
        write("t/FullData/a.csv", "7,1,one,2024-03-01T00:00:00Z", "7,2,two,2024-03-01T00:00:00Z");
        write("t/IncrementalData/2024/03/09/05/Deletes/d.csv", "7,2");
        define("""
                csv: {header: false}, primaryKey: ['id', 'shop'], columns: [{name: 'shop', type: 'integer'},
                  {name: 'id', type: 'integer'}, {name: 'ts', type: 'datetime'}, {name: 'v', type: 'string'}]""");
        signIn("/console" + table + "/edit");
        await("2 bad rows");

        click("Order of the fields in files without a header");
        find(By.cssSelector("[aria-label='Move v up in the files']")).click();
        await("A Deletes file matches no key");
        screenshot("edit-table-orders");
        find(By.cssSelector("[aria-label='Move id down in the key']")).click();
        Waiting.until(this::text, shown -> !shown.contains("matches no key"));
        assertThat(browser.switchTo().activeElement().getDomAttribute("aria-label"))
                .isEqualTo("Move id down in the key");

        click("Edit as JSON");
        find(By.name("json")).sendKeys(Keys.chord(Keys.CONTROL, Keys.HOME), Keys.END, "\"clusterBy\": [\"w\"],");
        click("Check and use");
        await("clusterBy names w, which is not a column");
        screenshot("edit-table-json");
        click("Cancel");
        click("Save");
        await("The table is saved");
        refresh();
        assertThat(rows()).containsExactly("1=one");
    }
}
