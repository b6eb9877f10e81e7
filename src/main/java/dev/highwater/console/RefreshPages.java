package dev.highwater.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.model.Warning;
import dev.highwater.refresh.History;
import dev.highwater.refresh.Mode;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.Refresh.TableResult;
import dev.highwater.refresh.RefreshStatus;
import dev.highwater.refresh.WorkUnit;
import dev.highwater.refresh.status.SourceStatus.TableStatus;
import dev.highwater.refresh.status.Statuses;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

@Controller
record RefreshPages(Catalog catalog, History history, Statuses statuses, Clock clock) {

    private static final PageRequest ON_TIMELINE = new PageRequest(20_000, List.of());
    private static final int FILES_PER_PAGE = 25;
    private static final int TABLES_PER_PAGE = 25;

    @Needs(Permission.STATUS)
    @GetMapping("/console/refreshes/{id}")
    ModelAndView refresh(
            @PathVariable String id,
            @RequestParam(defaultValue = "1") int page,
            PageRequest files,
            @AuthenticationPrincipal Caller caller) {
        Refresh refresh = history.get(id, caller);
        Slice<TableResult> tables = Slice.of(
                refresh.tables().stream()
                        .sorted(Comparator.comparing(table -> table.error() == null))
                        .toList(),
                page,
                TABLES_PER_PAGE);
        Page<WorkUnit> drawn = history.filesOf(refresh, ON_TIMELINE);
        return new ModelAndView("console/refresh")
                .addObject("r", refresh)
                .addObject("slice", tables)
                .addObject("meter", refresh.status().isActive() ? Meter.of(List.of(refresh), 0) : null)
                .addObject("actions", Action.offeredTo(caller, actions(refresh)))
                .addObject(
                        "filesWaiting",
                        refresh.tables().stream()
                                .mapToLong(TableResult::filesWaiting)
                                .sum())
                .addObject("whyTheyWait", whyFilesWait(refresh))
                .addObject("whyNoFile", whyNoFile(refresh))
                .addObject("remedies", remedies(refresh, tables.items(), caller))
                .addObject("mends", mends(refresh, tables.items(), caller))
                .addObject("drawn", drawn)
                .addObject(
                        "timeline",
                        Timeline.of(drawn.items(), requireNonNullElse(refresh.finishedAt(), clock.instant())))
                .addObject("files", history.filesOf(refresh, new PageRequest(FILES_PER_PAGE, files.after())));
    }

    private static List<Action> actions(Refresh refresh) {
        if (refresh.status().isActive()) {
            return List.of(Action.cancel(refresh));
        }
        // A button shows its request, which must not give away the values of a scope.
        boolean seesAll = Objects.equals(refresh.scope(), refresh.request().scope());
        return refresh.isRepeatableDryRun() && seesAll ? List.of(Action.runForReal(refresh)) : List.of();
    }

    /** By the tables as they are defined now. */
    private String whyFilesWait(Refresh refresh) {
        List<String> waiting = refresh.tables().stream()
                .filter(table -> table.filesWaiting() > 0)
                .map(TableResult::name)
                .toList();
        return waiting.isEmpty()
                ? ""
                : catalog.tablesOf(catalog.source(refresh.source())).stream()
                        .filter(table -> waiting.contains(table.name()))
                        .flatMap(table -> WaitWords.of(table.definition().spec().input()).stream())
                        .distinct()
                        .collect(joining(" "));
    }

    private static String whyNoFile(Refresh refresh) {
        if (refresh.status() != RefreshStatus.SUCCEEDED) {
            return "The refresh ended before it came to a file.";
        } else if (refresh.mode() == Mode.ERASE) {
            return "An erasure needs none.";
        } else if (refresh.tables().stream().anyMatch(table -> table.filesWaiting() > 0)) {
            return "The new files had to wait.";
        }
        return refresh.tables().stream().allMatch(table -> table.warnings().isEmpty())
                ? "There was nothing new to read."
                : "See the warnings above for what was left unread, if anything was.";
    }

    private List<Remedy> remedies(Refresh refresh, List<TableResult> tables, Caller caller) {
        List<TableResult> failed =
                tables.stream().filter(table -> table.error() != null).toList();
        if (failed.isEmpty()) {
            return List.of();
        }
        Map<String, TableStatus> now = statusesNow(refresh);
        return failed.stream()
                .map(table ->
                        Remedy.of(refresh, table.name(), requireNonNull(table.error()), now.get(table.name()), caller))
                .toList();
    }

    /** By table, for those that a verify found wrong and that nothing has mended since. */
    private Map<String, List<Action>> mends(Refresh refresh, List<TableResult> tables, Caller caller) {
        if (tables.stream().allMatch(table -> table.verification() == null)) {
            return Map.of();
        }
        return statusesNow(refresh).values().stream()
                .filter(table -> table.warns(Warning.Code.VERIFY_FAILED))
                .collect(toMap(
                        TableStatus::name,
                        table -> Action.offeredTo(caller, List.of(Action.mend(refresh.source(), table.name())))));
    }

    private Map<String, TableStatus> statusesNow(Refresh refresh) {
        return statuses.of(catalog.source(refresh.source())).tables().stream()
                .collect(toMap(TableStatus::name, Function.identity()));
    }
}
