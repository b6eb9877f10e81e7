package dev.highwater.catalog;

import dev.highwater.access.Caller;
import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.store.ledger.ErasureList;
import dev.highwater.store.schema.LeftTable;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import dev.highwater.web.ETags;
import dev.highwater.web.Submitted;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
    private final TableEditing editing;
    private final Edits edits;
    private final Session session;
    private final Targets targets;
    private final Limits limits;

    Tables(
            Catalog catalog,
            TableRepository tables,
            RefreshQueue queue,
            TableEditing editing,
            Edits edits,
            JdbcClient jdbc,
            Limits limits) {
        this.catalog = catalog;
        this.tables = tables;
        this.queue = queue;
        this.editing = editing;
        this.edits = edits;
        this.session = new Session(jdbc);
        this.targets = new Targets(session, catalog, new TargetClaims(session, tables, queue));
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
        String name = validate(source, body.value(), body.violations()).name();
        body.violations().throwIfAny();
        if (tables.findBySourceAndName(source, name).isPresent()) {
            throw exists(name);
        }
        return insert(source, body.value(), null, caller, loadAlone(caller));
    }

    public Saved<TableDefinition> put(
            String sourceName, String name, Submitted<TableDefinition> body, @Nullable String ifMatch, Caller caller) {
        Source source = catalog.source(sourceName);
        TableDefinition definition = body.value().stored(name);
        FullRefreshDefinition refresh = body.value().fullRefresh();
        Saved.requireSameName(definition.name(), name, body.violations());
        TableSpec spec = validate(source, definition, body.violations());
        if (refresh != null) {
            refresh.validate(spec, body.violations());
        }
        body.violations().throwIfAny();
        return save(source, definition, refresh, ifMatch, caller, loadAlone(caller));
    }

    /**
     * Creates or edits a table whose definition has been validated.
     *
     * @param firstLoad is given a new table that is to be loaded unasked
     */
    Saved<TableDefinition> save(
            Source source,
            TableDefinition definition,
            @Nullable FullRefreshDefinition refresh,
            @Nullable String ifMatch,
            Caller caller,
            Consumer<LakeTable> firstLoad) {
        TableSpec spec = definition.spec();
        String name = spec.name();

        // What changes nothing need not wait for a refresh that is committing.
        boolean changesNothing = refresh == null
                ? tables.existsBySourceAndNameAndDefinition(source, name, StoredJson.write(definition))
                : refresh.onlyCounts();
        LakeTable table = (changesNothing ? tables.findBySourceAndName(source, name) : lock(source, name)).orElse(null);
        ETags.requireMatch(ifMatch, table == null ? null : table.eTag());
        if (table == null) {
            return insert(source, definition, refresh, caller, firstLoad);
        }
        FullRefreshDefinition needed =
                targets.check(new Target(table.id(), source.name(), spec), table.target(), refresh, caller);
        return needed != null && needed.onlyCounts()
                ? editing.tryOut(table, definition, needed, caller)
                : editing.edit(table, definition, needed, caller);
    }

    /** Refreshes of the table that are under way find it gone, and end as canceled. */
    public void delete(String source, String name, boolean dropData, @Nullable String ifMatch, Caller caller) {
        LakeTable table = lock(catalog.source(source), name).orElseThrow(() -> Catalog.noTable(source, name));
        ETags.requireMatch(ifMatch, table.eTag());
        Ownership.release(session, table.target(), dropData);
        LeftTable.record(session, table.target(), StoredJson.write(table.definition()));
        tables.delete(table);
        edits.ofTable(caller, Edit.Action.DELETE, table, null);
    }

    Targets targets() {
        return targets;
    }

    private TableSpec validate(Source source, TableDefinition definition, Violations violations) {
        return validate(source.name(), source.spec().icebergCatalog() != null, definition, violations);
    }

    TableSpec validate(String source, boolean hasCatalog, TableDefinition definition, Violations violations) {
        TableSpec spec = definition.validate(limits, violations);
        IcebergCatalogDefinition.requireFor(spec.input(), hasCatalog, violations);
        if (violations.isEmpty()) {
            new ErasureList(session, source, spec.name()).requireSameKey(spec);
        }
        return spec;
    }

    private Optional<LakeTable> lock(Source source, String name) {
        session.limitLockWaits();
        return tables.lock(source.id(), name);
    }

    private Saved<TableDefinition> insert(
            Source source,
            TableDefinition definition,
            @Nullable FullRefreshDefinition asked,
            Caller caller,
            Consumer<LakeTable> firstLoad) {
        LakeTable table = new LakeTable(source, definition);
        // Only a definition can have a refresh, so that of a takeover is saved even for a dry run.
        if (asked != null && asked.onlyCounts() && !targets.takesOver(table.target(), asked)) {
            throw nothingToTryOn();
        }
        FullRefreshDefinition refresh = targets.check(table.target(), null, asked, caller);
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
            firstLoad.accept(table);
        }
        return new Saved<>(definition, table.eTag(), true, null);
    }

    private Consumer<LakeTable> loadAlone(Caller caller) {
        return table -> queue.queueFirstLoad(List.of(table), caller);
    }

    private static HighwaterException nothingToTryOn() {
        return Violations.refusal("fullRefresh.dryRun", "is for a table that exists; preview tries a new definition");
    }

    static HighwaterException exists(String name) {
        return new HighwaterException(
                ErrorCode.ALREADY_EXISTS, "Table %s exists. PUT replaces its definition".formatted(name));
    }
}
