package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Needs;
import dev.highwater.access.Permission;
import dev.highwater.access.Token;
import dev.highwater.access.TokenRequest;
import dev.highwater.access.Tokens;
import dev.highwater.catalog.Catalog;
import dev.highwater.catalog.Source;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.web.PageRequest;
import dev.highwater.web.Submitted;
import java.io.Serializable;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
@RequestMapping("/console/tokens")
@Needs(Permission.ADMIN)
record TokenPages(Tokens tokens, Catalog catalog) {

    /** A token as it was asked for. No source means all of them. */
    record Form(
            @Nullable String name,
            @Nullable List<Permission> scopes,
            @Nullable List<String> sources,
            @Nullable String expiresAt) {

        private static final Form FIRST = new Form(null, List.of(Permission.STATUS), null, null);

        public boolean has(Permission scope) {
            return scopes != null && scopes.contains(scope);
        }

        public boolean names(String source) {
            return sources != null && sources.contains(source);
        }

        TokenRequest request() {
            return new TokenRequest(
                    name, scopes, sources, expiresAt == null || expiresAt.isBlank() ? null : expiresAt.strip());
        }
    }

    /** Waits in the session for the page that shows it. */
    record Created(String name, @Nullable String token) implements Serializable {}

    @GetMapping
    ModelAndView list(
            PageRequest page,
            @RequestParam(required = false) @Nullable String cursor,
            @AuthenticationPrincipal Caller caller) {
        return new ModelAndView("console/tokens")
                .addObject("tokens", tokens.list(caller, page))
                .addObject("cursor", cursor)
                .addObject(
                        "sourceNames",
                        catalog.sources().stream().map(Source::name).toList())
                .addObject("form", Form.FIRST);
    }

    /** Redirects, so that loading the page again neither shows the token nor makes another. */
    @PostMapping
    ModelAndView create(
            Form form, PageRequest page, @AuthenticationPrincipal Caller caller, RedirectAttributes redirect) {
        try {
            Token created = tokens.create(caller, Submitted.of(form.request()));
            redirect.addFlashAttribute("created", new Created(created.name(), created.token()));
            return Routes.redirect("/tokens");
        } catch (HighwaterException refused) {
            return FormErrors.of(refused).on(list(page, null, caller).addObject("form", form));
        }
    }

    @PostMapping("/request")
    ModelAndView request(Form form) {
        return new ApiRequest("Create the token", "POST", "/tokens", form.request()).fragment();
    }

    /** @param page the page of the list that the token is on */
    @GetMapping("/{id}/revoke")
    ModelAndView confirm(@PathVariable UUID id, PageRequest page, @AuthenticationPrincipal Caller caller) {
        Token token = tokens.list(caller, page).items().stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(
                        () -> new HighwaterException(ErrorCode.NOT_FOUND, "This token is not in the list any more."));
        return new ModelAndView("console/revoke")
                .addObject("token", token)
                .addObject("calls", List.of(new ApiRequest("Revoke the token", "DELETE", "/tokens/" + id, null)));
    }

    @PostMapping("/{id}/revoke")
    ModelAndView revoke(@PathVariable String id, @AuthenticationPrincipal Caller caller, RedirectAttributes redirect) {
        tokens.revoke(caller, id);
        redirect.addFlashAttribute("notice", "The token is revoked.");
        return Routes.redirect("/tokens");
    }
}
