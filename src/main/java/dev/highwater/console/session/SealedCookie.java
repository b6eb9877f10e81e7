package dev.highwater.console.session;

import dev.highwater.catalog.SecretBox;
import jakarta.servlet.http.HttpServletRequest;
import java.util.List;
import org.springframework.session.web.http.CookieSerializer;

/** The cookie is a session's id under the secret key. Who reads the id in the database cannot make the cookie of it. */
record SealedCookie(CookieSerializer plain, SecretBox secrets) implements CookieSerializer {

    private static final String OWNER = "the cookie of a session";

    /** An empty value takes the cookie away. */
    @Override
    public void writeCookieValue(CookieValue cookie) {
        String id = cookie.getCookieValue();
        plain.writeCookieValue(
                id.isEmpty()
                        ? cookie
                        : new CookieValue(cookie.getRequest(), cookie.getResponse(), secrets.seal(id, OWNER)));
    }

    @Override
    public List<String> readCookieValues(HttpServletRequest request) {
        return plain.readCookieValues(request).stream()
                .flatMap(text -> secrets.open(text, OWNER).stream())
                .toList();
    }
}
