package dev.highwater.console;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.PastQueries;
import dev.highwater.catalog.PastQueries.ChangePage;
import dev.highwater.catalog.TableQueries;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.store.query.Profile;
import dev.highwater.web.Page;
import dev.highwater.web.PageRequest;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import tools.jackson.databind.JsonNode;

/** The pages of a table that show values from its rows. */
@Controller
@RequestMapping("/console/sources/{source}/tables/{table}")
@Needs(Permission.DATA)
record DataPages(TableQueries queries, PastQueries past) {

    private static final int ROWS_PER_PAGE = 50;
    private static final int COLUMNS_PER_PAGE = 100;

    /** What a commit did to one row. */
    record ChangedRow(String change, List<Cell> cells) {}

    @GetMapping("/rows")
    ModelAndView rows(TableView view, @RequestParam(defaultValue = "") String asOf, PageRequest page) {
        PageRequest wanted = new PageRequest(ROWS_PER_PAGE, page.after());
        ModelAndView shown = view.page("rows").addObject("asOf", asOf);
        if (asOf.isEmpty()) {
            return shown.addObject("rows", cells(view, queries.rows(view.source(), view.name(), wanted)));
        }
        String query = Routes.parameter("asOf", asOf);
        try {
            return shown.addObject("rows", cells(view, past.rowsAsOf(view.source(), view.name(), asOf, wanted)))
                    .addObject("listQuery", query)
                    .addObject("calls", calls("List the rows as of that time", view, "/rows?" + query));
        } catch (Violations.Refusal refused) {
            return FormErrors.of(refused).on(shown);
        }
    }

    private static Page<List<Cell>> cells(TableView view, Page<JsonNode> rows) {
        return new Page<>(
                rows.items().stream()
                        .map(row -> Cell.allOf(view.spec().columns(), row))
                        .toList(),
                rows.next());
    }

    @GetMapping("/profile")
    ModelAndView profile(TableView view, @RequestParam(defaultValue = "1") int page) {
        Profile profile = queries.profile(view.source(), view.name());
        return view.page("profile")
                .addObject("profile", profile)
                .addObject(
                        "figures",
                        Slice.of(
                                profile.columns().stream().map(ColumnFigure::of).toList(), page, COLUMNS_PER_PAGE))
                .addObject("calls", calls("Read the profile", view, "/profile"));
    }

    /** Those of one commit, by default the newest. */
    @GetMapping("/changes")
    ModelAndView changes(TableView view, @RequestParam(required = false) @Nullable Long commit, PageRequest page) {
        long newest = requireNonNullElse(view.state().commit(), 0L);
        long number = requireNonNullElse(commit, newest);
        ModelAndView shown = view.page("changes").addObject("commit", number).addObject("newest", newest);
        if (number == 0 || !view.spec().tracking().hasFeed()) {
            return shown;
        }
        try {
            ChangePage changes =
                    past.changesOf(view.source(), view.name(), number, new PageRequest(ROWS_PER_PAGE, page.after()));
            List<ChangedRow> rows = changes.items().stream()
                    .map(entry -> new ChangedRow(
                            entry.change(), Cell.allOf(view.spec().columns(), entry.row())))
                    .toList();
            return shown.addObject("rows", new Page<>(rows, changes.next()))
                    .addObject(
                            "committedAt",
                            changes.items().isEmpty()
                                    ? null
                                    : changes.items().get(0).committedAt())
                    .addObject("listQuery", "commit=" + number)
                    .addObject(
                            "calls",
                            calls("List the changes from this commit on", view, "/changes?since=" + (number - 1)));
        } catch (HighwaterException refused) {
            if (refused.failure().code() != ErrorCode.FEED_EXPIRED) {
                throw refused;
            }
            return shown.addObject("expired", true);
        }
    }

    private static List<ApiRequest> calls(String purpose, TableView view, String route) {
        return List.of(new ApiRequest(purpose, "GET", Routes.table(view.source(), view.name()) + route, null));
    }

    @GetMapping("/bad-rows")
    ModelAndView badRows(TableView view, PageRequest page) {
        return view.page("bad-rows").addObject("rows", queries.badRows(view.source(), view.name(), page));
    }

    @GetMapping("/keys-in-doubt")
    ModelAndView keysInDoubt(TableView view, PageRequest page) {
        return view.page("keys-in-doubt").addObject("keys", queries.keysInDoubt(view.source(), view.name(), page));
    }

    @GetMapping("/key")
    ModelAndView keyForm(TableView view) {
        return view.page("key").addObject("key", List.of());
    }

    /** A POST, so that keys stay out of the browser's history. */
    @PostMapping("/key")
    ModelAndView lookUp(TableView view, @RequestParam MultiValueMap<String, String> form) {
        ModelAndView page = keyForm(view).addObject("key", key(form));
        try {
            page.addObject("explanation", queries.explain(view.source(), view.name(), key(form)));
            past.versions(view.source(), view.name(), key(form))
                    .ifPresent(kept ->
                            page.addObject("history", kept).addObject("events", KeyEvent.allOf(view.spec(), kept)));
            return page;
        } catch (HighwaterException refused) {
            return FormErrors.of(refused).on(page);
        }
    }

    @PostMapping("/key/request")
    ModelAndView lookUpRequest(
            @PathVariable String source, @PathVariable String table, @RequestParam MultiValueMap<String, String> form) {
        String query =
                key(form).stream().map(part -> Routes.parameter("key", part)).collect(joining("&"));
        return new ApiRequest("Look up the key", "GET", Routes.table(source, table) + "/explain?" + query, null)
                .fragment();
    }

    /** Bound to a list, a single value would be split at its commas. */
    private static List<String> key(MultiValueMap<String, String> form) {
        return form.getOrDefault("key", List.of());
    }
}
