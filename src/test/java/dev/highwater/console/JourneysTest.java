package dev.highwater.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

class JourneysTest extends BrowserTest {

    @Test
    void aFailedRefreshIsMendedBySkippingItsFile() {
        define("");
        full("a.csv", "1,a,");
        refresh();
        upserts("2024/03/10/06", "good.csv", "2,b,2024-03-10");
        upserts("2024/03/10/07", "50% <b>& more+.csv", "three,c,2024-03-10");
        signIn("/console" + source);

        click("Refresh now");
        await("What to do: Correct the file");
        assertThat(text()).contains("50% <b>& more+.csv, line 2, column id", "Files by worker");
        screenshot("refresh-failed");
        click("Skip the file and refresh");
        await("Succeeded");

        assertThat(rows()).containsExactly("1=a", "2=b");
        click("t");
        await("Changes by hour");
        screenshot("table-hours");
        click("Files");
        await("Skipped files");
        screenshot("table-files");
        click("Stop skipping");
        await("no longer skips");
        failure("BAD_ROW", "");
    }

    @Test
    void aRangeIsPickedOnTheChartAndRecomputed() {
        define("partitionBy: {column: 'ts', grain: 'day'}");
        full("a.csv", "1,a,2024-03-01", "2,b,2024-03-02", "3,c,2024-03-03", "4,d,2024-03-03", "5,e,2024-03-04");
        refresh();
        sql("update $t set v = 'wrong'");
        signIn("/console" + table + "/partitions");
        List<WebElement> bars = browser.findElements(By.cssSelector("#chart [role=option]"));

        new Actions(browser)
                .clickAndHold(bars.get(3))
                .moveToElement(bars.get(2))
                .release()
                .perform();
        assertThat(range()).containsExactly("2024-03-03", "2024-03-05");
        new Actions(browser)
                .sendKeys(Keys.HOME, Keys.ARROW_RIGHT)
                .keyDown(Keys.SHIFT)
                .sendKeys(Keys.ARROW_RIGHT)
                .keyUp(Keys.SHIFT)
                .perform();
        assertThat(range()).containsExactly("2024-03-02", "2024-03-04");
        assertThat(bars)
                .map(bar -> bar.getDomAttribute("aria-selected"))
                .containsExactly("false", "true", "true", "false");
        choose("scope.where[0].column", "id");
        choose("scope.where[0].op", "is not");
        type("scope.where[0].value", "4");
        find(By.cssSelector("#recompute .api summary")).click();
        await("\"value\" : \"4\"");
        screenshot("table-partitions");
        click("Dry run");
        await("Succeeded");
        assertThat(rows()).allMatch(row -> row.endsWith("wrong"));
        click("Recompute this scope…");
        click("Recompute");
        await("Succeeded");

        assertThat(rows()).containsExactly("1=wrong", "2=b", "3=c", "4=wrong", "5=wrong");
        screenshot("refresh-recompute");
    }

    @Test
    void verifyFindsAnAlteredRowAndAKeyIsExplained() {
        define("onBadRow: 'quarantine', maxBadPercent: 50");
        full("a.csv", "1,a,", "2,b,", "x,bad,");
        deletes("2024/03/10/07", "gone.csv", "2,2024-03-10T07:30:00Z");
        refresh();
        sql("update $t set v = '<b>altered</b>'");
        signIn("/console" + table + "/rows");
        assertThat(text()).contains("1 <b>altered</b> null");
        screenshot("table-rows");
        click("Bad rows");
        await("x,bad,");
        screenshot("table-bad-rows");

        click("Look up a key");
        type("key", "two" + Keys.ENTER);
        await("The key for column id");
        type("key", "2" + Keys.ENTER);
        await("The latest change to this key is a delete");
        assertThat(text()).contains("Deletes/gone.csv", "2024-03-10 07:30:00 UTC");
        screenshot("table-key");

        click("Verify");
        await("t differs from its files");
        assertThat(text()).contains("0 missing, 0 extra, 1 different", "For example: 1");
        screenshot("refresh-verify");
        open("/console" + table + "/refreshes");
        await("Succeeded Rows differ");
    }

