package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.highwater.access.Caller;
import dev.highwater.catalog.ApplyRequest.OtherTables;
import dev.highwater.catalog.Plan.Action;
import dev.highwater.catalog.Plan.SourceStep;
import dev.highwater.catalog.Plan.TableStep;
import dev.highwater.definition.FieldChange;
import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Guard;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.store.ledger.TableState;
import dev.highwater.store.schema.Ownership;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import dev.highwater.web.Submitted;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Holds one request against what is defined. It refuses what saving would, but for a full refresh or a removal that the
 * request does not allow. It writes nothing, and locks no user's table.
 */
final class Planner {

    private static final FullRefreshDefinition ANY_TAKEOVER =
            new FullRefreshDefinition(null, List.of(Guard.TARGET_EXISTS), true, null);
    private static final Pattern COLUMN_INDEX = Pattern.compile("^columns\\[(\\d+)]");

    record Services(
            Sources sources,
            Tables tables,
            TableEditing editing,
            Targets targets,
            RefreshQueue queue,
            Session session) {}

    private final Services services;
    private final String sourceName;
    private final @Nullable Source present;
    private final ApplyRequest request;
    private final Violations violations;
    private final Caller caller;
    private final Map<String, LakeTable> defined;
    private final List<LakeTable> leaving;

    /** The targets that the steps before those of new tables give up, and whether a table is left there. */
    private final Map<String, Boolean> vacated = new HashMap<>();

    Planner(
            Services services,
            String sourceName,
            @Nullable Source present,
            List<LakeTable> tables,
            Submitted<ApplyRequest> body,
            Caller caller) {
        this.services = services;
        this.sourceName = sourceName;
        this.present = present;
        this.request = body.value();
        this.violations = body.violations();
        this.caller = caller;
        this.defined = tables.stream().collect(toMap(LakeTable::name, table -> table));
        Set<String> listed = new HashSet<>();
        Fields.elements(request.tables()).forEach(table -> listed.add(table.name()));
        this.leaving = request.fateOfOthers() == OtherTables.KEEP
                ? List.of()
                : tables.stream()
                        .filter(table -> !listed.contains(table.name()))
                        .toList();
    }

    Plan plan() {
        request.validate(violations);
        SourceDefinition source = checkedSource();
        checkTables(source.icebergCatalog() != null);
        violations.throwIfAny();
        for (LakeTable table : leaving) {
            vacated.put(table.target().name(), request.fateOfOthers() != OtherTables.DROP && isLoaded(table));
        }
        List<TableDefinition> tables = Fields.elements(request.tables());
        TableStep[] steps = new TableStep[tables.size()];
        for (int index : Applier.inOrderOfSaving(tables, defined::containsKey)) {
            TableDefinition table = tables.get(index);
            steps[index] = Applier.about("tables[" + index + "]", table, () -> stepTo(table));
        }
        List<TableStep> all = new ArrayList<>(List.of(steps));
        leaving.forEach(table -> all.add(TableStep.plain(table.name(), Action.REMOVE)));
        return new Plan(stepTo(source), all);
    }

    private SourceDefinition checkedSource() {
        if (request.source() == null) {
            if (present == null) {
                violations.throwIfAny();
                throw Catalog.noSource(sourceName);
            }
            return present.definition();
        }
        if (present != null && request.onlyCreates()) {
            throw Sources.exists(sourceName);
        }
        SourceDefinition source = request.source().named(sourceName);
        violations.checkPart("source.", own -> {
            Saved.requireSameName(source.name(), sourceName, own);
            services.sources()
                    .check(
                            new Submitted<>(source, own),
                            present,
                            leaving.stream().map(LakeTable::name).collect(toSet()),
                            caller);
        });
        return source;
    }

    private void checkTables(boolean hasCatalog) {
        Set<String> names = new HashSet<>();
        Set<String> targets = new HashSet<>();
        Fields.each(
                request.tables(),
                "tables",
                (table, field) -> Applier.about(field, table, () -> {
                    violations.checkPart(field + ".", own -> {
                        TableSpec spec = checked(table, hasCatalog, own);
                        if (!names.add(spec.name())) {
                            own.add("name", "is that of an earlier table");
                        } else if (own.isEmpty() && !targets.add(new Target(Target.UNSAVED, sourceName, spec).name())) {
                            own.add("target", "is that of an earlier table");
                        }
                    });
                    return table;
                }));
    }

