package dev.highwater.testing;

import com.azure.core.util.BinaryData;
import com.azure.storage.blob.BlobContainerClient;
import com.azure.storage.blob.BlobServiceClientBuilder;
import com.azure.storage.blob.options.BlobParallelUploadOptions;
import com.azure.storage.blob.sas.BlobContainerSasPermission;
import com.azure.storage.blob.sas.BlobServiceSasSignatureValues;
import com.azure.storage.common.StorageSharedKeyCredential;
import java.time.OffsetDateTime;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.node.ObjectNode;

/** A folder in a new container on Azurite. */
public final class AzureLake implements TestLake {

    private static final String ROOT = "the/lake";

    private final boolean hierarchical;
    private final Set<String> marked = new HashSet<>();
    private final BlobContainerClient container = new BlobServiceClientBuilder()
            .endpoint(Emulator.AZURE.endpoint().toString())
            .credential(new StorageSharedKeyCredential(Emulator.USER, Emulator.secret()))
            .buildClient()
            .createBlobContainer(UUID.randomUUID().toString());

    private AzureLake(boolean hierarchical) {
        this.hierarchical = hierarchical;
    }

    /** Read with the account's key. */
    public static AzureLake blob() {
        return new AzureLake(false);
    }

    /** Read with a SAS. Azurite has no hierarchical namespace, so this writes the blobs that stand for directories. */
    public static AzureLake adls() {
        return new AzureLake(true);
    }

    @Override
    public ObjectNode definition() {
        ObjectNode storage = ((ObjectNode) Api.json("{}"))
                .put("type", hierarchical ? "adls" : "azureBlob")
                .put("account", Emulator.USER)
                .put("container", container.getBlobContainerName())
                .put("endpoint", Emulator.AZURE.endpoint().toString())
                .put("path", ROOT);
        if (hierarchical) {
            storage.putObject("auth").put("type", "sas").put("token", "?" + sas("rl", "2999-01-01T00:00:00Z"));
        } else {
            storage.putObject("auth").put("type", "accountKey").put("key", Emulator.secret());
        }
        return storage;
    }

    public String sas(String permissions, String expiry) {
        return container.generateSas(new BlobServiceSasSignatureValues(
                OffsetDateTime.parse(expiry), BlobContainerSasPermission.parse(permissions)));
    }

    @Override
    public void put(String path, byte[] content) {
        String key = ROOT + "/" + path;
        for (int slash = key.indexOf('/'); hierarchical && slash >= 0; slash = key.indexOf('/', slash + 1)) {
            mark(key.substring(0, slash));
        }
        container.getBlobClient(key).upload(BinaryData.fromBytes(content), true);
    }

    @Override
    public void remove(String path) {
        container.getBlobClient(ROOT + "/" + path).delete();
    }

    @Override
    public void makeFolder(String path) {
        mark(ROOT + "/" + path);
    }

    private void mark(String key) {
        if (marked.add(key)) {
            BlobParallelUploadOptions directory = new BlobParallelUploadOptions(BinaryData.fromBytes(new byte[0]))
                    .setMetadata(Map.of("hdi_isfolder", "true"));
            container.getBlobClient(key).uploadWithResponse(directory, null, null);
        }
    }
}
