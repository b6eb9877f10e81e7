package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.BrowserTest;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;

class ChangeLogJourneyTest extends BrowserTest {

    @Test
    void aDebeziumLakeBecomesItsUpstreamTableAndADeleteIsExplained() {
        DebeziumLake.write(this::write);

        signIn("/console" + source);
        click("Add tables");
        click("Find tables here");
        await("customers Debezium");
        screenshot("change-log-1-tables");
        click("Continue");

        await("New York");
        assertThat(chosen("input.type")).isEqualTo("Change log");
        choose("input.type", "Snapshots");
        await("only the newest counts");
        assertThat(text()).doesNotContain("Operation field");
        choose("input.type", "Change log");
        await("Value for a truncate");
        assertThat(chosen("input.orderBy[0].type")).isEqualTo("A whole number");

        type("input.orderBy[1].field", "/source/ts_ms");
        await("Compared as is required");
        choose("input.orderBy[1].type", "A whole number");
        click("Wait until files are complete");
        click("1 minute");
        click("Show the API request");
        await("\"settle\" : \"PT1M\"");
        click("Show the API request");
        await("Paris");
        screenshot("change-log-2-columns");
        click("Continue");

        await("Order field: /source/ts_ms");
        screenshot("change-log-3-save");
        click("Save and load");
        await("customers Succeeded");
        assertThat(query("select name || ' ' || city from " + schema + ".customers order by id"))
                .containsExactly("Ada Paris", "Emmy Erlangen");

        click("customers");
        await("Changes by hour");
        find(By.cssSelector("[title^='2024-03-10 05:00 UTC: 2 changes']"));
        screenshot("change-log-4-calendar");
        click("Look up a key");
        type("key", "2");
        click("Look up");
        await("The latest change to this key is a delete");
        assertThat(text()).contains("/source/lsn 1000", "hour=05");
        screenshot("change-log-5-explain");
    }

    @Test
    void hourlyFoldersAreMadeDaily() {
        full("a.csv", "1,a,2024-01-01T00:00:00Z");
        upserts("2024/1/30", "a.csv", "2,b,2024-01-30T00:00:00Z");
        upserts("2024/3/9", "a.csv", "3,c,2024-03-09T00:00:00Z", "4,d,2024-03-09T00:00:00Z");
        upserts("2024/3/10", "a.csv", "5,e,2024-03-10T00:00:00Z");
        define("");

        signIn("/console" + table + "/edit");
        choose("input.period", "Day, as in 2024/05/01");
        find(By.name("fullRefresh")).click();
        await("every day that has ended");
        click("Save and refresh");

        await("Changes by day");
        screenshot("table-days");
        assertThat(rows()).containsExactly("1=a", "2=b", "3=c", "4=d");
    }
}
