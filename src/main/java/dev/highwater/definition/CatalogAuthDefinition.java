package dev.highwater.definition;

import static com.fasterxml.jackson.annotation.JsonProperty.Access.WRITE_ONLY;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.highwater.definition.AuthDefinition.Secret;
import dev.highwater.model.Violations;
import dev.highwater.model.WireName;
import dev.highwater.storage.CatalogLocation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A catalog's credentials as they are sent. The secrets are never written as JSON. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record CatalogAuthDefinition(
        @Nullable CatalogAuthType type,
        @Nullable String clientId,

        @Schema(description = "By default, catalog.") @Nullable
        String scope,

        @Schema(description = "By default, /v1/oauth/tokens below the catalog's uri.") @Nullable
        String tokenEndpoint,

        @JsonProperty(access = WRITE_ONLY) @Nullable String token,
        @JsonProperty(access = WRITE_ONLY) @Nullable String clientSecret) {

    private static final String FIELD = IcebergCatalogDefinition.FIELD + ".auth.";
    public static final String TYPE_FIELD = FIELD + "type";
    public static final String TOKEN_ENDPOINT_FIELD = FIELD + "tokenEndpoint";

    private static final String DEFAULT_SCOPE = "catalog";
    private static final int MAX_SECRET_LENGTH = 16_384;
    private static final Pattern PRINTABLE = Pattern.compile("\\p{Graph}\\p{Print}{0,1023}");

    public enum CatalogAuthType implements WireName {
        NONE(null),
        BEARER(FIELD + "token"),
        CLIENT_CREDENTIALS(FIELD + "clientSecret");

        private final @Nullable String secretField;

        CatalogAuthType(@Nullable String secretField) {
            this.secretField = secretField;
        }

        public Optional<String> secretField() {
            return Optional.ofNullable(secretField);
        }
    }

    Optional<Secret> sentSecret() {
        return Optional.ofNullable(type)
                .flatMap(CatalogAuthType::secretField)
                .map(field -> new Secret(field, type == CatalogAuthType.BEARER ? token : clientSecret));
    }

    CatalogLocation.SignIn resolve(URI catalog, Violations violations) {
        if (type == null) {
            violations.add(TYPE_FIELD, "must be one of none, bearer, clientCredentials");
            return new CatalogLocation.Anonymous();
        }
        refuseFieldsOfOthers(type, violations);
        sentSecret().ifPresent(secret -> check(secret, violations));
        return switch (type) {
            case NONE -> new CatalogLocation.Anonymous();
            case BEARER -> new CatalogLocation.Bearer();
            case CLIENT_CREDENTIALS ->
                new CatalogLocation.ClientCredentials(
                        tokenEndpoint == null
                                ? URI.create(catalog + "/v1/oauth/tokens")
                                : Endpoints.ofService(tokenEndpoint, TOKEN_ENDPOINT_FIELD, violations),
                        printable(clientId, "clientId", violations),
                        printable(requireNonNullElse(scope, DEFAULT_SCOPE), "scope", violations));
        };
    }

    @Override
    public String toString() {
        return "credentials of type " + type;
    }

    private void refuseFieldsOfOthers(CatalogAuthType own, Violations violations) {
        String foreign = "does not go with the type " + own.wireName();
        if (own != CatalogAuthType.BEARER) {
            Fields.absent(token, FIELD + "token", foreign, violations);
        }
        if (own != CatalogAuthType.CLIENT_CREDENTIALS) {
            Fields.absent(clientId, FIELD + "clientId", foreign, violations);
            Fields.absent(clientSecret, FIELD + "clientSecret", foreign, violations);
            Fields.absent(scope, FIELD + "scope", foreign, violations);
            Fields.absent(tokenEndpoint, TOKEN_ENDPOINT_FIELD, foreign, violations);
        }
    }

    private void check(Secret secret, Violations violations) {
        String value = secret.value();
        if (value == null) {
            return;
        }
        if (value.isBlank() || value.length() > MAX_SECRET_LENGTH) {
            violations.add(secret.field(), "must have from 1 to %d characters".formatted(MAX_SECRET_LENGTH));
        } else if (type == CatalogAuthType.BEARER
                && !CatalogLocation.TOKEN.matcher(value.strip()).matches()) {
            violations.add(
                    secret.field(), "must be the token alone: ASCII without spaces, and without the word Bearer");
        }
    }

    private static String printable(@Nullable String value, String field, Violations violations) {
        return Fields.matching(value, PRINTABLE, "up to 1,024 printable ASCII characters", FIELD + field, violations);
    }
}
