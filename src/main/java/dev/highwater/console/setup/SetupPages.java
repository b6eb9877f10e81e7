package dev.highwater.console.setup;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.console.FormErrors;
import dev.highwater.console.Routes;
import dev.highwater.storage.AllowedRoots;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/**
 * The steps of adding or editing a source. A form that is posted without a button is one that is being typed into:
 * it is kept, and answered with its page, from which the browser takes what has changed.
 */
@Controller
@RequestMapping("/console")
@Needs(Permission.ADMIN)
record SetupPages(
        Catalog catalog,
        AllowedRoots roots,
        SessionDrafts drafts,
        SourceDrafts sources,
        StepViews views,
        StepMoves moves,
        DraftLake lake,
        ColumnProposals proposals) {

    @GetMapping("/new-source")
    ModelAndView addSource(@AuthenticationPrincipal Caller caller) {
        caller.requireOnAllSources(Permission.ADMIN);
        String folder = roots.roots().stream().map(Path::toString).findFirst().orElse("");
        return begin(SourceDraft.of(SourceForm.startingIn(folder)));
    }

    @GetMapping("/sources/{source}/edit")
    ModelAndView editSource(@PathVariable String source) {
        return begin(SourceDraft.of(Purpose.EDIT_SOURCE, OpenedDefinition.of(catalog.source(source))));
    }

    @GetMapping("/sources/{source}/add-tables")
    ModelAndView addTables(@PathVariable String source) {
        return begin(SourceDraft.of(Purpose.ADD_TABLES, OpenedDefinition.of(catalog.source(source))));
    }

    @GetMapping("/setup/{draftId}/{name}")
    ModelAndView show(
            @PathVariable String draftId,
            @PathVariable String name,
            @RequestParam(required = false) @Nullable Integer table,
            @RequestParam MultiValueMap<String, String> query,
            @AuthenticationPrincipal Caller caller) {
        return page(sources.find(draftId, caller), Step.named(name), table, query, caller);
    }

    private ModelAndView page(
            SourceDraft draft, Step step, @Nullable Integer table, MultiValueMap<String, String> query, Caller caller) {
        if (draft.isSaved()) {
            return Routes.redirect(SourceSaver.route(draft));
        }
        if (!draft.offers(step)) {
            return Routes.redirectTo(draft.address(requireNonNullElse(draft.before(step), draft.after(step))));
        }
        return switch (step) {
            case STORAGE -> views.storage(draft, caller);
            case BROWSE ->
                views.folder(
                        draft,
                        requireNonNullElse(query.getFirst("path"), draft.folder()),
                        query.getOrDefault("after", List.of()),
                        caller);
            case TABLES -> views.tables(draft);
            case COLUMNS ->
                views.columns(
                        draft,
                        draft.tables()
                                .find(table)
                                .filter(Candidate::selected)
                                .orElse(draft.tables().selected().get(0)),
                        caller);
            case SCHEDULE -> views.schedule(draft, caller);
            case SAVE -> views.save(draft, caller);
        };
    }

    @PostMapping("/setup/{draftId}/{name}")
    ModelAndView take(
            @PathVariable String draftId,
            @PathVariable String name,
            @RequestParam(required = false) @Nullable Integer table,
            @RequestParam MultiValueMap<String, String> posted,
            @AuthenticationPrincipal Caller caller,
            RedirectAttributes flash,
            HttpServletResponse response) {
        Step step = Step.named(name);
        String button = posted.getFirst("go");
        SourceDraft draft = sources.change(draftId, caller, open -> open.take(step, table, posted, button != null));
        if (step == Step.COLUMNS
                && ("propose".equals(button) || draft.table(table).hasStaleColumns())) {
            Candidate shown = draft.table(table);
            ColumnProposals.Outcome outcome = proposals.renew(draft, shown, caller);
            draft = outcome.draft();
            boolean isNew =
                    !draft.table(table).form().version().equals(shown.form().version());
            if (button != null && (isNew || button.equals("propose"))) {
                outcome.errors().ifPresent(errors -> flash.addFlashAttribute("refusal", errors));
                if (!isNew && outcome.errors().isEmpty()) {
                    flash.addFlashAttribute("notice", "The files show the same columns as before.");
                }
                return Routes.redirectTo(draft.address(shown));
            }
            if (isNew) {
                response.setHeader("HX-Refresh", "true");
            }
            // The page marks faulty fields by itself.
            Optional<FormErrors> unproposed =
                    outcome.errors().filter(errors -> errors.violations().isEmpty());
            if (button == null && unproposed.isPresent()) {
                return page(draft, step, table, posted, caller).addObject("unproposed", unproposed.get());
            }
        }
        if (button == null || draft.isSaved()) {
            return page(draft, step, table, posted, caller);
        }
        return Routes.redirectTo(
                button.equals("json")
                        ? draft.jsonAddress(draft.table(table).id())
                        : moves.press(button, step, draft, caller, flash));
    }

    @PostMapping("/setup/{draftId}/preview/{table}")
    ModelAndView preview(
            @PathVariable String draftId,
            @PathVariable int table,
            @RequestParam MultiValueMap<String, String> posted,
            @AuthenticationPrincipal Caller caller) {
        SourceDraft draft = sources.find(draftId, caller);
        return lake.preview(draft, draft.table(table).form(), posted, caller);
    }

    private ModelAndView begin(SourceDraft draft) {
        return Routes.redirectTo(
                drafts.keep(draft).address(draft.purpose().steps().get(0)));
    }
}
