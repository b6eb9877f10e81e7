package dev.highwater.console.setup;

import dev.highwater.definition.AuthDefinition.AuthType;
import dev.highwater.definition.CatalogAuthDefinition.CatalogAuthType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.util.MultiValueMap;

/**
 * The secrets that were typed into a source's form. They stay in its draft until it is saved.
 *
 * @param ofWebhooks by the address that each was typed for
 */
record Secrets(
        Map<AuthType, String> ofStorage, Map<CatalogAuthType, String> ofCatalog, Map<String, String> ofWebhooks) {

    static final Secrets NONE = new Secrets(Map.of(), Map.of(), Map.of());

    private static final Map<AuthType, String> FIELDS = Map.of(
            AuthType.ACCOUNT_KEY, "storage.auth.key",
            AuthType.SAS, "storage.auth.token",
            AuthType.SERVICE_PRINCIPAL, "storage.auth.clientSecret",
            AuthType.ACCESS_KEY, "storage.auth.secret");

    /** Null for a way to sign in that takes no secret. */
    static @Nullable String fieldOf(AuthType type) {
        return FIELDS.get(type);
    }

    /** An address that was pasted with a password stays refused, and the password is not shown again. */
    static String withoutUser(String address) {
        return address.replaceFirst("//[^/]*@", "//…@");
    }

    /** The same, for an address that may have no query either, where a SAS or a token would be. */
    static String withoutUserOrQuery(String address) {
        return withoutUser(address.replaceFirst("\\?.*", "?…"));
    }

    /** An empty input keeps what was typed before, since no page fills it in again. */
    Secrets with(MultiValueMap<String, String> posted, List<WebhookRow> webhooks) {
        Map<AuthType, String> storage = new HashMap<>(ofStorage);
        FIELDS.forEach((type, field) -> typed(posted, field).ifPresent(secret -> storage.put(type, secret)));
        Map<CatalogAuthType, String> catalog = new HashMap<>(ofCatalog);
        for (CatalogAuthType type : CatalogAuthType.values()) {
            type.secretField().flatMap(field -> typed(posted, field)).ifPresent(secret -> catalog.put(type, secret));
        }
        Map<String, String> signing = new HashMap<>();
        webhooks.forEach(row -> typed(posted, row.input("secret"))
                .or(() -> Optional.ofNullable(of(row)))
                .ifPresent(secret -> signing.put(row.url(), secret)));
        return new Secrets(storage, catalog, signing);
    }

    @Nullable
    String of(AuthType type) {
        return ofStorage.get(type);
    }

    @Nullable
    String of(CatalogAuthType type) {
        return ofCatalog.get(type);
    }

    @Nullable
    String of(WebhookRow webhook) {
        return ofWebhooks.get(webhook.url());
    }

    @Override
    public String toString() {
        return "secrets";
    }

    private static Optional<String> typed(MultiValueMap<String, String> posted, String input) {
        return Optional.ofNullable(posted.getFirst(input)).filter(secret -> !secret.isBlank());
    }
}
