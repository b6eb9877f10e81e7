package dev.highwater.notify;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.highwater.testing.Api;
import dev.highwater.testing.OpenTransaction;
import dev.highwater.testing.TestDatabase;
import dev.highwater.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.attribute.FileTime;
import java.security.GeneralSecurityException;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

class EventsTest extends WebhookTest {

    @BeforeEach
    void subscribeToAll() {
        subscribe(hook(receiver.url() + "?team=data", ""));
    }

    @Test
    void aRefreshThatSucceedsIsSentSignedWithItsCounts() throws GeneralSecurityException {
        full("a.csv", "1,one,2024-01-01T00:00:00Z", "2,two,2024-01-01T00:00:00Z");
        define("changeFeed: {enabled: true}");
        String id = start("");

        Receiver.Request request = receiver.await(1);

        assertSigned(request, KEY);
        assertThat(request.target()).isEqualTo("/hook?team=data");
        assertThat(request.header("Content-Type")).isEqualTo("application/json");
        assertThat(request.header("webhook-timestamp"))
                .isEqualTo(Long.toString(Instant.parse(NOW).getEpochSecond()));
        assertThat(request.type()).isEqualTo("refresh.succeeded");
        assertThat(request.json().path("timestamp").stringValue()).isEqualTo(NOW);
        assertThat(request.json().path("data")).isEqualTo(api.get("/refreshes/" + id));
        assertThat(effect(request.json().at("/data/tables/0"))).containsExactly(2, 0, 0);
        assertThat(request.json().at("/data/tables/0").required("commit").intValue())
                .isZero();

        JsonNode delivery = afterAttempt(1);
        assertThat(delivery.path("id").stringValue()).isEqualTo(request.header("webhook-id"));
        assertThat(delivery.path("status").stringValue()).isEqualTo("DELIVERED");
        assertThat(delivery.path("payload")).isEqualTo(request.json());
    }

    @Test
    void aFailureSaysWhereButQuotesNoValue() {
        full("a.csv", "confidential,one,2024-01-01T00:00:00Z");
        define("");
        assertThat(failure("BAD_ROW", "").toString()).contains("confidential");

        Receiver.Request request = receiver.await(1);

        assertThat(request.type()).isEqualTo("refresh.failed");
        assertThat(request.json().at("/data/tables/0/error/relativePath").stringValue())
                .isEqualTo("t/FullData/a.csv");
        assertThat(request.body()).contains("BAD_ROW").doesNotContain("confidential");
    }

    @Test
    void aRefreshIsAnnouncedWhenItsLastTableEnds() throws SQLException {
        full("a.csv", "1,one,2024-01-01T00:00:00Z");
        define("");
        define("name: 'u'");
        try (OpenTransaction held = holdCommits()) {
            String id = start("");
            Waiting.until(
                    () -> api.get("/refreshes/" + id).at("/tables/1/status").asString(), "SUCCEEDED"::equals);
            announcer.announceRefreshes();
            assertThat(deliveries()).isEmpty();
        }

        assertThat(Api.texts(receiver.await(1).json().at("/data/tables"), "status"))
                .containsExactly("SUCCEEDED", "SUCCEEDED");
    }

    @Test
    void aWebhookGetsOnlyItsEvents() {
        subscribe(hook(receiver.url(), "events: ['refresh.failed']"));
        load("");
        upserts("2024/03/10/07", "a.csv", "x,bad,2024-01-01T00:00:00Z");
        failure("BAD_ROW", "");

        assertThat(events()).containsExactly("refresh.failed");
    }

    @Test
    void dryRunsAndCanceledRefreshesAreNoNews() throws SQLException {
        load("");
        upserts("2024/03/10/07", "a.csv", "2,two,2024-01-01T00:00:00Z");
        refresh("dryRun: true");
        String canceled;
        try (OpenTransaction held = holdCommits()) {
            canceled = start("");
            api.post("/refreshes/" + canceled + "/cancel", null).expect(202);
        }
        result(canceled, "CANCELED");
        upserts("2024/03/10/07", "b.csv", "x,bad,2024-01-01T00:00:00Z");
        failure("BAD_ROW", "dryRun: true");

        assertThat(events()).containsExactly("refresh.succeeded");
    }

