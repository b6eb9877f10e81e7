package dev.highwater.catalog;

import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.definition.TableEdit;
import dev.highwater.store.Ownership;
import dev.highwater.store.Reshape;
import dev.highwater.store.Session;
import dev.highwater.store.TableState;
import dev.highwater.store.Target;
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
class Tables {

    private final Catalog catalog;
    private final TableRepository tables;
    private final RefreshQueue queue;
    private final Session session;
    private final Limits limits;

    Tables(Catalog catalog, TableRepository tables, RefreshQueue queue, JdbcClient jdbc, Limits limits) {
        this.catalog = catalog;
        this.tables = tables;
        this.queue = queue;
        this.session = new Session(jdbc);
        this.limits = limits;
    }

    List<TableDefinition> list(String source, String after, int limit) {
        return tables.findBySourceAndNameGreaterThanOrderByName(catalog.source(source), after, Limit.of(limit)).stream()
                .map(LakeTable::definition)
                .toList();
    }

    Saved<TableDefinition> create(String sourceName, Submitted<TableDefinition> body) {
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
        return insert(source, body.value(), null);
    }

    Saved<TableDefinition> put(
            String sourceName, String name, Submitted<TableDefinition> body, @Nullable String ifMatch) {
        Source source = catalog.source(sourceName);
        TableDefinition definition = body.value().stored(name);
        FullRefreshDefinition refresh = body.value().fullRefresh();
        Saved.requireSameName(definition.name(), name, body.violations());
        TableSpec spec = definition.validate(limits, body.violations());
        if (refresh != null) {
            refresh.validate(spec, body.violations());
        }
        body.violations().throwIfAny();
        // What changes nothing need not wait for a refresh that is committing.
        boolean changesNothing = refresh == null
                && tables.existsBySourceAndNameAndDefinition(source, name, StoredJson.write(definition));
        LakeTable table = (changesNothing ? tables.findBySourceAndName(source, name) : lock(source, name)).orElse(null);
        ETags.requireMatch(ifMatch, table == null ? null : table.eTag());
        return table == null ? insert(source, definition, refresh) : edit(table, definition, refresh);
    }

    /** Refreshes of the table that are under way find it gone, and end as canceled. */
    void delete(String source, String name, boolean dropData, @Nullable String ifMatch) {
        LakeTable table = lock(catalog.source(source), name).orElseThrow(() -> Catalog.noTable(source, name));
        ETags.requireMatch(ifMatch, table.eTag());
        Upkeep.release(session, table.target(), dropData);
        tables.delete(table);
    }

    private Optional<LakeTable> lock(Source source, String name) {
        session.limitLockWaits();
        return tables.lock(source.id(), name);
    }

    private Saved<TableDefinition> insert(
            Source source, TableDefinition definition, @Nullable FullRefreshDefinition refresh) {
        LakeTable table = new LakeTable(source, definition);
        if (Ownership.of(session, table.target()) != Ownership.ABSENT) {
            throw Ownership.taken(table.target());
        }
        try {
            tables.saveAndFlush(table);
        } catch (DataIntegrityViolationException raced) {
            throw exists(table.name());
        }
        // A cutoff has to be stored even where nothing else would call for a full refresh.
        if (refresh != null && (!refresh.isConditional() || refresh.processIncrementalFrom() != null)) {
            return new Saved<>(definition, table.eTag(), true, queue.queueFull(table, refresh, null));
        }
        if (source.spec().schedule().enabled()) {
            queue.queueFirstLoad(table);
        }
        return new Saved<>(definition, table.eTag(), true, null);
    }

    private Saved<TableDefinition> edit(
            LakeTable table, TableDefinition next, @Nullable FullRefreshDefinition refresh) {
        Optional<UUID> waitsFor = pendingAlready(table, next)
                .or(() -> table.isDefinedAs(next) ? Optional.empty() : change(table, next, refresh));
        if (waitsFor.isPresent()) {
            return new Saved<>(next, table.eTag(), false, waitsFor.get());
        }
        UUID refreshId = refresh == null || refresh.isConditional() ? null : queue.queueFull(table, refresh, null);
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
    private Optional<UUID> change(LakeTable table, TableDefinition next, @Nullable FullRefreshDefinition refresh) {
        TableState state = TableState.load(session, table.id()).orElse(null);
        if (state != null) {
            Target present = catalog.present(table);
            TableEdit edit = new TableEdit(present.spec(), next.spec().plus(state.addedColumns()));
            List<String> fields = edit.fieldsNeedingFullRefresh();
            if (!fields.isEmpty()) {
                FullRefreshDefinition request =
                        Optional.ofNullable(refresh).orElseThrow(() -> needsFullRefresh(fields));
                new Reshape(session, present, edit.after()).refuseIfBlocked();
                return Optional.of(queue.queueFull(table, request, next));
            }
            Upkeep.adopt(session, present, next.spec(), state, edit.addedColumns());
        }
        table.redefine(next);
        return Optional.empty();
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
