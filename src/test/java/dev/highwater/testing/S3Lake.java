package dev.highwater.testing;

import java.util.UUID;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import tools.jackson.databind.node.ObjectNode;

/** A new folder on SeaweedFS. All share a bucket, because it sets disk space aside for each. */
public final class S3Lake implements TestLake {

    private static final String BUCKET = "lakes";

    private final String root = UUID.randomUUID() + "/lake";
    private final S3Client client = S3Client.builder()
            .defaultsMode(DefaultsMode.STANDARD)
            .endpointOverride(Emulator.S3.endpoint())
            .forcePathStyle(true)
            .region(Region.US_EAST_1)
            .credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create(Emulator.USER, Emulator.secret())))
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .build();

    public S3Lake() {
        if (client.listBuckets().buckets().stream()
                .noneMatch(bucket -> bucket.name().equals(BUCKET))) {
            client.createBucket(request -> request.bucket(BUCKET));
        }
    }

    @Override
    public ObjectNode definition() {
        ObjectNode storage = ((ObjectNode) Api.json("{type: 's3'}"))
                .put("bucket", BUCKET)
                .put("endpoint", Emulator.S3.endpoint().toString())
                .put("path", root);
        storage.putObject("auth")
                .put("type", "accessKey")
                .put("id", Emulator.USER)
                .put("secret", Emulator.secret());
        return storage;
    }

    @Override
    public void put(String path, byte[] content) {
        client.putObject(request -> request.bucket(BUCKET).key(root + "/" + path), RequestBody.fromBytes(content));
    }

    @Override
    public void remove(String path) {
        client.deleteObject(request -> request.bucket(BUCKET).key(root + "/" + path));
    }

    @Override
    public void makeFolder(String path) {
        put(path + "/", "");
    }
}
