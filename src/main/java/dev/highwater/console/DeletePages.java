package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.PastQueries;
import dev.highwater.catalog.Sources;
import dev.highwater.catalog.Tables;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import java.util.List;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

/** Deletes a source or a table, once its name has been typed. */
@Controller
@RequestMapping("/console/sources/{source}")
@Needs(Permission.ADMIN)
record DeletePages(Catalog catalog, Sources sources, Tables tables, PastQueries past) {

    @GetMapping("/delete")
    ModelAndView sourceForm(@PathVariable String source) {
        return new ModelAndView("console/delete-source")
                .addObject("tables", catalog.tablesOf(catalog.source(source)).size())
                .addObject(
                        "calls", List.of(new ApiRequest("Delete the source", "DELETE", Routes.source(source), null)));
    }

    @PostMapping("/delete")
    ModelAndView deleteSource(
            @PathVariable String source,
            @RequestParam(defaultValue = "") String name,
            @AuthenticationPrincipal Caller caller,
            RedirectAttributes redirect) {
        try {
            confirm(name, source);
            sources.delete(source, null, caller);
        } catch (HighwaterException refused) {
            return FormErrors.of(refused).on(sourceForm(source).addObject("typed", name));
        }
        redirect.addFlashAttribute("notice", "The source %s is deleted.".formatted(source));
        return Routes.redirectTo("/");
    }

    @GetMapping("/tables/{table}/delete")
    ModelAndView tableForm(TableView view) {
        return view.page("delete").addObject("companions", past.tables(view.source(), view.name()));
    }

    @PostMapping("/tables/{table}/delete")
    ModelAndView deleteTable(
            TableView view,
            @RequestParam(defaultValue = "") String name,
            @RequestParam(defaultValue = "false") boolean dropData,
            @AuthenticationPrincipal Caller caller,
            RedirectAttributes redirect) {
        try {
            confirm(name, view.name());
            tables.delete(view.source(), view.name(), dropData, null, caller);
        } catch (HighwaterException refused) {
            return FormErrors.of(refused)
                    .on(tableForm(view).addObject("typed", name).addObject("dropData", dropData));
        }
        redirect.addFlashAttribute(
                "notice",
                "The table %s is deleted%s."
                        .formatted(view.name(), dropData ? ", with its rows" : ". Its rows stay in PostgreSQL"));
        return Routes.redirect(Routes.source(view.source()));
    }

    @PostMapping("/tables/{table}/delete/request")
    ModelAndView tableRequest(
            @PathVariable String source,
            @PathVariable String table,
            @RequestParam(defaultValue = "false") boolean dropData) {
        return new ApiRequest(
                        "Delete the table",
                        "DELETE",
                        Routes.table(source, table) + (dropData ? "?dropData=true" : ""),
                        null)
                .fragment();
    }

    private static void confirm(String typed, String name) {
        if (!typed.strip().equals(name)) {
            throw Violations.refusal("name", "must be " + name);
        }
    }
}
