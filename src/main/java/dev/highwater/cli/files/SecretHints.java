package dev.highwater.cli.files;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Comments for the places of a source's secrets, which the service never gives back. */
final class SecretHints {

    /** The secret of each type of credentials, a storage's or a catalog's. */
    static final Map<String, String> SECRET_OF_TYPE = Map.of(
            "accountKey", "key",
            "sas", "token",
            "servicePrincipal", "clientSecret",
            "accessKey", "secret",
            "bearer", "token",
            "clientCredentials", "clientSecret");

    private final IdentityHashMap<JsonNode, List<String>> comments = new IdentityHashMap<>();
    private final String sourceName;

    private SecretHints(String sourceName) {
        this.sourceName = sourceName;
    }

    /** By the identity of the mapping that lacks a secret. */
    static IdentityHashMap<JsonNode, List<String>> of(JsonNode source) {
        SecretHints hints = new SecretHints(source.path("name").asString(""));
        hints.addForCredentials(source.path("storage").path("auth"), "storage");
        hints.addForCredentials(source.path("icebergCatalog").path("auth"), "catalog");
        JsonNode webhooks = source.path("webhooks");
        for (int i = 0; i < webhooks.size(); i++) {
            hints.add(webhooks.path(i), "webhook_" + (i + 1), "secret");
        }
        return hints.comments;
    }

    private void addForCredentials(JsonNode auth, String owner) {
        String field = SECRET_OF_TYPE.get(auth.path("type").asString(""));
        if (field != null) {
            add(auth, owner, field);
        }
    }

    private void add(JsonNode mapping, String owner, String field) {
        if (!mapping.has(field)) {
            String variable = String.join("_", sourceName, owner, field.replaceAll("[A-Z]", "_$0"))
                    .toUpperCase(Locale.ROOT);
            comments.put(
                    mapping,
                    List.of(
                            "A stored secret is kept if it is left out. To set it, add:",
                            "%s: ${%s}".formatted(field, variable)));
        }
    }
}
