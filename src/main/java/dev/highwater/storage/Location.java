package dev.highwater.storage;

import java.net.URI;
import java.nio.file.Path;

/** Where a source's files lie, and who reads them. It holds no secret. */
public sealed interface Location {

    record Folder(Path path) implements Location {}

    /** A place in an object store. */
    sealed interface Cloud extends Location {

        URI endpoint();

        /** The folder that is the source's root, without slashes at its ends. */
        String path();

        Identity identity();

        /** Whether a secret that was given for the other place would go to the same service, for the same account. */
        boolean sharesSecretWith(Cloud other);
    }

    /** A container of Blob Storage, with or without a hierarchical namespace. */
    record Azure(URI endpoint, String account, String container, String path, Identity identity) implements Cloud {

        @Override
        public boolean sharesSecretWith(Cloud other) {
            return other instanceof Azure azure
                    && endpoint.equals(azure.endpoint)
                    && account.equals(azure.account)
                    && identity.equals(azure.identity);
        }
    }

    /**
     * A bucket.
     *
     * @param pathStyle whether requests name the bucket in their path, and not in front of the host
     */
    record S3(URI endpoint, boolean pathStyle, String region, String bucket, String path, Identity identity)
            implements Cloud {

        @Override
        public boolean sharesSecretWith(Cloud other) {
            return other instanceof S3 s3 && endpoint.equals(s3.endpoint) && identity.equals(s3.identity);
        }
    }
}
