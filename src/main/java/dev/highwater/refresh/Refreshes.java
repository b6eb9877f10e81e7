package dev.highwater.refresh;

import static java.util.stream.Collectors.toMap;

import dev.highwater.access.Caller;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.RefreshQueue;
import dev.highwater.catalog.Source;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.Guard;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.web.Submitted;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Puts refreshes into the queue, and takes them back. */
@Service
@Transactional
public class Refreshes implements RefreshQueue {

    private static final int MAX_IDEMPOTENCY_KEY_CHARS = 255;

    private static final String EDIT_WAITS =
            "finished_at is null and edit is not null and outcome is null and not cancel_requested and not read_only";

    /** Published so that the dispatcher need not wait for its next poll. */
    public record Queued(UUID refreshId) {}

    /** Published so that a running job need not wait for the next renewal of its lease to stop. */
    public record Canceled(UUID refreshId) {}

    private record Ask(
            Trigger trigger, @Nullable String by, @Nullable String idempotencyKey) {}

    private final JdbcClient jdbc;
    private final Catalog catalog;
    private final Clock clock;
    private final ApplicationEventPublisher events;

    Refreshes(JdbcClient jdbc, Catalog catalog, Clock clock, ApplicationEventPublisher events) {
        this.jdbc = jdbc;
        this.catalog = catalog;
        this.clock = clock;
        this.events = events;
    }

    public UUID request(
            String sourceName, Submitted<RefreshRequest> body, @Nullable String idempotencyKey, Caller caller) {
        RefreshRequest request = body.value();
        Violations violations = body.violations();
        Source source = catalog.source(sourceName);
        if (idempotencyKey != null
                && (idempotencyKey.isBlank() || idempotencyKey.length() > MAX_IDEMPOTENCY_KEY_CHARS)) {
            violations.add("Idempotency-Key", "must have 1 to " + MAX_IDEMPOTENCY_KEY_CHARS + " characters");
        }
        List<LakeTable> all = catalog.tablesOf(source);
        List<TableSpec> selected = request.select(
                all.stream().map(table -> catalog.present(table).spec()).toList(), violations);
        violations.throwIfAny();
        List<LakeTable> tables = selected.stream()
                .flatMap(spec -> all.stream().filter(table -> table.name().equals(spec.name())))
                .toList();
        if (request.allows(Guard.TARGET_EXISTS)) {
            tables.forEach(table -> catalog.checkTakeover(table, caller));
        }
        lock(source);
        return earlier(source, request, idempotencyKey)
                .orElseGet(() ->
                        insert(source, tables, new Ask(Trigger.REQUEST, caller.name(), idempotencyKey), request, null));
    }

    public void queueScheduled(Source source, List<LakeTable> tables) {
        insert(source, tables, new Ask(Trigger.SCHEDULE, null, null), RefreshRequest.INCREMENTAL, null);
    }

    /** Ends the tables that are waiting, and tells the running ones to stop. Those that have committed stay so. */
    public void cancel(UUID refreshId, Caller caller) {
        if (modeOf(refreshId) == Mode.ERASE) {
            caller.require(Permission.ADMIN);
        }
        int unfinished = jdbc.sql("""
                update highwater.job
                set cancel_requested = true, sealed_keys = null,
                    status = case when status = 'QUEUED' then 'CANCELED' else status end,
                    finished_at = case when status = 'QUEUED' then cast(? as timestamptz) end
                where refresh_id = ? and finished_at is null""")
                .params(clock.instant().atOffset(ZoneOffset.UTC), refreshId)
                .update();
        if (unfinished == 0) {
            throw new HighwaterException(ErrorCode.REFRESH_ENDED, "Refresh %s has already ended".formatted(refreshId));
        }
        jdbc.sql("update highwater.refresh set canceled_by = coalesce(canceled_by, ?) where id = ?")
                .params(caller.name(), refreshId)
                .update();
        events.publishEvent(new Canceled(refreshId));
    }

    @Override
    public UUID queueFirstLoad(List<LakeTable> tables, Caller caller) {
        return insert(
                tables.get(0).source(),
                tables,
                new Ask(Trigger.SCHEDULE, caller.name(), null),
                RefreshRequest.INCREMENTAL,
                null);
    }

    @Override
    public UUID queueFull(LakeTable table, FullRefreshDefinition full, @Nullable TableDefinition edit, Caller caller) {
        RefreshRequest request = new RefreshRequest(
                Mode.FULL, List.of(table.name()), full.processIncrementalFrom(), full.allow(), null, full.dryRun());
        return insert(table.source(), List.of(table), new Ask(Trigger.EDIT, caller.name(), null), request, edit);
    }

