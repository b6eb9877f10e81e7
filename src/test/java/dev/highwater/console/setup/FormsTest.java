package dev.highwater.console.setup;

import dev.highwater.console.Visitor;
import dev.highwater.testing.Api;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import org.junit.jupiter.api.BeforeEach;

/** The forms as the admin meets them, without a browser. */
abstract class FormsTest extends ServiceTest {

    static final String TS = "2024-03-01T00:00:00Z";

    Visitor visitor;

    /** The name of a source that does not exist yet, and its route. */
    String fresh;

    String freshRoute;

    @BeforeEach
    void signIn() {
        visitor = Visitor.signedIn(api.port(), Api.TOKEN);
        fresh = schema + "_new";
        freshRoute = "/sources/" + fresh;
    }

    Tab open(String route) {
        return new Tab(visitor, "/console" + route);
    }

    /** A new source at its first step, in the test's folder. */
    Tab newSource() {
        return open("/new-source").type("name", fresh, "storage.folder", lake.toString());
    }

    /** From the schedule on. Its runs would reach into other tests, so it is turned off. */
    static Tab saveUnscheduled(Tab atSchedule) {
        return atSchedule.type("schedule.enabled", "false").next().next();
    }

    void awaitLoad(String route) {
        Waiting.until(() -> api.get(route + "/status").path("status").stringValue(), "SUCCEEDED"::equals);
    }
}
