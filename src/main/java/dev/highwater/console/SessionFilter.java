package dev.highwater.console;

import dev.highwater.access.Caller;
import dev.highwater.access.Callers;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import org.springframework.web.filter.OncePerRequestFilter;

/** A session holds a token and no rights. Each request checks it again, so that revoking and expiry take effect at once. */
final class SessionFilter extends OncePerRequestFilter {

    /** The request attribute, and so the variable in templates. */
    static final String CALLER = "caller";

    private static final String TOKEN = "token";

    private final Callers callers;
    private final ErrorPages errors;

    SessionFilter(Callers callers, ErrorPages errors) {
        this.callers = callers;
        this.errors = errors;
    }

    /** Starts a new session, so that neither an id nor a CSRF token from before is worth anything. */
    static void begin(HttpServletRequest request, String token) {
        request.getSession().invalidate();
        request.getSession().setAttribute(TOKEN, token);
    }

    @Override
    protected boolean shouldNotFilter(HttpServletRequest request) {
        return request.getRequestURI().startsWith("/assets/");
    }

    @Override
    protected void doFilterInternal(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws ServletException, IOException {
        try {
            HttpSession session = request.getSession(false);
            if (session != null && session.getAttribute(TOKEN) instanceof String token) {
                callers.of(token)
                        .ifPresentOrElse(caller -> admit(caller, request), () -> session.removeAttribute(TOKEN));
            }
        } catch (RuntimeException cannotTell) {
            errors.write(cannotTell, request, response);
            return;
        }
        chain.doFilter(request, response);
    }

    private static void admit(Caller caller, HttpServletRequest request) {
        caller.authenticate();
        request.setAttribute(CALLER, caller);
    }
}
