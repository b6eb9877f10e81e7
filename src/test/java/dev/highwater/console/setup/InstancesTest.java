package dev.highwater.console.setup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import dev.highwater.testing.OwnService;
import dev.highwater.testing.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstancesTest {

    @Test
    void eachRequestOfASessionMayGoToAnotherInstance(@TempDir Path folder) throws IOException {
        TestDatabase database = TestDatabase.create();
        try (OwnService second = new OwnService(database, folder)) {
            Visitor visitor = new Visitor(second.api().port());
            Tab tab;
            try (OwnService first = new OwnService(database, folder)) {
                first.write("FullData/a.csv", "1,one,2024-03-01T00:00:00Z");
                visitor.get("/console/sign-in");
                visitor.turnTo(first.api().port());
                assertThat(visitor.post("/console/sign-in", "token", Api.TOKEN).redirect())
                        .isEqualTo("/");

                visitor.turnTo(second.api().port());
                tab = new Tab(visitor, "/console/sources/s/add-tables").next().next();
                visitor.turnTo(first.api().port());
                String refused = tab.type("name", "Bad Name").send("go", "next").redirect();
                visitor.turnTo(second.api().port());
                assertThat(tab.open(refused).text()).contains("Please correct the marked fields");

                tab.type("name", "typed").next().type("loadNow", "false");
                visitor.turnTo(first.api().port());
                tab.send("go", "next").expect(302);
            }
            visitor.turnTo(second.api().port());

            assertThat(tab.next().text()).as("a second click").contains("The tables are added", "typed");
            assertThat(Api.texts(second.api().get("/sources/s/tables").path("items"), "name"))
                    .containsExactly("typed");
        }
    }
}
