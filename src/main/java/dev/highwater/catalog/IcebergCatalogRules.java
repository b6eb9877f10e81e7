package dev.highwater.catalog;

import dev.highwater.definition.AuthDefinition;
import dev.highwater.definition.CatalogAuthDefinition;
import dev.highwater.definition.IcebergCatalogDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.model.Violations;
import dev.highwater.storage.AllowedHosts;
import dev.highwater.storage.CatalogLocation;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a source's Iceberg catalog must meet in this service, beyond being well formed, and which secret it is stored with. */
@Component
record IcebergCatalogRules(AllowedHosts hosts, SecretBox secrets) {

    private static final String HOST_NOT_ALLOWED = "must have its host in HIGHWATER_ALLOWED_HOSTS";

    /** Checks a new definition, or one that is to replace the present source's. */
    void check(
            IcebergCatalogDefinition sent, CatalogLocation catalog, @Nullable Source present, Violations violations) {
        if (!hosts.names(catalog.uri())) {
            violations.add(IcebergCatalogDefinition.URI_FIELD, HOST_NOT_ALLOWED);
        }
        if (catalog.signIn() instanceof CatalogLocation.ClientCredentials client
                && sent.auth() != null
                && sent.auth().tokenEndpoint() != null
                && !hosts.names(client.tokenEndpoint())) {
            violations.add(CatalogAuthDefinition.TOKEN_ENDPOINT_FIELD, HOST_NOT_ALLOWED);
        }
        sent.sentSecret().filter(secret -> secret.value() == null).ifPresent(omitted -> {
            CatalogLocation before = present == null || present.sealedCatalogSecret() == null
                    ? null
                    : present.spec().icebergCatalog();
            if (before == null) {
                violations.add(omitted.field(), "is required");
            } else if (!catalog.sharesSecretWith(before)) {
                violations.add(
                        omitted.field(), "must be sent again when the catalog's uri or the rest of auth changes");
            }
        });
    }

    /** Null if there is no catalog, or it takes no secret. */
    @Nullable
    String sealedSecret(SourceDefinition checked, @Nullable Source present) {
        String stored = present == null ? null : present.sealedCatalogSecret();
        return sentSecret(checked)
                .map(sent -> secrets.reseal(
                        sent.value(), stored, owner(checked.spec().name())))
                .orElse(null);
    }

    /** Empty if none is stored, or it was sealed with another key. */
    Optional<String> storedSecret(Source source) {
        return Optional.ofNullable(source.sealedCatalogSecret())
                .flatMap(stored -> secrets.open(stored, owner(source.name())));
    }

    static Optional<AuthDefinition.Secret> sentSecret(SourceDefinition definition) {
        return Optional.ofNullable(definition.icebergCatalog()).flatMap(IcebergCatalogDefinition::sentSecret);
    }

    /** Not the storage's owner, so that neither secret opens in the other's place. */
    private static String owner(String source) {
        return source + " " + IcebergCatalogDefinition.FIELD;
    }
}
