package dev.highwater.notify;

import static java.util.Objects.requireNonNull;

import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.Source;
import dev.highwater.definition.WebhookEvent;
import dev.highwater.platform.Chore;
import dev.highwater.refresh.History;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshStatus;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.refresh.status.Statuses;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Finds in the database what has happened, so it does not matter which instance did it, or whether that still runs. */
@Component
record Announcer(JdbcClient jdbc, Catalog catalog, History history, Statuses statuses, Outbox outbox, Clock clock) {

    private static final int MAX_REFRESHES_AT_ONCE = 500;

    private record StaleTable(String source, String table, Instant lastFileAt) {}

    @Bean
    Chore refreshNewsChore() {
        return new Chore("announce refreshes", Duration.ofMillis(500), this::announceRefreshes);
    }

    @Bean
    Chore stalenessNewsChore() {
        return new Chore("announce stale tables", Duration.ofSeconds(5), this::announceStaleness);
    }

    void announceRefreshes() {
        List<UUID> ended =
                jdbc.sql("""
                select id from highwater.refresh r
                where not announced and (select bool_and(finished_at is not null) from highwater.job where refresh_id = r.id)
                order by position limit ?""").param(MAX_REFRESHES_AT_ONCE).query(UUID.class).list();
        ended.forEach(id -> history.find(id).ifPresent(this::announce));
    }

    void announceStaleness() {
        Set<Long> watched = jdbc.sql("select source_id from highwater.webhook where ? = any(events)")
                .param(WebhookEvent.SOURCE_STALE.name())
                .query(Long.class)
                .set();
        if (!watched.isEmpty()) {
            catalog.sources().stream()
                    .filter(source -> watched.contains(source.id()))
                    .forEach(this::announceStaleTables);
        }
    }

    private void announce(Refresh refresh) {
        if (refresh.dryRun() || refresh.status() == RefreshStatus.CANCELED) {
            outbox.passOver(refresh.id());
        } else {
            outbox.addRefresh(
                    refresh.id(),
                    new Event<>(typeOf(refresh), requireNonNull(refresh.finishedAt()), refresh.withoutValues()));
        }
    }

    private void announceStaleTables(Source source) {
        for (TableStatus table : statuses.of(source).tables()) {
            if (table.stale()) {
                Instant since = requireNonNull(table.lastFileAt());
                StaleTable stale = new StaleTable(source.name(), table.name(), since);
                outbox.addStaleness(
                        source.id(),
                        table.name(),
                        since,
                        new Event<>(WebhookEvent.SOURCE_STALE, clock.instant(), stale));
            }
        }
    }

    /** A verify has events of its own: it brings no new rows, and it can succeed in finding the table wrong. */
    private static WebhookEvent typeOf(Refresh refresh) {
        boolean succeeded = refresh.status() == RefreshStatus.SUCCEEDED;
        return switch (refresh.mode()) {
            case INCREMENTAL, FULL, RECOMPUTE, ERASE ->
                succeeded ? WebhookEvent.REFRESH_SUCCEEDED : WebhookEvent.REFRESH_FAILED;
            case VERIFY ->
                succeeded
                                && refresh.tables().stream()
                                        .allMatch(table -> table.verification() != null && table.wrongRows() == 0)
                        ? WebhookEvent.VERIFY_PASSED
                        : WebhookEvent.VERIFY_FAILED;
        };
    }
}
