package dev.highwater.storage;

import java.net.URI;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a source's Iceberg REST catalog answers, and who asks it. It holds no secret. */
public record CatalogLocation(URI uri, @Nullable String warehouse, SignIn signIn) {

    /** What fits into an {@code Authorization} header. */
    public static final Pattern TOKEN = Pattern.compile("\\p{Graph}+");

    public sealed interface SignIn {}

    public record Anonymous() implements SignIn {}

    public record Bearer() implements SignIn {}

    public record ClientCredentials(URI tokenEndpoint, String clientId, String scope) implements SignIn {}

    /** Whether a secret that was given for the other catalog, and the tokens that it buys, would go to the same places. */
    public boolean sharesSecretWith(CatalogLocation other) {
        return uri.equals(other.uri) && signIn.equals(other.signIn);
    }
}
