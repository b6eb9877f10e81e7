package dev.highwater.refresh;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.Source;
import dev.highwater.definition.StoredJson;
import dev.highwater.refresh.SourceStatus.TableStatus;
import dev.highwater.run.Outcome;
import dev.highwater.store.Session;
import dev.highwater.store.TableState;
import dev.highwater.table.Failure;
import dev.highwater.table.Warning;
import dev.highwater.web.ETags;
import io.swagger.v3.oas.annotations.Operation;
import io.swagger.v3.oas.annotations.tags.Tag;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
@Tag(name = "Refreshes")
class StatusController {

    private final Catalog catalog;
    private final JdbcClient jdbc;

    StatusController(Catalog catalog, JdbcClient jdbc) {
        this.catalog = catalog;
        this.jdbc = jdbc;
    }

    @GetMapping("/api/v1/sources/{source}/status")
    @Operation(summary = "Read the state of a source and its tables; made to be polled with If-None-Match")
    ResponseEntity<SourceStatus> getStatus(@PathVariable String source) {
        Source found = catalog.source(source);
        SourceStatus status = SourceStatus.of(found.nextRefreshAt(), tablesOf(found));
        return ResponseEntity.ok().eTag(ETags.of(StoredJson.write(status))).body(status);
    }

    /** Reads control tables only, and each by an index, so that polling costs nothing that grows. */
    private List<TableStatus> tablesOf(Source source) {
        return jdbc.sql("""
                select t.name, s.*, coalesce(active.status, ended.status, 'NOT_STARTED') as status, active.refresh_id,
                       ended.error, succeeded.outcome, succeeded.finished_at,
                       (select max(hour) from highwater.ledger where table_id = t.id) as latest_hour,
                               (select version from highwater.delta_position where table_id = t.id) as delta_version,
                       exists (select from highwater.job where table_id = t.id and finished_at is null and edit is not null) as edit_pending
                from highwater.lake_table t
                left join highwater.table_state s on s.table_id = t.id
                left join lateral (select status, refresh_id from highwater.job
                                   where table_id = t.id and finished_at is null order by id limit 1) active on true
                left join lateral (select status, error from highwater.job
                                   where table_id = t.id and finished_at is not null order by id desc limit 1) ended on true
                left join lateral (select outcome, finished_at from highwater.job
                                   where table_id = t.id and status = 'SUCCEEDED' order by id desc limit 1) succeeded on true
                where t.source_id = ? order by t.name""")
                .param(source.id())
                .query((row, number) -> table(row))
                .list();
    }

    private static TableStatus table(ResultSet row) throws SQLException {
        TableState state = row.getObject("table_id") == null ? TableState.EMPTY : TableState.from(row);
        Outcome last =
                requireNonNullElse(StoredJson.readIfPresent(row.getString("outcome"), Outcome.class), Outcome.NONE);
        // An edit raises this warning at once, without waiting for a refresh.
        Stream<Warning> others =
                last.warnings().stream().filter(warning -> warning.code() != Warning.Code.BACKFILL_NEEDED);
        return new TableStatus(
                row.getString("name"),
                RefreshStatus.valueOf(row.getString("status")),
                row.getObject("refresh_id", UUID.class),
                row.getBoolean("edit_pending"),
                state.rowCount(),
                state.processedUntil(),
                Session.instant(row, "latest_hour"),
                state.cutoff(),
                row.getObject("delta_version", Long.class),
                Session.instant(row, "finished_at"),
                Stream.concat(state.backfillWarning().stream(), others).toList(),
                StoredJson.readIfPresent(row.getString("error"), Failure.class));
    }
}
