package dev.highwater.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import dev.highwater.testing.Waiting;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class WhoAskedTest extends ServiceTest {

    @Test
    void eachEditKeepsItsNameBeyondTheTokenAndTheSource() {
        Api deploy = admin("deploy");
        Api onCall = admin("on-call");
        full("a.csv", "1,a,2024-01-01");

        deploy.put(source, sourceDefinition("partitionedCompute: {maxParallelism: 1}"))
                .expect(200);
        deploy.put(table, definition("")).expect(201);
        onCall.put(table, definition("")).expect(200);
        deploy.put(table, definition("onBadRow: 'quarantine'")).expect(200);
        onCall.post(table + "/pause", null);
        deploy.post(table + "/resume", null);
        onCall.post(table + "/skipped-files", "{relativePath: 't/FullData/a.csv'}");
        deploy.delete(table + "/skipped-files?relativePath=t/FullData/a.csv");
        onCall.delete(table).expect(204);
        onCall.delete(source).expect(204);
        api.delete("/tokens/" + api.get("/tokens").at("/items/0/id").stringValue())
                .expect(204);

        assertThat(api.all(source + "/edits", 100))
                .map(edit -> edit.path("action").asString() + " "
                        + edit.path("editedBy").asString())
                .containsExactly(
                        "delete on-call",
                        "delete on-call",
                        "unskipFile deploy",
                        "skipFile on-call",
                        "resume deploy",
                        "pause on-call",
                        "edit deploy",
                        "create deploy",
                        "edit deploy",
                        "create admin");
    }

    @Test
    void aRefreshNamesWhoStartedAndWhoCanceledIt() throws SQLException {
        define("");
        full("a.csv", "1,a,2024-01-01");
        Api pipeline = api.withToken("name: 'pipeline', scopes: ['refresh']");

        String id;
        try (OpenTransaction held = holdCommits()) {
            id = pipeline.post(source + "/refreshes", null)
                    .expect(202)
                    .path("id")
                    .stringValue();
            admin("on-call").post("/refreshes/" + id + "/cancel", null).expect(202);
        }

        JsonNode refresh = api.awaitEnd(id);
        assertThat(refresh.path("requestedBy").stringValue()).isEqualTo("pipeline");
        assertThat(refresh.path("canceledBy").stringValue()).isEqualTo("on-call");
    }

    @Test
    void aRefreshThatAnEditQueuesIsTheEditorsAndAScheduledOneNobodys() {
        full("a.csv", "1,a,2024-01-01");
        api.put(source, sourceDefinition("schedule: {enabled: true}")).expect(200);

        admin("author").put(table, definition("")).expect(201);
        awaitRefreshes(1);
        admin("editor")
                .put(table, definition("primaryKey: ['v'], fullRefresh: {}"))
                .expect(200);
        awaitRefreshes(2);
        clock.set("2024-03-10T09:05:00Z");

        assertThat(awaitRefreshes(3))
                .map(refresh -> refresh.path("requestedBy").stringValue())
                .containsExactly(null, "editor", "author");
    }

    private List<JsonNode> awaitRefreshes(int count) {
        return Waiting.until(
                () -> api.all(source + "/refreshes", 100),
                all -> all.size() == count && all.get(0).hasNonNull("finishedAt"));
    }

    private Api admin(String name) {
        return api.withToken("name: '%s', scopes: ['admin']".formatted(name));
    }
}
