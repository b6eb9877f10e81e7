package dev.highwater.console.setup;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.model.Limits;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;

/** The JSON view of a table that is being set up. */
@Controller
@RequestMapping("/console")
@Needs(Permission.ADMIN)
record CandidateJsonPages(SourceDrafts sources, Limits limits) {

    @GetMapping("/setup/{draftId}/json/{table}")
    ModelAndView showJson(
            @PathVariable String draftId, @PathVariable int table, @AuthenticationPrincipal Caller caller) {
        return jsonView(sources.find(draftId, caller), table).page();
    }

    @PostMapping("/setup/{draftId}/json/{table}")
    ModelAndView takeJson(
            @PathVariable String draftId,
            @PathVariable int table,
            @RequestParam MultiValueMap<String, String> posted,
            @AuthenticationPrincipal Caller caller) {
        return jsonView(sources.find(draftId, caller), table)
                .take(
                        posted,
                        limits,
                        null,
                        definition -> sources.change(draftId, caller, open -> {
                            Candidate edited = open.table(table);
                            JsonView.requireUnchanged(posted, edited.form());
                            open.changeTables(
                                    tables -> tables.with(edited.settled(TableForm.of(definition), edited.remarks())));
                        }));
    }

    private static JsonView jsonView(SourceDraft draft, int table) {
        Candidate shown = draft.table(table);
        return new JsonView(shown.form(), draft.jsonAddress(table), draft.address(shown));
    }
}
