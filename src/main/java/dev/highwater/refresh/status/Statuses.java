package dev.highwater.refresh.status;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Source;
import dev.highwater.definition.StoredJson;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.SkippedFile;
import dev.highwater.model.TargetName;
import dev.highwater.model.Warning;
import dev.highwater.refresh.JobRecord;
import dev.highwater.refresh.RefreshStatus;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.run.Outcome;
import dev.highwater.store.ledger.Pause;
import dev.highwater.store.ledger.StandingWarnings;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.sql.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Reads control tables only, and each by an index, so that polling costs nothing that grows. */
@Component
public class Statuses {

    private final JdbcClient jdbc;
    private final Clock clock;

    Statuses(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** With the values that errors and warnings quote; see {@link SourceStatus#shownTo}. */
    public SourceStatus of(Source source) {
        return SourceStatus.of(source.nextRefreshAt(), tables(source, null));
    }

    public TableStatus of(LakeTable table) {
        return tables(table.source(), table.name()).stream()
                .findFirst()
                .orElseThrow(() -> new HighwaterException(
                        ErrorCode.NOT_FOUND, "Table %s has just been deleted".formatted(table.name())));
    }

    private List<TableStatus> tables(Source source, @Nullable String only) {
        return jdbc.sql("""
                select t.name, target.schema_name, target.table_name, s.*,
                       coalesce(active.status, ended.status, 'NOT_STARTED') as status, active.refresh_id,
                       ended.refresh_id as last_refresh_id, ended.error, succeeded.outcome, succeeded.finished_at,
                       cast(t.definition as json) ->> 'staleAfter' as stale_after,
                       (select date_trunc('hour', max(hour), 'UTC') from highwater.ledger where table_id = t.id) as latest_hour,
                       (select version from highwater.delta_position where table_id = t.id) as delta_version,
                       (select snapshot_id from highwater.iceberg_position where table_id = t.id) as iceberg_snapshot,
                       (select last_commit from highwater.feed_state
                        where table_id = t.id and not interrupted
                          and cast(t.definition as json) -> 'changeFeed' ->> 'enabled' = 'true') as last_commit,
                       p.table_id is not null as was_paused, p.resumed_at,
                       array(select path from highwater.skipped_file where table_id = t.id order by path) as skipped,
                       array(select warning from highwater.standing_warning
                             where table_id = t.id and (until is null or until > ?) order by id) as standing,
                       (select sum(amount) from highwater.standing_warning
                        where table_id = t.id and code = 'HISTORY_MISSING') as keys_in_doubt,
                       exists (select from highwater.job
                               where table_id = t.id and finished_at is null and edit is not null and not read_only) as edit_pending
                from highwater.lake_table t
                join highwater.table_target target on target.table_id = t.id
                left join highwater.table_state s on s.table_id = t.id
                left join highwater.pause p on p.table_id = t.id
                left join lateral (select status, refresh_id from highwater.job
                                   where table_id = t.id and not read_only and finished_at is null order by id limit 1) active on true
                left join lateral (%s) ended on true
                left join lateral (select outcome, finished_at from highwater.job
                                   where table_id = t.id and not read_only and status = 'SUCCEEDED' order by id desc limit 1) succeeded on true
                where t.source_id = ? and t.name = coalesce(cast(? as text), t.name) order by t.name""".formatted(JobRecord.LAST_ENDED))
                .param(clock.instant().atOffset(ZoneOffset.UTC))
                .param(source.id())
                .param(only)
                .query((row, number) -> table(row))
                .list();
    }

    private TableStatus table(ResultSet row) throws SQLException {
        TableState state = row.getObject("table_id") == null ? TableState.EMPTY : TableState.from(row);
        Outcome last =
                requireNonNullElse(StoredJson.readIfPresent(row.getString("outcome"), Outcome.class), Outcome.NONE);
        Pause pause = Pause.from(row);
        String staleAfter = row.getString("stale_after");
        Optional<Warning> stale =
                pause.staleWarning(state, staleAfter == null ? null : Duration.parse(staleAfter), clock.instant());
        List<String> skipped = List.of((String[]) row.getArray("skipped").getArray());
        Failure error = StoredJson.readIfPresent(row.getString("error"), Failure.class);
        Stream<Warning> standing = Stream.of((String[]) row.getArray("standing").getArray())
                .map(StandingWarnings::read)
                .filter(warning -> !isToldOtherwise(warning, error, skipped));
        Stream<Warning> passing =
                last.warnings().stream().filter(warning -> !warning.code().lasts());
        return new TableStatus(
                row.getString("name"),
                new TargetName(row.getString("schema_name"), row.getString("table_name")),
                RefreshStatus.valueOf(row.getString("status")),
                row.getObject("refresh_id", UUID.class),
                row.getObject("last_refresh_id", UUID.class),
                pause.active(),
                row.getBoolean("edit_pending"),
                state.rowCount(),
                row.getLong("keys_in_doubt"),
                requireNonNullElse(last.filesWaiting(), 0),
                state.processedUntil(),
                Session.instant(row, "latest_hour"),
                state.cutoff(),
                row.getObject("delta_version", Long.class),
                row.getString("iceberg_snapshot"),
                row.getObject("last_commit", Long.class),
                Session.instant(row, "finished_at"),
                state.lastFileAt(),
                Stream.of(
                                stale.stream(),
                                state.backfillWarning().stream(),
                                skipped.stream().map(SkippedFile::warningAbout),
                                standing,
                                passing)
                        .flatMap(Function.identity())
                        .toList(),
                error);
    }

    /** A failure is no warning while it is the table's error, nor once its file has been skipped. */
    private static boolean isToldOtherwise(Warning warning, @Nullable Failure error, List<String> skipped) {
        String path = warning.relativePath();
        return warning.code() == Warning.Code.REFRESH_FAILED
                && ((error != null && warning.equals(error.asWarning())) || (path != null && skipped.contains(path)));
    }
}
