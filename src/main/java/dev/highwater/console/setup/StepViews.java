package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.console.ApiRequest;
import dev.highwater.console.FormErrors;
import dev.highwater.console.Routes;
import dev.highwater.definition.Schedule;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.AllowedRoots;
import dev.highwater.storage.Entry;
import dev.highwater.web.Submitted;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.ModelAndView;

/** Puts together the page of each step. */
@Component
record StepViews(StepChecks checks, DraftLake lake, AllowedRoots roots, Clock clock) {

    private static final int RUNS_SHOWN = 3;

    /** A folder on the way from the storage's root to the one that is shown. */
    record Crumb(String name, String path) {}

    ModelAndView storage(SourceDraft draft, Caller caller) {
        return page(draft, Step.STORAGE, List.of(SourceSaver.sourceRequest(draft)))
                .addObject("roots", caller.sources() == null ? roots.roots() : List.of())
                .addObject(
                        "errors",
                        draft.isStorageSubmitted()
                                ? checks.ofSource(Step.STORAGE, draft, caller).orElse(null)
                                : null);
    }

    ModelAndView folder(SourceDraft draft, String path, List<String> after, Caller caller) {
        ModelAndView page = page(draft, Step.BROWSE, List.of(discoveryRequest(draft, path)))
                .addObject("address", draft.address(Step.BROWSE) + "?" + Routes.parameter("path", path))
                .addObject("path", path)
                .addObject("crumbs", crumbs(path));
        try {
            return page.addObject("entries", lake.browse(draft, path, after, caller));
        } catch (HighwaterException refused) {
            return FormErrors.isBusy(refused)
                    ? FormErrors.showBusy(page, refused)
                    : page.addObject("unreadable", FormErrors.of(refused).message());
        }
    }

    ModelAndView tables(SourceDraft draft) {
        return page(draft, Step.TABLES, List.of(discoveryRequest(draft, draft.folder())));
    }

    ModelAndView columns(SourceDraft draft, Candidate table, Caller caller) {
        Map<Integer, FormErrors> errors = checks.ofTables(draft, caller);
        return page(draft, Step.COLUMNS, List.of(SourceSaver.tableRequest(draft, table)))
                .addObject("address", draft.address(table))
                .addObject("state", draft.stateOf(Step.COLUMNS, table.id()))
                .addObject("candidate", table)
                .addObject("form", table.form())
                .addObject("leftBehind", checks.meetsLeftTable(draft, table, caller))
                .addObject("faulty", errors.keySet())
                .addObject("errors", errors.get(table.id()));
    }

    ModelAndView schedule(SourceDraft draft, Caller caller) {
        return page(draft, Step.SCHEDULE, List.of(SourceSaver.sourceRequest(draft)))
                .addObject(
                        "errors", checks.ofSource(Step.SCHEDULE, draft, caller).orElse(null))
                .addObject("runs", nextRuns(draft))
                .addObject("cores", Runtime.getRuntime().availableProcessors());
    }

    ModelAndView save(SourceDraft draft, Caller caller) {
        OpenedDefinition opened = draft.opened();
        List<String> changed = opened == null
                ? List.of()
                : opened.definition().differences(draft.form().toShow());
        return page(draft, Step.SAVE, SourceSaver.requests(draft))
                .addObject("runs", nextRuns(draft))
                .addObject("review", Review.ofSource(draft.form()))
                .addObject("faults", checks.ofTables(draft, caller))
                .addObject("changed", ChangeWords.of(changed))
                .addObject("changesStorage", changed.contains("storage"));
    }

    private static ModelAndView page(SourceDraft draft, Step step, List<ApiRequest> requests) {
        return new ModelAndView("console/setup/" + step.wireName())
                .addObject("draft", draft)
                .addObject("form", draft.form())
                .addObject("step", step)
                .addObject("state", draft.stateOf(step, null))
                .addObject("address", draft.address(step))
                .addObject("calls", requests);
    }

    private static ApiRequest discoveryRequest(SourceDraft draft, String path) {
        String purpose = draft.existing() == null ? "Find tables, once the source is saved" : "Find tables";
        return new ApiRequest(purpose, "POST", SourceSaver.route(draft) + "/discover", Map.of("path", path));
    }

    private static List<Crumb> crumbs(String path) {
        List<Crumb> crumbs = new ArrayList<>();
        for (String rest = path; !rest.isEmpty(); rest = rest.substring(0, Math.max(0, rest.lastIndexOf('/')))) {
            crumbs.add(0, new Crumb(Entry.nameOf(rest), rest));
        }
        return crumbs;
    }

    /** None if the schedule is off or faulty. */
    private List<Instant> nextRuns(SourceDraft draft) {
        Submitted<SourceDefinition> body = draft.form().definition().as(SourceDefinition.class);
        Schedule schedule = body.value().resolve(body.violations()).schedule();
        return body.violations().has("schedule.cron") || body.violations().has("schedule.timeZone")
                ? List.of()
                : Stream.iterate(schedule.next(clock.instant()), Objects::nonNull, schedule::next)
                        .limit(RUNS_SHOWN)
                        .toList();
    }
}