    @Test
    void aVerifyPassesOnlyIfTheTableIsRightAndNamesNoKey() {
        load("");
        refresh("mode: 'verify'");
        sql("update $t set v = 'altered'");
        assertThat(refresh("mode: 'verify'").at("/verification/sampleKeys")).isNotEmpty();

        assertThat(events()).containsExactly("verify.failed", "verify.passed", "refresh.succeeded");
        JsonNode verification = deliveries().get(0).at("/payload/data/tables/0/verification");
        assertThat(verification.path("different").intValue()).isEqualTo(1);
        assertThat(verification.path("sampleKeys")).isEmpty();
    }

    @Test
    void eachEpisodeOfStalenessIsAnnouncedOnce() throws IOException {
        subscribe(hook(receiver.url(), "events: ['source.stale']"));
        Files.setLastModifiedTime(full("b.csv", "0,zero,2024-01-01T00:00:00Z"), FileTime.from(clock.instant()));
        load("staleAfter: 'PT2H'");
        clock.set("2024-03-10T10:14:00Z");
        assertThat(events()).isEmpty();

        clock.set("2024-03-10T10:16:00Z");
        atOnce(announcer::announceStaleness);
        clock.set("2024-03-10T13:15:00Z");
        refresh();
        assertThat(events()).containsExactly("source.stale");
        assertThat(receiver.await(1).json().path("data"))
                .isEqualTo(Api.json("{source: '%s', table: 't', lastFileAt: '%s'}".formatted(schema, NOW)));

        upserts("2024/03/10/12", "a.csv", "2,two,2024-01-01T00:00:00Z");
        refresh();
        clock.set("2024-03-10T15:16:00Z");
        assertThat(events()).containsExactly("source.stale", "source.stale");
        assertThat(receiver.await(2).json().at("/data/lastFileAt").stringValue())
                .isEqualTo("2024-03-10T13:15:00Z");
    }

    @Test
    void anOutboxThatCannotBeWrittenLosesNothingAndRacingInstancesDoubleNothing() {
        load("");
        afterAttempt(1);
        sql("alter table highwater.delivery add constraint broken check (payload not like '%%\"%s\"%%') not valid"
                .formatted(schema));
        try {
            Stream.generate(this::refresh)
                    .limit(5)
                    .forEach(result -> assertThat(effect(result)).containsOnly(0));
            assertThatThrownBy(announcer::announceRefreshes).hasMessageContaining("broken");
        } finally {
            sql("alter table highwater.delivery drop constraint broken");
        }

        atOnce(announcer::announceRefreshes);

        assertThat(events()).hasSize(6);
        receiver.await(6);
        assertThat(receiver.requests().stream().map(request -> request.json().at("/data/id")))
                .doesNotHaveDuplicates();
    }

    @Test
    void ofTheRefreshesBeforeAnUpgradeOnlyTheUnfinishedAreToBeAnnounced() {
        TestDatabase older = TestDatabase.create();
        JdbcClient database = JdbcClient.create(older.dataSource());
        var flyway = Flyway.configure().dataSource(older.dataSource()).schemas("highwater");
        flyway.target("4").load().migrate();
        database.sql("""
                insert into highwater.source (name, definition) values ('s', '{}');
                insert into highwater.refresh (id, source_id, trigger, request, queued_at)
                select gen_random_uuid(), 1, 'REQUEST', name, now() from unnest(array['ended', 'running']) name;
                insert into highwater.job (refresh_id, table_name, finished_at)
                select id, 't', case when request = 'ended' then now() end from highwater.refresh""").update();

        flyway.target("latest").load().migrate();

        assertThat(database.sql("select request from highwater.refresh where not announced")
                        .query(String.class)
                        .list())
                .containsExactly("running");
    }

    /** Newest first. */
    private List<String> events() {
        catchUp();
        return deliveries().stream()
                .map(delivery -> delivery.path("event").stringValue())
                .toList();
    }

    private static void atOnce(Runnable chore) {
        CompletableFuture.allOf(Stream.generate(
                                () -> CompletableFuture.runAsync(chore, work -> new Thread(work).start()))
                        .limit(4)
                        .toArray(CompletableFuture<?>[]::new))
                .join();
    }
}