    @Test
    void aRowIsFollowedThroughItsHistory() {
        define("columns: [%s, {name: 'city', type: 'string'}]".formatted(COLUMNS));
        String header = "id,v,city,ts";
        write(
                "t/FullData/a.csv",
                header,
                "1,Anchor Bakery,Lisbon,",
                "2,Breakwater Labs,Bergen,2024-01-05",
                "3,Dune Cycles,,2024-01-05");
        write("t/IncrementalData/2024/02/12/09/Upserts/u.csv", header, "2,Breakwater Labs,Tromsø,2024-02-12T09:41:07Z");
        deletes("2024/03/01/16", "d.csv", "2,2024-03-01T16:05:00Z");
        write("t/IncrementalData/2024/03/04/08/Upserts/u.csv", header, "2,Breakwater Labs,,2024-03-04T08:30:00Z");
        refresh();
        signIn("/console" + table + "/edit");
        find(By.name("history.enabled")).click();
        await("Changing whether a history is kept");
        find(By.name("changeFeed.enabled")).click();
        click("7 days");
        type("loadedAt", "loaded_at");
        find(By.name("fullRefresh")).click();
        await("The loaded-at column, the change feed and the history.");
        screenshot("edit-history");
        click("Save and refresh");
        await(schema + ".t_changes for 7 days");

        write(
                "t/IncrementalData/2024/03/10/07/Upserts/u.csv",
                header,
                "2,Breakwater Marine,Bodø,2024-03-10T07:12:00Z",
                "4,Estuary Foods,Cork,2024-03-10T07:20:00Z");
        deletes("2024/03/10/07", "d.csv", "3,2024-03-10T07:30:00Z");
        click("Refresh now");
        await("See the changed rows");
        screenshot("refresh-commit");
        click("See the changed rows");
        await("What one refresh changed");
        assertThat(text()).contains("Update 2 Breakwater Marine", "Delete 3 Dune Cycles", "Insert 4 Estuary Foods");
        screenshot("table-changes");

        click("Rows");
        // The keys that fill such an input depend on the browser's language.
        browser.executeScript("arguments[0].value = '2024-02-20T12:00'", find(By.name("asOf")));
        click("Show");
        await("Rows as of 2024-02-20 12:00:00 UTC");
        assertThat(text()).contains("Tromsø", "Dune Cycles").doesNotContain("Estuary Foods");
        screenshot("table-rows-as-of");

        click("Look up a key");
        type("key", "2" + Keys.ENTER);
        await("4 versions");
        assertThat(text())
                .containsSubsequence(
                        "Present version", "Inserted again", "Deleted", "Bergen → Tromsø", "First version");
        screenshot("table-key-history");
        click("Delete");
        await("This also drops");
        screenshot("table-delete-history");
    }

    @Test
    void aTokenIsMadeUsedWithinItsScopesAndRevoked() {
        define("");
        open("/console/tokens");
        screenshot("sign-in");
        signIn("/console/tokens");
        type("name", "watcher of " + schema);
        click(schema);
        click("Create the token");
        String token = find(By.id("secret")).getText();
        screenshot("tokens");
        browser.navigate().refresh();
        assertThat(text()).contains("watcher of " + schema).doesNotContain(token);
        click("Sign out");
        await("Sign in");

        signIn("/", token);
        screenshot("sources");
        click(schema);
        await("Recent refreshes");
        assertThat(text()).doesNotContain("Refresh now", "Tokens", "Edit");
        open("/console" + table + "/rows");
        await("Not allowed");
        screenshot("error");
        click("Sign out");
        await("Sign in");

        signIn("/console/tokens");
        find(By.cssSelector("[aria-label='Revoke watcher of %s']".formatted(schema)))
                .click();
        click("Revoke the token");
        await("The token is revoked");
        new Api(api.port(), token).call("GET", source + "/status", null).expect(401);
    }

    @Test
    void aPageUpdatesByItselfWithoutTakingFocusOrTypedText() throws SQLException {
        define("");
        full("a.csv", "1,a,");
        WebElement search;
        try (OpenTransaction held = holdCommits()) {
            start("");
            signIn("/console" + source + "?q=t");
            await("1 of 1 file");
            screenshot("source");
            click("Show the API request");
            search = find(By.name("q"));
            search.sendKeys(Keys.END, "yped", Keys.ARROW_LEFT);
        }

        await("Rows 1 ");

        new Actions(browser).sendKeys("!").perform();
        assertThat(search.getDomProperty("value")).isEqualTo("type!d");
        assertThat(text()).contains("Succeeded", "curl -X POST").doesNotContain("1 of 1 file");
    }

    @Test
    void aTablesTabFollowsItsRefreshes() throws SQLException {
        define("");
        full("a.csv", "1,arrived,");
        try (OpenTransaction held = holdCommits()) {
            start("");
            signIn("/console" + table + "/rows");
            await("No rows");
        }

        await("1 arrived null");

        click("Delete");
        await("Type t to confirm");
        screenshot("table-delete");
    }

    @Test
    void thePolicyStopsAnInlineScriptAndTheBrowserReportsIt() {
        open("/console/sign-in");

        browser.executeScript(
                "document.body.append(Object.assign(document.createElement('script'), {text: 'document.title = 1'}))");

        assertThat(browser.getTitle()).isEqualTo("Sign in · Highwater");
        assertThat(takeErrors()).singleElement().asString().contains("Content Security Policy");
    }

    private List<String> range() {
        return Stream.of("scope.from", "scope.to")
                .map(name -> find(By.name(name)).getDomProperty("value"))
                .toList();
    }
}
