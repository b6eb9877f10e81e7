package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.definition.TableEdit;
import dev.highwater.store.Ownership;
import dev.highwater.store.Reshape;
import dev.highwater.store.Session;
import dev.highwater.store.TableState;
import dev.highwater.store.Upkeep;
import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import dev.highwater.table.Limits;
import dev.highwater.table.TableSpec;
import dev.highwater.table.Violations;
import dev.highwater.web.ETags;
import dev.highwater.web.Submitted;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.data.domain.Limit;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Creates, edits and deletes tables. */
@Service
@Transactional
public class Tables {

    private final Catalog catalog;
    private final TableRepository tables;
    private final RefreshQueue queue;
    private final Edits edits;
    private final Session session;
    private final Limits limits;

    Tables(Catalog catalog, TableRepository tables, RefreshQueue queue, Edits edits, JdbcClient jdbc, Limits limits) {
        this.catalog = catalog;
        this.tables = tables;
        this.queue = queue;
        this.edits = edits;
        this.session = new Session(jdbc);
        this.limits = limits;
    }

    public List<TableDefinition> list(String source, String after, int limit) {
        return tables.findBySourceAndNameGreaterThanOrderByName(catalog.source(source), after, Limit.of(limit)).stream()
                .map(LakeTable::definition)
                .toList();
    }

    public Saved<TableDefinition> create(String sourceName, Submitted<TableDefinition> body, Caller caller) {
        Source source = catalog.source(sourceName);
        Fields.absent(
                body.value().fullRefresh(),
                "fullRefresh",
                "is for PUT; a new table is loaded whole",
                body.violations());
        String name = body.value().validate(limits, body.violations()).name();
        body.violations().throwIfAny();
        if (tables.findBySourceAndName(source, name).isPresent()) {
            throw exists(name);
        }
        return insert(source, body.value(), null, caller);
    }

    public Saved<TableDefinition> put(
            String sourceName, String name, Submitted<TableDefinition> body, @Nullable String ifMatch, Caller caller) {
        Source source = catalog.source(sourceName);
        TableDefinition definition = body.value().stored(name);
        FullRefreshDefinition refresh = body.value().fullRefresh();
        Saved.requireSameName(definition.name(), name, body.violations());
        TableSpec spec = definition.validate(limits, body.violations());
        if (refresh != null) {
            refresh.validate(spec, body.violations());
        }
        body.violations().throwIfAny();
        if (refresh != null && refresh.onlyCounts()) {
            return tryOut(
                    tables.findBySourceAndName(source, name).orElseThrow(Tables::nothingToTryOn),
                    definition,
                    refresh,
                    ifMatch,
                    caller);
        }
        // What changes nothing need not wait for a refresh that is committing.
        boolean changesNothing = refresh == null
                && tables.existsBySourceAndNameAndDefinition(source, name, StoredJson.write(definition));
        LakeTable table = (changesNothing ? tables.findBySourceAndName(source, name) : lock(source, name)).orElse(null);
        ETags.requireMatch(ifMatch, table == null ? null : table.eTag());
        return table == null ? insert(source, definition, refresh, caller) : edit(table, definition, refresh, caller);
    }

    /** Refreshes of the table that are under way find it gone, and end as canceled. */
    public void delete(String source, String name, boolean dropData, @Nullable String ifMatch, Caller caller) {
        LakeTable table = lock(catalog.source(source), name).orElseThrow(() -> Catalog.noTable(source, name));
        ETags.requireMatch(ifMatch, table.eTag());
        Upkeep.release(session, table.target(), dropData);
        tables.delete(table);
        edits.ofTable(caller, Edit.Action.DELETE, table, null);
    }

    private Optional<LakeTable> lock(Source source, String name) {
        session.limitLockWaits();
        return tables.lock(source.id(), name);
    }

    private Saved<TableDefinition> insert(
            Source source, TableDefinition definition, @Nullable FullRefreshDefinition refresh, Caller caller) {
        LakeTable table = new LakeTable(source, definition);
        if (Ownership.of(session, table.target()) != Ownership.ABSENT) {
            throw Ownership.taken(table.target());
        }
        try {
            tables.saveAndFlush(table);
        } catch (DataIntegrityViolationException raced) {
            throw exists(table.name());
        }
        edits.ofDefinition(caller, Edit.Action.CREATE, table, definition, null);
        // A cutoff has to be stored even where nothing else would call for a full refresh.
        if (refresh != null && (!refresh.isConditional() || refresh.processIncrementalFrom() != null)) {
            return new Saved<>(definition, table.eTag(), true, queue.queueFull(table, refresh, null, caller));
        }
        if (source.spec().schedule().enabled()) {
            queue.queueFirstLoad(table, caller);
        }
        return new Saved<>(definition, table.eTag(), true, null);
    }

