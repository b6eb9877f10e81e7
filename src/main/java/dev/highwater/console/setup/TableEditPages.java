package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.LakeTable;
import dev.highwater.console.FormErrors;
import dev.highwater.console.Routes;
import dev.highwater.discovery.Inspector;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Limits;
import dev.highwater.refresh.History;
import jakarta.servlet.http.HttpServletResponse;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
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
 * The table editor. It stays open until a full refresh that it has started succeeds, because an edit whose refresh
 * fails is not stored, and would have to be typed again.
 */
@Controller
@RequestMapping("/console/sources/{source}/tables/{table}/edit")
@Needs(Permission.ADMIN)
record TableEditPages(
        Catalog catalog,
        SessionDrafts drafts,
        TableEditor editor,
        History history,
        Inspector inspector,
        Limits limits) {

    /** @param refresh a full refresh whose edit, cutoff and lifted guards the form is to begin with */
    @GetMapping
    ModelAndView begin(LakeTable table, @RequestParam(required = false) @Nullable UUID refresh) {

        TableDraft draft = TableDraft.of(table);
        if (refresh != null) {
            history.fullRequest(refresh, table)
                    .ifPresent(asked -> history.find(refresh).ifPresent(found -> draft.recall(found, asked)));
        }
        if (editor.outcomeOf(draft).filter(RefreshOutcome::isSaved).isPresent()) {
            return begin(table, null);
        }
        return Routes.redirectTo(address(table, drafts.keep(draft)) + (draft.lastRefresh() == null ? "" : "#saving"));
    }

    @GetMapping("/{draftId}")
    ModelAndView show(
            LakeTable table,
            @PathVariable String draftId,
            @AuthenticationPrincipal Caller caller,
            RedirectAttributes flash) {
        TableDraft draft = find(table, draftId).orElse(null);
        if (draft == null) {
            return Routes.redirectTo(pageOf(table) + "/edit");
        }
        Optional<RefreshOutcome> outcome = editor.outcomeOf(draft);
        if (outcome.filter(RefreshOutcome::isSaved).isPresent()) {
            flash.addFlashAttribute("notice", "The table is saved, and its full refresh has succeeded.");
            return Routes.redirectTo(pageOf(table));
        }
        return page(table, draft, outcome, caller);
    }

    /** Without a button, the form is being typed into, or waits for its refresh. */
    @PostMapping("/{draftId}")
    ModelAndView take(
            LakeTable table,
            @PathVariable String draftId,
            @RequestParam MultiValueMap<String, String> posted,
            @AuthenticationPrincipal Caller caller,
            RedirectAttributes flash,
            HttpServletResponse response) {

        TableDraft draft = change(table, draftId, open -> editor.change(open, () -> open.take(posted)));
        String button = posted.getFirst("go");
        if (button != null) {
            return Routes.redirectTo(
                    button.equals("json")
                            ? address(table, draft) + "/json"
                            : send(table, draft, posted, caller, flash));
        }
        Optional<RefreshOutcome> outcome = editor.outcomeOf(draft);
        if (outcome.filter(RefreshOutcome::isSaved).isPresent()) {
            response.setHeader("HX-Refresh", "true");
        }
        return page(table, draft, outcome, caller);
    }

    @PostMapping("/{draftId}/preview")
    ModelAndView preview(
            LakeTable table, @PathVariable String draftId, @RequestParam MultiValueMap<String, String> posted) {

        TableForm form = find(table, draftId).orElseThrow(SessionDrafts::gone).form();
        return PreviewPane.of(
                form, posted, body -> inspector.preview(table.source().name(), catalog.lakeOf(table.source()), body));
    }

    @GetMapping("/{draftId}/json")
    ModelAndView showJson(LakeTable table, @PathVariable String draftId) {
        return jsonView(table, find(table, draftId).orElseThrow(SessionDrafts::gone))
                .page();
    }

    @PostMapping("/{draftId}/json")
    ModelAndView takeJson(
            LakeTable table, @PathVariable String draftId, @RequestParam MultiValueMap<String, String> posted) {
        return jsonView(table, find(table, draftId).orElseThrow(SessionDrafts::gone))
                .take(
                        posted,
                        limits,
                        table.name(),
                        definition -> change(table, draftId, open -> {
                            JsonView.requireUnchanged(posted, open.form());
                            editor.change(open, () -> open.replace(definition));
                        }));
    }

    private static JsonView jsonView(LakeTable table, TableDraft draft) {
        return new JsonView(draft.form(), address(table, draft) + "/json", address(table, draft));
    }

    private TableDraft change(LakeTable table, String draftId, Consumer<TableDraft> change) {
        return drafts.change(draftId, TableDraft.class, draft -> {
            if (!draft.isOf(table)) {
                throw SessionDrafts.gone();
            }
            change.accept(draft);
        });
    }

    private String send(
            LakeTable table,
            TableDraft draft,
            MultiValueMap<String, String> posted,
            Caller caller,
            RedirectAttributes flash) {
        try {
            TableDraft sent = change(table, draft.id(), open -> {
                // Once more, in case another tab has come in between.
                open.take(posted);
                editor.send(table, open, !"save".equals(posted.getFirst("go")), caller);
            });
            if (sent.lastRefresh() == null) {
                boolean same = draft.opened().eTag().equals(sent.opened().eTag());
                flash.addFlashAttribute("notice", same ? "Nothing had changed." : "The table is saved.");
                return pageOf(table);
            }
        } catch (HighwaterException refused) {
            FormErrors errors = explain(refused, table, draft);
            flash.addFlashAttribute("refusal", errors);
            if (!errors.violations().isEmpty()) {
                // An anchor would take the view and the focus away from the faulty field.
                return address(table, draft);
            }
        }
        return address(table, draft) + "#saving";
    }

    private FormErrors explain(HighwaterException refused, LakeTable table, TableDraft draft) {
        return switch (refused.failure().code()) {
            case PRECONDITION_FAILED -> {
                OpenedDefinition present =
                        OpenedDefinition.of(catalog.table(table.source().name(), table.name()));
                if (present.eTag().equals(draft.opened().eTag())) {
                    throw refused;
                }
                change(table, draft.id(), open -> open.catchUpWith(present));
                yield draft.opened().overtakenBy(present);
            }
            case FULL_REFRESH_REQUIRED ->
                new FormErrors("Nothing was saved, because this edit needs a full refresh.", List.of());
            default -> FormErrors.of(refused).renamed(draft.form()::inputOf);
        };
    }

    private ModelAndView page(LakeTable table, TableDraft draft, Optional<RefreshOutcome> outcome, Caller caller) {
        return editor.page(table, draft, outcome, caller).addObject("address", address(table, draft));
    }

    private Optional<TableDraft> find(LakeTable table, String draftId) {
        return drafts.find(draftId, TableDraft.class).filter(draft -> draft.isOf(table));
    }

    private static String address(LakeTable table, TableDraft draft) {
        return pageOf(table) + "/edit/" + draft.id();
    }

    private static String pageOf(LakeTable table) {
        return Routes.page(TableEditor.route(table));
    }
}
