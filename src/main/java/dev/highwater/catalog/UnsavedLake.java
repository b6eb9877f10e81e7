package dev.highwater.catalog;

import static java.util.Objects.requireNonNull;

import dev.highwater.access.Caller;
import dev.highwater.definition.AuthDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.SourceSpec;
import dev.highwater.definition.StorageDefinition;
import dev.highwater.model.Violations;
import dev.highwater.storage.CatalogLocation;
import dev.highwater.storage.Connector;
import dev.highwater.storage.IcebergCatalog;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Location;
import dev.highwater.storage.object.ObjectStorage;
import dev.highwater.web.Submitted;
import java.time.Clock;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;

/** Opens the lake of a definition that is not stored, under the rules that storing it would have to meet. */
@Service
public class UnsavedLake {

    private final Sources sources;
    private final Connector connector;
    private final SecretBox secrets;
    private final IcebergCatalogRules catalogRules;
    private final Clock clock;

    UnsavedLake(
            Sources sources, Connector connector, SecretBox secrets, IcebergCatalogRules catalogRules, Clock clock) {
        this.sources = sources;
        this.connector = connector;
        this.secrets = secrets;
        this.catalogRules = catalogRules;
        this.clock = clock;
    }

    /**
     * The storage is closed when the reader returns.
     *
     * @param present the source that the definition would replace, whose secrets serve where the rules allow it
     */
    public <T> T read(
            Submitted<SourceDefinition> body, @Nullable Source present, Caller caller, Function<Lake, T> reader) {
        sources.check(body, present, caller);
        Location location = body.value().spec().location();
        IcebergCatalog catalog = catalogOf(body.value(), present);
        if (location instanceof Location.Cloud cloud) {
            try (ObjectStorage storage = connector.connect(cloud, storageSecret(body.value(), present))) {
                return reader.apply(new Lake(storage, catalog));
            }
        }
        return reader.apply(new Lake(connector.open((Location.Folder) location), catalog));
    }

    private @Nullable IcebergCatalog catalogOf(SourceDefinition checked, @Nullable Source present) {
        SourceSpec spec = checked.spec();
        CatalogLocation location = spec.icebergCatalog();
        Supplier<String> secret = () -> IcebergCatalogRules.sentSecret(checked)
                .map(sent -> sentOrStored(sent, () -> catalogRules.storedSecret(requireNonNull(present))))
                .orElse("");
        return location == null ? null : connector.connect(location, secret, spec.location(), clock);
    }

    private String storageSecret(SourceDefinition checked, @Nullable Source present) {
        return Optional.ofNullable(checked.storage())
                .map(StorageDefinition::auth)
                .flatMap(AuthDefinition::sentSecret)
                .map(sent -> sentOrStored(sent, () -> storedSecret(requireNonNull(present))))
                .orElse("");
    }

    private Optional<String> storedSecret(Source present) {
        return Optional.ofNullable(present.sealedSecret()).flatMap(secret -> secrets.open(secret, present.name()));
    }

    private static String sentOrStored(AuthDefinition.Secret sent, Supplier<Optional<String>> stored) {
        return Optional.ofNullable(sent.value())
                .map(String::strip)
                .or(stored)
                .orElseThrow(() -> Violations.refusal(
                        sent.field(), "must be given again, because this service's key cannot decrypt the stored one"));
    }
}
