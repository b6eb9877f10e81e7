package dev.highwater.access;

import dev.highwater.table.ErrorCode;
import dev.highwater.table.HighwaterException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Whoever has sent a request.
 *
 * @param name what edits and refreshes are recorded under
 * @param sources the only sources that the permissions hold for; null for all
 */
public record Caller(
        String name, Set<Permission> permissions, @Nullable Set<String> sources) {

    static final Caller ADMIN = new Caller("admin", Set.of(Permission.ADMIN), null);

    public boolean may(Permission permission) {
        return permissions.contains(Permission.ADMIN) || permissions.contains(permission);
    }

    public boolean covers(String source) {
        return sources == null || sources.contains(source);
    }

    public void require(Permission permission) {
        if (!may(permission)) {
            throw new HighwaterException(
                    ErrorCode.FORBIDDEN, "This needs a token with the scope " + permission.wireName());
        }
    }

    public void requireSource(String source) {
        if (!covers(source)) {
            throw new HighwaterException(ErrorCode.FORBIDDEN, "The token is for other sources");
        }
    }
}
