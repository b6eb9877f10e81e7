package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Callers;
import dev.highwater.access.Open;
import dev.highwater.access.Permission;
import dev.highwater.model.Violations;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.mvc.support.RedirectAttributes;

@Controller
@RequestMapping(SignInPages.PATH)
record SignInPages(Callers callers, SignInLinks links) {

    static final String PATH = "/console/sign-in";

    private static final int SECONDS_TO_SIGN_IN = 3600;
    private static final Pattern OWN_PAGE = Pattern.compile("/console/[\\w/?=&%+.:-]*");

    @Open
    @GetMapping
    ModelAndView form(
            @RequestParam(defaultValue = "/") String next,
            @AuthenticationPrincipal @Nullable Caller signedIn,
            HttpSession session) {
        if (signedIn == null) {
            // Anybody can have such a session stored, and it holds nothing but the form's CSRF token.
            session.setMaxInactiveInterval(SECONDS_TO_SIGN_IN);
        }
        return page(next);
    }

    private static ModelAndView page(String next) {
        return new ModelAndView("console/sign-in").addObject("next", next);
    }

    @Open
    @PostMapping
    ModelAndView signIn(
            @RequestParam(defaultValue = "") String token,
            @RequestParam(defaultValue = "/") String next,
            HttpServletRequest request) {
        Optional<Caller> caller = callers.of(token.strip());
        if (caller.isEmpty() || !caller.get().may(Permission.STATUS)) {
            String fault = caller.isEmpty()
                    ? "is not known, has expired or was revoked"
                    : "lacks the scope status, which every page needs";
            return FormErrors.of(Violations.refusal("token", fault)).on(page(next));
        }
        SessionFilter.begin(request, token.strip());
        return Routes.redirectTo(OWN_PAGE.matcher(next).matches() ? next : "/");
    }

    @Open
    @GetMapping("/link")
    String follow(
            @RequestParam(defaultValue = "") String code,
            @AuthenticationPrincipal @Nullable Caller signedIn,
            HttpServletRequest request,
            RedirectAttributes redirect) {
        Optional<String> token = links.redeem(code);
        token.ifPresent(found -> SessionFilter.begin(request, found));
        if (token.isPresent() || signedIn != null) {
            return "redirect:/";
        }
        redirect.addFlashAttribute("notice", "That link has been used or has expired. Sign in with a token.");
        return "redirect:" + PATH;
    }
}
