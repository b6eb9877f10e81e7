package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.catalog.ErasureRequest;
import dev.highwater.catalog.Erasures;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Violations;
import dev.highwater.web.Submitted;
import java.util.List;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.util.MultiValueMap;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Erases a key once the table's name has been typed, and lifts an erasure. A key stays out of every address and of the session. */
@Controller
@RequestMapping("/console/sources/{source}/tables/{table}/erasure")
@Needs(Permission.ADMIN)
record ErasurePages(Erasures erasures) {

    @PostMapping("/review")
    ModelAndView review(TableView view, @RequestParam MultiValueMap<String, String> form) {
        String route = Routes.table(view.source(), view.name()) + "/erasures";
        return view.page("erase")
                .addObject("key", key(form))
                .addObject("calls", List.of(new ApiRequest("Erase the key", "POST", route, request(form))));
    }

    @PostMapping
    ModelAndView erase(
            TableView view,
            @RequestParam(defaultValue = "") String name,
            @RequestParam MultiValueMap<String, String> form,
            @AuthenticationPrincipal Caller caller) {
        try {
            if (!name.strip().equals(view.name())) {
                throw Violations.refusal("name", "must be " + view.name());
            }
            return Routes.redirect(
                    Routes.refresh(erasures.request(view.source(), view.name(), Submitted.of(request(form)), caller)));
        } catch (HighwaterException refused) {
            return FormErrors.of(refused).on(review(view, form).addObject("typed", name));
        }
    }

    @PostMapping("/lift")
    ModelAndView lift(
            TableView view,
            @RequestParam MultiValueMap<String, String> form,
            @AuthenticationPrincipal Caller caller,
            RedirectAttributes redirect) {
        erasures.lift(view.source(), view.name(), key(form), caller);
        redirect.addFlashAttribute(
                "notice",
                "The erasure is lifted. New changes to the key come in again, and a recompute or a full refresh brings back what older files hold.");
        return Routes.redirect(Routes.table(view.source(), view.name()) + "/key");
    }

    private static ErasureRequest request(MultiValueMap<String, String> form) {
        return new ErasureRequest(
                List.of(key(form).stream().<JsonNode>map(StringNode::valueOf).toList()));
    }

    /** Bound to a list, a single value would be split at its commas. */
    private static List<String> key(MultiValueMap<String, String> form) {
        return form.getOrDefault("key", List.of());
    }
}
