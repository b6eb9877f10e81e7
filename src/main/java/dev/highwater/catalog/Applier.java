package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.catalog.ApplyRequest.OtherTables;
import dev.highwater.catalog.Plan.Action;
import dev.highwater.catalog.Plan.TableStep;
import dev.highwater.definition.Fields;
import dev.highwater.definition.FullRefreshDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.store.sql.Session;
import dev.highwater.web.ETags;
import dev.highwater.web.Submitted;
import jakarta.persistence.EntityManager;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Saves a source with its tables, wholly or not at all, by the rules that hold for each of them alone. */
@Service
@Transactional
public class Applier {

    private final Catalog catalog;
    private final SourceRepository stored;
    private final Sources sources;
    private final Tables tables;
    private final RefreshQueue queue;
    private final EntityManager entities;
    private final JdbcClient jdbc;
    private final Planner.Services services;

    Applier(
            Catalog catalog,
            SourceRepository stored,
            Sources sources,
            Tables tables,
            TableEditing editing,
            RefreshQueue queue,
            EntityManager entities,
            JdbcClient jdbc) {
        this.catalog = catalog;
        this.stored = stored;
        this.sources = sources;
        this.tables = tables;
        this.queue = queue;
        this.entities = entities;
        this.jdbc = jdbc;
        this.services = new Planner.Services(sources, tables, editing, tables.targets(), queue, new Session(jdbc));
    }

    /** The ETag is held against the source's definition. */
    public Plan apply(String name, Submitted<ApplyRequest> body, @Nullable String ifMatch, Caller caller) {
        ApplyRequest request = body.value();
        if (!request.onlyPlans() && body.violations().isEmpty()) {
            lock(name, request);
        }
        Source present = stored.findByName(name).orElse(null);
        Plan plan = new Planner(
                        services, name, present, present == null ? List.of() : catalog.tablesOf(present), body, caller)
                .plan();
        ETags.requireMatch(ifMatch, present == null ? null : present.eTag());
        if (request.onlyPlans()) {
            return plan;
        }
        // Each step reads what it changes again, under its lock.
        entities.clear();
        removeOthers(name, plan.tablesTo(Action.REMOVE), request.fateOfOthers(), caller);
        if (request.source() != null && plan.source().action() != Action.NONE) {
            boolean created = sources.put(name, Submitted.of(request.source()), ifMatch, caller)
                    .created();
            if (!created && request.onlyCreates()) {
                throw Sources.exists(name);
            }
        }
        return new Plan(plan.source(), saveTables(name, request, plan.tables(), caller));
    }

    /** New tables come last, since they may want the targets that edits give up. */
    static List<Integer> inOrderOfSaving(List<TableDefinition> tables, Predicate<String> isDefined) {
        return IntStream.range(0, tables.size())
                .boxed()
                .sorted(Comparator.comparing(index ->
                        !isDefined.test(requireNonNull(tables.get(index).name()))))
                .toList();
    }

    /** Has a refusal name the table of the request that it is about. */
    static <T> T about(String field, TableDefinition table, Supplier<T> step) {
        try {
            return step.get();
        } catch (HighwaterException refused) {
            throw Violations.Refusal.within(field, "Table " + table.name(), refused);
        }
    }

    /**
     * Waits for another request on this source, and then takes the rows of the tables that change. An edit of one table
     * also locks its row before its target and its source, so the two cannot deadlock.
     */
    private void lock(String name, ApplyRequest request) {
        jdbc.sql("select count(*) from pg_advisory_xact_lock(hashtext('highwater apply'), hashtext(?))")
                .param(name)
                .query(Long.class)
                .single();
        services.session().limitLockWaits();
        List<TableDefinition> listed = Fields.elements(request.tables());
        jdbc.sql("""
                        select t.id from highwater.lake_table t join highwater.source s on s.id = t.source_id
                        where s.name = ? and (? or t.name = any(?)) and t.definition <> all(?)
                        order by t.id for no key update of t""")
                .params(name, request.fateOfOthers() != OtherTables.KEEP)
                .param(listed.stream().map(TableDefinition::name).toArray(String[]::new))
                .param(listed.stream()
                        .map(table -> StoredJson.write(table.stored(null)))
                        .toArray(String[]::new))
                .query(Long.class)
                .list();
    }

    private void removeOthers(String source, List<String> names, OtherTables fate, Caller caller) {
        if (fate == OtherTables.REFUSE && !names.isEmpty()) {
            throw new HighwaterException(
                    ErrorCode.TABLES_NOT_LISTED,
                    "Source %s also has %s. List them, or allow their removal"
                            .formatted(source, String.join(", ", names)));
        }
        names.forEach(name -> tables.delete(source, name, fate == OtherTables.DROP, null, caller));
        entities.flush();
    }

    private List<TableStep> saveTables(String source, ApplyRequest request, List<TableStep> planned, Caller caller) {
        List<TableDefinition> listed = Fields.elements(request.tables());
        List<String> created = planned.stream()
                .filter(step -> step.action() == Action.CREATE)
                .map(TableStep::name)
                .toList();
        List<TableStep> steps = new ArrayList<>(planned);
        List<LakeTable> toLoad = new ArrayList<>();
        for (int index : inOrderOfSaving(listed, name -> !created.contains(name))) {
            TableDefinition table = listed.get(index);
            TableStep step = steps.get(index);
            FullRefreshDefinition own = table.fullRefresh();
            if (step.action() == Action.NONE && (own == null || own.isConditional())) {
                continue;
            }
            Saved<TableDefinition> saved = about("tables[" + index + "]", table, () -> {
                Saved<TableDefinition> result = tables.save(
                        catalog.source(source),
                        table.stored(null),
                        request.refreshOf(table),
                        null,
                        caller,
                        toLoad::add);
                if (!result.created() && request.onlyCreates()) {
                    throw Tables.exists(step.name());
                }
                return result;
            });
            entities.flush();
            steps.set(index, step.queued(saved.refreshId()));
        }
        if (!toLoad.isEmpty()) {
            UUID firstLoad = queue.queueFirstLoad(toLoad, caller);
            List<String> names = toLoad.stream().map(LakeTable::name).toList();
            steps.replaceAll(step -> names.contains(step.name()) ? step.queued(firstLoad) : step);
        }
        return steps;
    }
}
