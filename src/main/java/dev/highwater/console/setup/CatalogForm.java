package dev.highwater.console.setup;

import dev.highwater.definition.CatalogAuthDefinition.CatalogAuthType;
import dev.highwater.definition.IcebergCatalogDefinition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of a source's form that has its Iceberg catalog. */
record CatalogForm(SourceValues.Catalog opened, SourceValues.Catalog values, Secrets secrets) {

    private static final String AUTH = IcebergCatalogDefinition.FIELD + ".auth.";

    public boolean isSet() {
        return !values.uri.isBlank();
    }

    public boolean takesClient() {
        return values.auth.type == CatalogAuthType.CLIENT_CREDENTIALS;
    }

    public @Nullable String secretField() {
        return isSet() ? values.auth.type.secretField().orElse(null) : null;
    }

    public boolean hasSecret() {
        return secret() != null;
    }

    /** Whether the stored source signs in this way, so that its secret may serve. */
    public boolean storesSecret() {
        return opened.auth.type == values.auth.type;
    }

    @Nullable
    String secret() {
        return secrets.of(values.auth.type);
    }

    /** Takes out what was typed for another way to sign in, or for a catalog that is gone. */
    void tidy(DefinitionJson source) {
        if (!isSet()) {
            source.remove(IcebergCatalogDefinition.FIELD);
        } else if (!takesClient()) {
            List.of("clientId", "scope", "tokenEndpoint").forEach(field -> source.remove(AUTH + field));
        }
    }
}
