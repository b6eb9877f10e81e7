package dev.highwater.access;

import java.util.Optional;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Tells who a token stands for: the admin token, a stored one, or a JWT. */
@Component
public class Callers {

    private final AdminToken adminToken;
    private final Tokens tokens;
    private final Scrapers scrapers;
    private final Jwts jwts;

    Callers(AdminToken adminToken, Tokens tokens, Scrapers scrapers, Jwts jwts) {
        this.adminToken = adminToken;
        this.tokens = tokens;
        this.scrapers = scrapers;
        this.jwts = jwts;
    }

    /**
     * Empty for a token that is wrong, expired or revoked. Throws if that cannot be told, because the database or the
     * issuer is down.
     */
    public Optional<Caller> of(String token) {
        return of(token, tokens::find);
    }

    Optional<Caller> ofScraper(String token) {
        return of(token, scrapers::find);
    }

    private Optional<Caller> of(String token, Function<String, Optional<Token>> stored) {
        if (adminToken.matches(token)) {
            return Optional.of(Caller.ADMIN);
        }
        return Tokens.hasTheForm(token) ? stored.apply(token).map(Token::caller) : jwts.callerOf(token);
    }
}
