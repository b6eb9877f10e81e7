package dev.highwater.access;

import java.util.Optional;
import org.springframework.stereotype.Component;

/** Tells who a token stands for. */
@Component
public class Callers {

    private final AdminToken adminToken;

    Callers(AdminToken adminToken) {
        this.adminToken = adminToken;
    }

    public Optional<Caller> of(String token) {
        return adminToken.matches(token) ? Optional.of(Caller.ADMIN) : Optional.empty();
    }
}
