package dev.highwater.definition;

import java.net.URI;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A webhook after validation.
 *
 * @param field its place in the definition, such as {@code webhooks[0]}
 * @param secret null if it was left out, as it is in a stored definition
 */
public record Webhook(
        String field,
        URI url,
        Set<WebhookEvent> events,
        @Nullable String secret) {

    /** The URL, too, may hold a token. */
    @Override
    public String toString() {
        return field;
    }
}