    private Saved<TableDefinition> edit(
            LakeTable table, TableDefinition next, @Nullable FullRefreshDefinition refresh, Caller caller) {
        Optional<UUID> waitsFor = pendingAlready(table, next)
                .or(() -> table.isDefinedAs(next) ? Optional.empty() : change(table, next, refresh, caller));
        if (waitsFor.isPresent()) {
            return new Saved<>(next, table.eTag(), false, waitsFor.get());
        }
        UUID refreshId =
                refresh == null || refresh.isConditional() ? null : queue.queueFull(table, refresh, null, caller);
        return new Saved<>(next, table.eTag(), false, refreshId);
    }

    /** Sending a pending edit again changes nothing. Any other has to wait, or the pending one would undo it. */
    private Optional<UUID> pendingAlready(LakeTable table, TableDefinition next) {
        return queue.pendingEdit(table).map(pending -> {
            if (!StoredJson.write(pending.definition()).equals(StoredJson.write(next))) {
                throw new HighwaterException(
                        ErrorCode.EDIT_PENDING,
                        "Another edit waits for refresh %s. Let that end or cancel it, and send this one again"
                                .formatted(pending.refreshId()));
            }
            return pending.refreshId();
        });
    }

    /** Brings the edit into force, or returns the full refresh that will. */
    private Optional<UUID> change(
            LakeTable table, TableDefinition next, @Nullable FullRefreshDefinition refresh, Caller caller) {
        List<String> fields = fieldsNeedingFullRefresh(table, next);
        if (!fields.isEmpty()) {
            FullRefreshDefinition request = Optional.ofNullable(refresh).orElseThrow(() -> needsFullRefresh(fields));
            UUID refreshId = queueWithEdit(table, next, request, caller);
            edits.ofDefinition(caller, Edit.Action.EDIT, table, next, refreshId);
            return Optional.of(refreshId);
        }
        TableState.load(session, table.id())
                .ifPresent(state -> Upkeep.adopt(
                        session,
                        catalog.present(table),
                        next.spec(),
                        state,
                        editOf(table, next, state).addedColumns()));
        table.redefine(next);
        edits.ofDefinition(caller, Edit.Action.EDIT, table, next, null);
        return Optional.empty();
    }

    /** Saves nothing, and queues a dry run of the full refresh that the same request would otherwise queue. */
    private Saved<TableDefinition> tryOut(
            LakeTable table,
            TableDefinition next,
            FullRefreshDefinition refresh,
            @Nullable String ifMatch,
            Caller caller) {
        ETags.requireMatch(ifMatch, table.eTag());
        pendingAlready(table, next);
        boolean wanted = !refresh.isConditional()
                || !fieldsNeedingFullRefresh(table, next).isEmpty();
        return new Saved<>(next, table.eTag(), false, wanted ? queueWithEdit(table, next, refresh, caller) : null);
    }

    /** None for a table that has no rows yet. The definition must be valid. */
    public List<String> fieldsNeedingFullRefresh(LakeTable table, TableDefinition next) {
        return TableState.load(session, table.id())
                .map(state -> editOf(table, next, state).fieldsNeedingFullRefresh())
                .orElse(List.of());
    }

    private UUID queueWithEdit(LakeTable table, TableDefinition next, FullRefreshDefinition refresh, Caller caller) {
        TableState.load(session, table.id())
                .ifPresent(state -> new Reshape(
                                session,
                                catalog.present(table),
                                editOf(table, next, state).after())
                        .refuseIfBlocked());
        return queue.queueFull(table, refresh, next, caller);
    }

    private static TableEdit editOf(LakeTable table, TableDefinition next, TableState state) {
        return new TableEdit(
                table.target().spec().plus(state.addedColumns()), next.spec().plus(state.addedColumns()));
    }

    private static HighwaterException nothingToTryOn() {
        return Violations.refusal("fullRefresh.dryRun", "is for a table that exists; preview tries a new definition");
    }

    private static HighwaterException needsFullRefresh(List<String> fields) {
        return new Violations.Refusal(
                ErrorCode.FULL_REFRESH_REQUIRED,
                "Changing %s changes what the present rows mean. Send the edit with \"fullRefresh\": {}"
                        .formatted(String.join(", ", fields)),
                fields.stream()
                        .map(field -> new Violations.Violation(field, "can change only with a full refresh"))
                        .toList());
    }

    private static HighwaterException exists(String name) {
        return new HighwaterException(
                ErrorCode.ALREADY_EXISTS, "Table %s exists. PUT replaces its definition".formatted(name));
    }
}
