package dev.highwater.storage;

import com.azure.core.util.Configuration;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.storage.azure.AzureAccess;
import dev.highwater.storage.azure.AzureStore;
import dev.highwater.storage.folder.FolderStorage;
import dev.highwater.storage.iceberg.RestCatalog;
import dev.highwater.storage.object.ObjectStorage;
import dev.highwater.storage.object.ObjectStore;
import dev.highwater.storage.s3.S3Store;
import java.time.Clock;
import java.util.function.Supplier;

/** Makes the storage of a location, if the service may read there. It sends no request. */
public record Connector(AllowedRoots roots, AllowedHosts hosts, RequestPolicy policy) {

    public Storage open(Location.Folder folder) {
        return new FolderStorage(folder.path(), roots);
    }

    /**
     * The caller closes the storage.
     *
     * @param secret empty for an identity that has none
     */
    public ObjectStorage connect(Location.Cloud location, String secret) {
        if (!hosts.permit(location.endpoint())) {
            throw new HighwaterException(
                    ErrorCode.HOST_NOT_ALLOWED,
                    "The source's endpoint %s is not in HIGHWATER_ALLOWED_HOSTS. Add its host there, or change the source"
                            .formatted(location.endpoint()));
        }
        return new ObjectStorage(storeAt(location, secret), location.path(), policy);
    }

    /** Its host and its secret are looked at with each request, so a fault in them stops no table that does without it. */
    public IcebergCatalog connect(CatalogLocation catalog, Supplier<String> secret, Location storage, Clock clock) {
        return new RestCatalog(catalog, secret, storage, hosts, policy, clock);
    }

    private ObjectStore storeAt(Location.Cloud location, String secret) {
        if (location instanceof Location.Azure azure) {
            AzureAccess access =
                    new AzureAccess(AzureAccess.httpClient(policy.timeout()), Configuration.getGlobalConfiguration());
            return new AzureStore(azure, secret, access);
        }
        return new S3Store((Location.S3) location, S3Store.credentials(location.identity(), secret), policy.timeout());
    }
}