    private TableSpec checked(TableDefinition table, boolean hasCatalog, Violations own) {
        TableSpec spec = services.tables().validate(sourceName, hasCatalog, table, own);
        if (table.fullRefresh() != null) {
            table.fullRefresh().validate(spec, own);
            ApplyRequest.refuseDryRun(table.fullRefresh(), own);
        }
        return spec;
    }

    private SourceStep stepTo(SourceDefinition source) {
        if (present == null) {
            return new SourceStep(sourceName, Action.CREATE, FieldChange.between(null, source));
        }
        List<FieldChange> changes = new ArrayList<>(FieldChange.between(present.definition(), source));
        services.sources().changedSecrets(present, source).forEach(field -> changes.add(FieldChange.ofSecret(field)));
        return new SourceStep(sourceName, changes.isEmpty() ? Action.NONE : Action.CHANGE, changes);
    }

    private TableStep stepTo(TableDefinition sent) {
        TableDefinition next = sent.stored(null);
        String name = requireNonNull(next.name());
        LakeTable table = defined.get(name);
        if (table == null) {
            boolean takesOver = takesOver(new Target(Target.UNSAVED, sourceName, next.spec()), null);
            return new TableStep(name, Action.CREATE, FieldChange.between(null, next), List.of(), takesOver, null);
        }
        if (request.onlyCreates()) {
            throw Tables.exists(name);
        }
        Optional<RefreshQueue.PendingEdit> pending = services.queue().pendingEdit(table);
        if (pending.isPresent()) {
            return TableStep.plain(name, Action.NONE).queued(pending.get().requireSameAs(next));
        }
        List<FieldChange> changes = table.isDefinedAs(next) ? List.of() : FieldChange.between(table.definition(), next);
        if (changes.isEmpty()) {
            return isLoaded(table) ? TableStep.plain(name, Action.NONE) : stepOfUnloaded(table, sent);
        }
        Target wanted = new Target(table.id(), sourceName, next.spec());
        boolean moves = !wanted.liesWith(table.target());
        boolean takesOver = takesOver(wanted, table.target());
        if (takesOver && !moves) {
            requireTakeoverAllowed(table, sent);
        }
        List<String> fields = services.editing().checkedFieldsNeedingFullRefresh(table, next);
        if (moves && fields.isEmpty()) {
            vacated.put(table.target().name(), false);
        }
        return new TableStep(
                name,
                Action.CHANGE,
                changes,
                fields.stream().map(field -> byColumnName(field, next)).toList(),
                takesOver,
                null);
    }

    /** For a definition that is saved as it was sent, but whose first load or takeover has not committed. */
    private TableStep stepOfUnloaded(LakeTable table, TableDefinition sent) {
        Optional<UUID> load = services.queue().pendingLoad(table);
        if (load.isPresent()
                || services.targets().catalog().leftFor(table.target()).isEmpty()) {
            return TableStep.plain(table.name(), Action.NONE).queued(load.orElse(null));
        }
        requireTakeoverAllowed(table, sent);
        return new TableStep(table.name(), Action.CHANGE, List.of(), List.of(), true, null);
    }

    /** Saving looks for a left table only where a target is new, and so would leave this takeover undone. */
    private void requireTakeoverAllowed(LakeTable table, TableDefinition sent) {
        FullRefreshDefinition refresh = request.refreshOf(sent);
        if (!request.onlyPlans() && (refresh == null || !refresh.allows(Guard.TARGET_EXISTS))) {
            throw Ownership.taken(services.session(), table.target());
        }
    }

    /** Fails if the target cannot be had. One that an earlier step gives up is checked in saving, once it is free. */
    private boolean takesOver(Target wanted, @Nullable Target now) {
        Boolean left = vacated.get(wanted.name());
        return left != null
                ? left
                : !requireNonNull(services.targets().check(wanted, now, ANY_TAKEOVER, caller))
                        .isConditional();
    }

    private boolean isLoaded(LakeTable table) {
        return TableState.load(services.session(), table.id()).isPresent();
    }

    private static String byColumnName(String field, TableDefinition table) {
        return COLUMN_INDEX
                .matcher(field)
                .replaceFirst(index -> Matcher.quoteReplacement("columns[%s]"
                        .formatted(Fields.elements(table.columns())
                                .get(Integer.parseInt(index.group(1)))
                                .name())));
    }
}
