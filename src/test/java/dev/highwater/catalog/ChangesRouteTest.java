package dev.highwater.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.ServiceTest;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ChangesRouteTest extends ServiceTest {

    private static final String FEED = "changeFeed: {enabled: true, retention: 'P1D'}";

    @Test
    void pagesThroughTheCommitsAfterOneWithRowsAsTheTableSpellsThem() {
        loadAndChangeTwice();

        assertThat(api.all(table + "/changes?since=0", 2))
                .map(ChangesRouteTest::brief)
                .containsExactlyInAnyOrder("1 update 1=a2", "1 delete 2=b", "1 insert 3=c", "2 update 3=c2")
                .endsWith("2 update 3=c2");
        JsonNode last = changes("since=1").expect(200);
        assertThat(last)
                .isEqualTo(Api.json(
                        "{items: [{commit: 2, change: 'update', committedAt: '2024-03-10T09:15:00Z', row: %s}], next: null, commit: 2}"
                                .formatted(api.get(table + "/rows").at("/items/1"))));
        assertThat(changes("since=2").expect(200)).isEqualTo(Api.json("{items: [], next: null, commit: 2}"));
    }

    @Test
    void theStatusAndARefreshHaveTheNewestCommitWhileThereIsAFeed() {
        define(FEED);
        full("a.csv", "1,a,2024-01-01");
        assertThat(status().has("commit")).isFalse();
        assertThat(changes("since=0").expect(200)).isEqualTo(Api.json("{items: [], next: null, commit: 0}"));
        assertThat(refresh().required("commit").intValue()).isZero();

        upserts("2024/03/10/07", "u.csv", "1,b,2024-03-10");
        assertThat(refresh("dryRun: true").has("commit")).isFalse();
        assertThat(List.of(refresh(), refresh(), status()))
                .map(each -> each.required("commit").intValue())
                .containsOnly(1);

        api.put(table, definition("changeFeed: {enabled: false}")).expect(200);
        assertThat(List.of(status(), refresh())).noneMatch(each -> each.has("commit"));
        assertThat(changes("since=1").problem(400, "INVALID_REQUEST")).containsExactly("since");
    }

    @Test
    void aFeedThatHasBeenOffIsNotContinued() {
        loadAndChangeTwice();
        api.put(table, definition("")).expect(200);
        upserts("2024/03/10/08", "unseen.csv", "4,d,2024-03-10");
        refresh();
        api.put(table, definition(FEED)).expect(200);

        changes("since=2").problem(410, "FEED_EXPIRED");
        assertThat(status().has("commit")).isFalse();
        refresh();
        changes("since=2").problem(410, "FEED_EXPIRED");
        changes("since=" + status().required("commit")).expect(200);
    }

    @Test
    void saysWhatIsWrongWithARequest() {
        loadAndChangeTwice();
        String withinTheFirst =
                changes("since=0&limit=1").expect(200).path("next").stringValue();
        String ofRows = api.get(table + "/rows?limit=1").path("next").stringValue();

        for (String query : List.of("", "since=", "since=-1", "since=one", "since=" + "9".repeat(20))) {
            assertThat(changes(query).problem(400, "INVALID_REQUEST")).containsExactly("since");
        }
        for (String query : List.of("since=1&cursor=" + withinTheFirst, "since=0&cursor=" + ofRows)) {
            assertThat(changes(query).problem(400, "INVALID_REQUEST")).containsExactly("cursor");
        }
        assertThat(changes("since=3").expect(410).path("detail").stringValue())
                .contains("no commit 3; its newest is 2", "To start again", schema + ".t_changes");
    }

    @Test
    void pruningOvertakesOnlyAReaderThatStillNeedsWhatWent() {
        loadAndChangeTwice();
        upserts("2024/03/10/08", "more.csv", "4,d,2024-03-10", "5,e,2024-03-10");
        clock.set("2024-03-11T08:00:00Z");
        refresh();
        String withinTheFirst =
                changes("since=0&limit=1").expect(200).path("next").stringValue();
        String withinTheThird =
                changes("since=0&limit=5").expect(200).path("next").stringValue();

        upserts("2024/03/10/08", "last.csv", "6,f,2024-03-10");
        clock.set("2024-03-11T20:00:00Z");
        refresh();

        changes("since=1").problem(410, "FEED_EXPIRED");
        changes("since=0&cursor=" + withinTheFirst).problem(410, "FEED_EXPIRED");
        assertThat(changes("since=0&cursor=" + withinTheThird).expect(200).path("items"))
                .map(item -> item.path("commit").intValue())
                .containsExactly(3, 4);
    }

    /** No refresh can be stopped between two statements of a request, so the test prunes as one does. */
    @Test
    void pruningDuringAReadIsNotTakenForAFeedWithFewerChanges() throws SQLException {
        loadAndChangeTwice();

        try (OpenTransaction pruning = hold("lock table $t_changes")) {
            CompletableFuture<Api.Answer> read = CompletableFuture.supplyAsync(() -> changes("since=0"));
            pruning.awaitWaiter();
            pruning.commitAfter("""
                    delete from %1$s.t_changes where _hw_commit = 1;
                    update highwater.feed_state set last_pruned = 1
                    where table_id = (select t.id from highwater.lake_table t join highwater.source s on s.id = t.source_id
                                      where s.name = '%1$s')""".formatted(schema));

            read.join().problem(410, "FEED_EXPIRED");
        }
    }

    @Test
    void aFeedThatWasAlteredByHandIsNotTakenForAnEmptyOne() {
        loadAndChangeTwice();

        sql("alter table $t_changes drop column v");
        assertThat(changes("since=1").expect(200).at("/items/0/row/v").isNull()).isTrue();
        sql("alter table $t_changes enable row level security, force row level security");
        changes("since=1").problem(409, "ROW_SECURITY");
        sql("drop table $t_changes");
        changes("since=1").problem(409, "TARGET_CHANGED");

        JsonNode restarted = refresh("mode: 'full', tables: ['t']");
        changes("since=1").problem(410, "FEED_EXPIRED");
        changes("since=" + restarted.required("commit")).expect(200);
    }

    private void loadAndChangeTwice() {
        define(FEED);
        full("a.csv", "1,a,2024-01-01", "2,b,2024-01-01");
        refresh();
        upserts("2024/03/10/07", "u.csv", "1,a2,2024-03-10", "3,c,2024-03-10");
        deletes("2024/03/10/07", "d.csv", "2,2024-03-10");
        refresh();
        clock.set("2024-03-10T09:15:00Z");
        upserts("2024/03/10/08", "u.csv", "3,c2,2024-03-10T08:30:00Z");
        refresh();
    }

    private Api.Answer changes(String query) {
        return api.call("GET", table + "/changes?" + query, null);
    }

    private static String brief(JsonNode item) {
        return "%s %s %s=%s"
                .formatted(
                        item.path("commit"),
                        item.path("change").asString(),
                        item.at("/row/id").stringValue(),
                        item.at("/row/v").asString());
    }
}
