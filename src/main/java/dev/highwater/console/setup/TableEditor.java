package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.catalog.LakeTable;
import dev.highwater.catalog.Saved;
import dev.highwater.catalog.TableEditing;
import dev.highwater.catalog.Tables;
import dev.highwater.console.ApiRequest;
import dev.highwater.console.FormErrors;
import dev.highwater.console.Routes;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.Guard;
import dev.highwater.model.Limits;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import dev.highwater.refresh.History;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.refresh.status.Statuses;
import dev.highwater.store.sql.Target;
import dev.highwater.web.Submitted;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;

/** Says how an edit stands, and saves or tries it. */
@Component
record TableEditor(
        Tables tables,
        TableEditing editing,
        Statuses statuses,
        History history,
        TakenNames takenNames,
        Limits limits,
        Clock clock) {

    Optional<RefreshOutcome> outcomeOf(TableDraft draft) {
        return Optional.ofNullable(draft.lastRefresh())
                .flatMap(last -> history.find(last.refreshId())
                        .map(refresh -> new RefreshOutcome(
                                refresh, last.lifted(), last.subject().equals(draft.subject()))));
    }

    ModelAndView page(LakeTable table, TableDraft draft, Optional<RefreshOutcome> outcome, Caller caller) {
        TableStatus status = statuses.of(table);
        List<Guard> allow = confirmed(draft, outcome);
        DefinitionJson request = draft.request(allow, false);
        ModelAndView page = new ModelAndView("console/setup/table")
                .addObject("source", table.source().name())
                .addObject("table", table.name())
                .addObject("form", draft.form())
                .addObject("state", draft.state())
                .addObject("choice", draft.choice())
                .addObject("status", status)
                .addObject("outcome", outcome.orElse(null))
                .addObject("liftsGuard", !allow.isEmpty())
                .addObject("calls", List.of(new ApiRequest("Edit the table", "PUT", route(table), request.json())));
        Submitted<TableDefinition> body = request.as(TableDefinition.class);
        draft.choice().check(body.violations());
        TableSpec spec = body.value().validate(limits, body.violations());
        Optional.ofNullable(body.value().fullRefresh()).ifPresent(refresh -> refresh.validate(spec, body.violations()));
        Target wanted = new Target(table.id(), table.source().name(), spec);
        TakenNames.Lookup inDatabase = takenNames.seenBy(caller);
        page.addObject("leftBehind", inDatabase.isLeftBehind(wanted, body.violations()));
        boolean moves = !wanted.liesWith(table.target());
        if (moves) {
            inDatabase.check(wanted, draft.choice().takesOver(), body.violations());
        }
        return FormErrors.from(body.violations()::throwIfAny)
                .map(errors -> page.addObject("errors", errors.renamed(draft.form()::inputOf)))
                .orElseGet(() -> page.addObject(
                        "effect",
                        Consequences.of(
                                draft,
                                body.value(),
                                editing.fieldsNeedingFullRefresh(table, body.value()),
                                moves,
                                status,
                                clock.instant())));
    }

    /** Keeps a change from passing for a part of the edit that a refresh is saving, or has saved. */
    void change(TableDraft draft, Runnable change) {
        DefinitionJson before = draft.subject();
        change.run();
        if (before.equals(draft.subject())) {
            return;
        }
        Optional<RefreshOutcome> outcome = outcomeOf(draft);
        if (outcome.filter(RefreshOutcome::isSaving).isPresent()) {
            throw LastPage.refusal(
                    "Another tab is saving this form with a full refresh, so nothing was taken from this one");
        }
        if (outcome.filter(RefreshOutcome::isSaved).isPresent()) {
            draft.forgetRefresh();
        }
    }

    /** A second click on the button starts no second refresh. */
    void send(LakeTable table, TableDraft draft, boolean dryRun, Caller caller) {
        Optional<RefreshOutcome> outcome = outcomeOf(draft);
        if (outcome.filter(last -> last.isSaving() || last.isSaved()).isPresent()) {
            return;
        }
        if (dryRun && !draft.choice().asked()) {
            throw Violations.refusal(FullRefreshChoice.ASKED, "must be chosen for a dry run");
        }
        List<Guard> allow = confirmed(draft, outcome);
        Submitted<TableDefinition> body = draft.request(allow, dryRun).as(TableDefinition.class);
        draft.choice().check(body.violations());
        Saved<TableDefinition> saved = tables.put(
                table.source().name(), table.name(), body, draft.opened().eTag(), caller);
        OpenedDefinition present = saved.eTag().equals(draft.opened().eTag())
                ? draft.opened()
                : new OpenedDefinition(DefinitionJson.of(saved.definition()), saved.eTag());
        UUID refreshId = saved.refreshId();
        draft.sent(present, refreshId == null ? null : new StartedRefresh(refreshId, draft.subject(), allow));
    }

    static String route(LakeTable table) {
        return Routes.table(table.source().name(), table.name());
    }

    private static List<Guard> confirmed(TableDraft draft, Optional<RefreshOutcome> outcome) {
        return Stream.concat(outcome.stream().flatMap(last -> last.liftable().stream()), Stream.of(Guard.TARGET_EXISTS))
                .filter(draft.choice().confirmed()::contains)
                .toList();
    }
}
