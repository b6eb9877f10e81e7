package dev.highwater.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.console.Visitor.Page;
import dev.highwater.testing.ServiceTest;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ScopesTest extends ServiceTest {

    private static final String SECRET = "a-value-from-a-row";
    private static final String FILE = "t/IncrementalData/2024/03/10/07/Upserts/b.csv";

    private String page;
    private String failed;

    @BeforeEach
    void loadAndFail() {
        page = "/console" + table;
        define("history: {enabled: true}, changeFeed: {enabled: true}");
        full("a.csv", "1," + SECRET + ",");
        refresh();
        write(FILE, "id,v,ts", SECRET + ",v,2024-03-10");
        String id = start("");
        result(id, "FAILED");
        failed = "/console/refreshes/" + id;
    }

    @Test
    void onlyTheScopeDataShowsAValue() {
        Visitor watcher = visitor("'status'", schema);
        Visitor reader = visitor("'status', 'data'", schema);

        for (String path :
                List.of(page, page + "/summary", page + "/files", page + "/refreshes", page + "/partitions", failed)) {
            assertThat(watcher.get(path).expect(200).text()).contains(FILE).doesNotContain(SECRET);
            assertThat(reader.get(path).text()).contains(SECRET);
        }
        for (String path : List.of(
                page + "/rows",
                page + "/rows?asOf=2024-03-01",
                page + "/profile",
                page + "/changes",
                page + "/bad-rows",
                page + "/key")) {
            assertThat(watcher.get(path).expect(403).text()).contains("scope data");
            reader.get(path).expect(200);
        }
        watcher.post(page + "/key", "key", "1").expect(403);
    }

    @Test
    void offersNothingThatWouldBeRefused() {
        List<String> refreshing = List.of("Refresh now", "Verify", "Refresh again", "Recompute");
        List<String> administering =
                List.of("Pause", "Edit the table", "Skip the file", "Add tables", "/delete", lake.toString());

        assertThat(everythingShownTo("'status'"))
                .doesNotContain(refreshing)
                .doesNotContain(administering)
                .doesNotContain("/bad-rows", "/changes");
        assertThat(everythingShownTo("'status', 'refresh'"))
                .contains(refreshing)
                .doesNotContain(administering);
        assertThat(everythingShownTo("'admin'"))
                .contains(refreshing)
                .contains(administering)
                .doesNotContain("/console/tokens", "/console/new-source");
    }

    @Test
    void refusesWhatItDoesNotOffer() {
        Visitor reader = visitor("'status', 'data'", schema);
        Visitor operator = visitor("'status', 'data', 'refresh'", schema);

        for (String path :
                List.of("/console" + source + "/refreshes?mode=VERIFY", page + "/partitions", failed + "/cancel")) {
            reader.post(path).expect(403);
        }
        for (String action : List.of("/pause", "/resume", "/skip", "/unskip", "/delete")) {
            operator.post(page + action, "relativePath", FILE, "refresh", "true", "name", "t")
                    .expect(403);
        }
        operator.post("/console" + source + "/delete", "name", schema).expect(403);
        Visitor limitedAdmin = visitor("'admin'", schema);
        limitedAdmin.get("/console/tokens").expect(403);
        limitedAdmin.post("/console/tokens", "name", "more", "scopes", "ADMIN").expect(403);
    }

    @Test
    void aTokenForAnotherSourceSeesNothingOfThisOne() {
        Visitor stranger = visitor("'admin'", "another");

        assertThat(stranger.get("/").text()).contains("No data sources");
        for (String path : List.of("/console" + source, page, page + "/rows", page + "/changes", failed)) {
            stranger.get(path).expect(403);
        }
        stranger.post(failed + "/cancel").expect(403);
    }

    @Test
    void aTokenWithoutStatusIsToldWhyItCannotSignIn() {
        Visitor visitor = new Visitor(api.port());
        visitor.get("/console/sign-in");

        Page refused = visitor.post(
                "/console/sign-in",
                "token",
                api.withToken("name: 'd', scopes: ['data']").token());

        assertThat(refused.expect(422).text()).contains("lacks the scope status");
    }

    private String everythingShownTo(String scopes) {
        Visitor visitor = visitor(scopes, schema);
        return Stream.of("/", "/console" + source, page, failed)
                .map(path -> visitor.get(path).expect(200).html())
                .collect(joining());
    }

    private Visitor visitor(String scopes, String only) {
        return Visitor.signedIn(
                api.port(),
                api.withToken("name: 'v', scopes: [%s], sources: ['%s']".formatted(scopes, only))
                        .token());
    }
}
