package dev.highwater.erasure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.BrowserTest;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ErasureJourneyTest extends BrowserTest {

    @Test
    void aKeyIsLookedUpErasedAndLifted() {
        define(ErasingTest.TRACKED);
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        refresh();
        signIn("/console" + table + "/key");

        type("key", "1" + Keys.ENTER);
        click("Erase this key…");
        click("Erase the key");
        await("The name of the table must be t");
        screenshot("table-erase");
        type("name", "t" + Keys.ENTER);
        await("1 key erased from t");
        screenshot("refresh-erasure");
        assertThat(rows()).containsExactly("2=b");

        open("/console" + table + "/key");
        type("key", "1" + Keys.ENTER);
        await("The key has been erased");
        screenshot("table-key-erased");
        click("Lift the erasure");
        await("The erasure is lifted");
    }
}
