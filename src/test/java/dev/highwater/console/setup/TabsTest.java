package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two tabs that show the same draft. An edit is saved, or its tab is told that it is not. */
class TabsTest extends FormsTest {

    @BeforeEach
    void writeAFile() {
        write("t/FullData/a.csv", "id,v,ts", "1,one," + TS);
    }

    @Test
    void aTabCannotUndoWhatItHasNotSeen() {
        define("");
        Tab first = open(table + "/edit");
        Tab second = first.duplicate();
        first.type("staleAfter", "P2D").press("save");

        assertThat(second.send("onNewColumn", "fail", "go", "save").expect(412).text())
                .contains("changed in another tab");

        second.reload().type("onNewColumn", "fail").press("save");
        assertThat(api.get(table)).isEqualTo(definition("staleAfter: 'P2D', onNewColumn: 'fail'"));
    }

    @Test
    void aTabNeedNotHaveSeenTheAnswerToItsOwnTyping() {
        define("");
        Tab tab = open(table + "/edit");

        tab.send("staleAfter", "P2").expect(200);
        tab.send("staleAfter", "P2D", "go", "save").expect(302);

        assertThat(api.get(table)).isEqualTo(definition("staleAfter: 'P2D'"));
    }

    @Test
    void anEditDoesNotPassForPartOfAnotherTabsRefresh() throws SQLException {
        define("");
        refresh();
        Tab first = open(table + "/edit").type("fullRefresh", "true");
        Tab second = first.duplicate();
        try (OpenTransaction held = hold("lock table $t")) {
            first.press("save");
            assertThat(second.send("staleAfter", "P2D", "go", "save")
                            .expect(412)
                            .text())
                    .contains("Another tab is saving");
        }
        Waiting.until(first::reload, tab -> tab.text().contains("has succeeded"));

        second.open(second.send("staleAfter", "P2D", "go", "save").redirect()).awaitEnd();

        assertThat(api.get(table)).isEqualTo(definition("staleAfter: 'P2D'"));
    }

    @Test
    void theLastStepSavesOnlyWhatItHasShownAndNothingIsTakenAfterIt() {
        Tab reviewing = open(source + "/add-tables").next().next();
        Tab saving = reviewing.duplicate().next();
        reviewing.type("name", "renamed");

        assertThat(saving.send("go", "next").expect(412).text()).contains("this tab has saved nothing");
        assertThat(saving.reload().type("loadNow", "false").next().text()).contains("The tables are added");

        assertThat(reviewing.send("name", "late", "go", "next").expect(412).text())
                .contains("has been saved from another tab");
        api.call("GET", source + "/tables/renamed", null).expect(200);
    }
}
