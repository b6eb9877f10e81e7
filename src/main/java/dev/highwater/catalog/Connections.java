package dev.highwater.catalog;

import dev.highwater.definition.SourceSpec;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.CatalogLocation;
import dev.highwater.storage.Connector;
import dev.highwater.storage.IcebergCatalog;
import dev.highwater.storage.Lake;
import dev.highwater.storage.Location;
import dev.highwater.storage.Storage;
import dev.highwater.storage.StorageAccess;
import dev.highwater.storage.object.ObjectStorage;
import java.time.Clock;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Keeps the clients of each source's cloud storage and catalog, so that their connections and tokens last from refresh to refresh. */
@Component
public final class Connections implements AutoCloseable {

    /** What a client was made from. Another instance may have edited the source since. */
    private record Settings(
            Location.Cloud location, @Nullable String sealedSecret) {}

    private record Client(Settings settings, ObjectStorage storage) {}

    private record CatalogClientSettings(
            CatalogLocation location,
            Location storage,
            @Nullable String sealedSecret) {}

    private record CatalogClient(CatalogClientSettings settings, IcebergCatalog catalog) {}

    private final Connector connector;
    private final SecretBox secrets;
    private final IcebergCatalogRules catalogRules;
    private final Clock clock;
    private final Map<Long, Client> clients = new HashMap<>();
    private final Map<Long, CatalogClient> catalogs = new HashMap<>();

    Connections(Connector connector, SecretBox secrets, IcebergCatalogRules catalogRules, Clock clock) {
        this.connector = connector;
        this.secrets = secrets;
        this.catalogRules = catalogRules;
        this.clock = clock;
    }

    Lake lakeOf(Source source) {
        return new Lake(storageOf(source), catalogOf(source));
    }

    private Storage storageOf(Source source) {
        Location location = source.spec().location();
        return location instanceof Location.Cloud cloud
                ? connected(source, new Settings(cloud, source.sealedSecret()))
                : connector.open((Location.Folder) location);
    }

    /** For a process that has to make a client of its own. */
    public StorageAccess accessTo(Source source) {
        return new StorageAccess(connector, source.spec().location(), secretOf(source));
    }

    synchronized void forget(Source source) {
        catalogs.remove(source.id());
        Client client = clients.remove(source.id());
        if (client != null) {
            client.storage().close();
        }
    }

    @Override
    public synchronized void close() {
        clients.values().forEach(client -> client.storage().close());
        clients.clear();
    }

    private synchronized Storage connected(Source source, Settings settings) {
        Client client = clients.get(source.id());
        if (client == null || !client.settings().equals(settings)) {
            forget(source);
            client = new Client(settings, connector.connect(settings.location(), secretOf(source)));
            clients.put(source.id(), client);
        }
        return client.storage();
    }

    private synchronized @Nullable IcebergCatalog catalogOf(Source source) {
        SourceSpec spec = source.spec();
        if (spec.icebergCatalog() == null) {
            catalogs.remove(source.id());
            return null;
        }
        CatalogClientSettings settings =
                new CatalogClientSettings(spec.icebergCatalog(), spec.location(), source.sealedCatalogSecret());
        CatalogClient client = catalogs.get(source.id());
        if (client == null || !client.settings().equals(settings)) {
            Optional<String> stored = catalogRules.storedSecret(source);
            Supplier<String> secret = () -> stored.orElseThrow(() -> wrongKey("catalog credentials", spec.name()));
            client =
                    new CatalogClient(settings, connector.connect(settings.location(), secret, spec.location(), clock));
            catalogs.put(source.id(), client);
        }
        return client.catalog();
    }

    private String secretOf(Source source) {
        String sealed = source.sealedSecret();
        if (sealed == null) {
            return "";
        }
        return secrets.open(sealed, source.name()).orElseThrow(() -> wrongKey("credentials", source.name()));
    }

    private static HighwaterException wrongKey(String secret, String source) {
        return new HighwaterException(
                ErrorCode.WRONG_SECRET_KEY,
                ("The %s of source %s cannot be decrypted with this service's key. Set HIGHWATER_SECRET_KEY"
                                + " to the key that stored them, or PUT the source with its secret again")
                        .formatted(secret, source));
    }
}
