package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.model.Input;
import dev.highwater.model.Violations;
import dev.highwater.storage.CatalogLocation;
import io.swagger.v3.oas.annotations.media.Schema;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The REST catalog that knows a source's Iceberg tables by name. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record IcebergCatalogDefinition(
        @Schema(description = "The catalog's address, without /v1.") @Nullable
        String uri,

        @Nullable String warehouse,
        @Nullable CatalogAuthDefinition auth) {

    public static final String FIELD = "icebergCatalog";
    public static final String URI_FIELD = FIELD + ".uri";

    private static final Pattern WAREHOUSE = Pattern.compile("\\P{Cc}{1,1024}");

    /** Refuses a table by name in a source without a catalog. */
    public static void requireFor(Input input, boolean sourceHasOne, Violations violations) {
        if (input.needsCatalog() && !sourceHasOne) {
            violations.add(
                    "input.table", "needs a catalog. Add an icebergCatalog to the source, or name the table's folder");
        }
    }

    /** Empty if its way to sign in takes none. */
    public Optional<AuthDefinition.Secret> sentSecret() {
        return Optional.ofNullable(auth).flatMap(CatalogAuthDefinition::sentSecret);
    }

    CatalogLocation resolve(Violations violations) {
        String given = Fields.required(uri, "", URI_FIELD, violations);
        URI address = Endpoints.ofService(given.replaceFirst("/$", ""), URI_FIELD, violations);
        return new CatalogLocation(
                address,
                warehouse == null
                        ? null
                        : Fields.matching(
                                warehouse,
                                WAREHOUSE,
                                "one line of up to 1,024 characters",
                                FIELD + ".warehouse",
                                violations),
                auth == null ? new CatalogLocation.Anonymous() : auth.resolve(address, violations));
    }

    /** An address that is refused may hold a password. */
    @Override
    public String toString() {
        return "an Iceberg catalog";
    }
}
