package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.Controls;
import dev.highwater.catalog.TableQueries;
import dev.highwater.definition.Fields;
import dev.highwater.model.SkippedFile;
import dev.highwater.model.Violations;
import dev.highwater.refresh.History;
import dev.highwater.refresh.Refresh;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The pages of a table that show no value from a row. */
@Controller
@RequestMapping("/console/sources/{source}/tables/{table}")
record TablePages(Catalog catalog, TableQueries queries, Controls controls, History history) {

    /** The calendar, for a table whose files are dated. */
    @Needs(Permission.STATUS)
    @GetMapping
    ModelAndView overview(
            TableView view,
            @RequestParam(required = false) @Nullable String until,
            PageRequest page,
            @AuthenticationPrincipal Caller caller) {

        if (!view.dated()) {
            return refreshes(view, page, caller);
        }
        Violations violations = new Violations();
        Instant lastDay = Fields.instant(until, "until", violations);
        violations.throwIfAny();
        Calendar.Reader reader = new Calendar.Reader(
                view.spec().input(),
                view.state(),
                controls.skippedFiles(view.source(), view.name()),
                hours -> queries.hours(view.source(), view.name(), hours).items());
        return view.page("hours").addObject("calendar", Calendar.of(reader, lastDay));
    }

    /** What the pages poll. Their content, which costs more, is told to load again only once a refresh has ended. */
    @Needs(Permission.STATUS)
    @GetMapping("/summary")
    ModelAndView summary(
            TableView view, @RequestParam(required = false) @Nullable UUID seen, HttpServletResponse response) {

        if (!Objects.equals(seen, view.state().lastRefreshId())) {
            response.setHeader("HX-Trigger", "refreshed");
        }
        return view.page("frame :: live");
    }

    @Needs(Permission.STATUS)
    @GetMapping("/refreshes")
    ModelAndView refreshes(TableView view, PageRequest page, @AuthenticationPrincipal Caller caller) {
        Page<Refresh> found =
                history.list(catalog.source(view.source()), view.name(), RefreshLine.shorten(page), caller);
        return view.page("refreshes").addObject("history", RefreshLine.of(found, view.name()));
    }

    @Needs(Permission.STATUS)
    @GetMapping("/files")
    ModelAndView files(TableView view, PageRequest page, @AuthenticationPrincipal Caller caller) {
        record Skipped(SkippedFile file, List<Action> actions) {}
        List<Skipped> skipped = controls.skippedFiles(view.source(), view.name()).stream()
                .map(file -> new Skipped(
                        file,
                        Action.offeredTo(
                                caller, List.of(Action.unskip(view.source(), view.name(), file.relativePath())))))
                .toList();
        return view.page("files")
                .addObject("files", queries.files(view.source(), view.name(), page))
                .addObject("skipped", skipped);
    }
}