    @Override
    public UUID queueErasure(LakeTable table, String sealedKeys, Caller caller) {
        RefreshRequest request = new RefreshRequest(Mode.ERASE, List.of(table.name()), null, null, null, null);
        UUID id = insert(table.source(), List.of(table), new Ask(Trigger.REQUEST, caller.name(), null), request, null);
        jdbc.sql("update highwater.job set sealed_keys = ? where refresh_id = ?")
                .params(sealedKeys, id)
                .update();
        return id;
    }

    @Override
    public Optional<PendingEdit> pendingEdit(LakeTable table) {
        return jdbc.sql("select refresh_id, edit from highwater.job where table_id = ? and " + EDIT_WAITS)
                .param(table.id())
                .query((row, number) -> new PendingEdit(
                        row.getObject(1, UUID.class), StoredJson.read(row.getString(2), TableDefinition.class)))
                .optional();
    }

    @Override
    public Optional<UUID> pendingLoad(LakeTable table) {
        return jdbc.sql("""
                select refresh_id from highwater.job
                where table_id = ? and finished_at is null and not cancel_requested and not read_only
                order by id desc limit 1""").param(table.id()).query(UUID.class).optional();
    }

    @Override
    public Map<Long, TableDefinition> pendingEdits() {
        return jdbc
                .sql("select table_id, edit from highwater.job where table_id is not null and " + EDIT_WAITS)
                .query((row, number) ->
                        Map.entry(row.getLong(1), StoredJson.read(row.getString(2), TableDefinition.class)))
                .list()
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    @Override
    public Optional<FileFailure> lastFailureOn(LakeTable table, String relativePath) {
        record Failed(long jobId, Failure error) {}
        return jdbc
                .sql("select id, error from highwater.job where table_id = ? and status = 'FAILED' order by id desc")
                .param(table.id())
                .query((row, number) -> new Failed(row.getLong(1), StoredJson.read(row.getString(2), Failure.class)))
                .list()
                .stream()
                .filter(failed -> relativePath.equals(failed.error().relativePath()))
                .findFirst()
                .map(failed -> new FileFailure(
                        failed.error().version(), wasAppliedAfter(failed.jobId(), table, relativePath)));
    }

    private @Nullable Mode modeOf(UUID refreshId) {
        return jdbc.sql("select request from highwater.refresh where id = ?")
                .param(refreshId)
                .query(String.class)
                .optional()
                .map(request -> StoredJson.read(request, RefreshRequest.class).effectiveMode())
                .orElse(null);
    }

    private boolean wasAppliedAfter(long jobId, LakeTable table, String relativePath) {
        return jdbc.sql("""
                select exists (select from highwater.ledger file join highwater.job using (table_id, refresh_id)
                               where table_id = ? and file.path = ? and job.id > ?)""")
                .params(table.id(), relativePath, jobId)
                .query(Boolean.class)
                .single();
    }

    private Optional<UUID> earlier(Source source, RefreshRequest request, @Nullable String idempotencyKey) {
        if (idempotencyKey == null) {
            return Optional.empty();
        }
        return jdbc.sql("select id, request from highwater.refresh where source_id = ? and idempotency_key = ?")
                .params(source.id(), idempotencyKey)
                .query((row, number) -> {
                    UUID id = row.getObject("id", UUID.class);
                    if (!row.getString("request").equals(StoredJson.write(request))) {
                        throw new HighwaterException(
                                ErrorCode.IDEMPOTENCY_KEY_REUSED,
                                "This Idempotency-Key started refresh %s, which is another request".formatted(id));
                    }
                    return id;
                })
                .optional();
    }

    private UUID insert(
            Source source, List<LakeTable> tables, Ask ask, RefreshRequest request, @Nullable TableDefinition edit) {
        lock(source);
        UUID id = UUID.randomUUID();
        jdbc.sql(
                        "insert into highwater.refresh (id, source_id, trigger, request, idempotency_key, requested_by, queued_at) values (?, ?, ?, ?, ?, ?, ?)")
                .params(id, source.id(), ask.trigger().name(), StoredJson.write(request))
                .param(ask.idempotencyKey())
                .param(ask.by())
                .param(clock.instant().atOffset(ZoneOffset.UTC))
                .update();
        for (LakeTable table : tables) {
            jdbc.sql("""
                    insert into highwater.job (refresh_id, table_id, table_name, read_only, edit)
                    values (?, (select id from highwater.lake_table where id = ? for key share), ?, ?, ?)""")
                    .params(id, table.id(), table.name(), !request.tellsStatus())
                    .param(edit == null ? null : StoredJson.write(edit))
                    .update();
        }
        events.publishEvent(new Queued(id));
        return id;
    }

    /** Makes a source's jobs appear in the order of their ids, which is the order that they run in. */
    private void lock(Source source) {
        jdbc.sql("select id from highwater.source where id = ? for no key update")
                .param(source.id())
                .query(Long.class)
                .list();
    }
}
