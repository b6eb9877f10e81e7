package dev.highwater.catalog;

import static java.util.stream.Collectors.joining;

import dev.highwater.definition.AuthDefinition;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.definition.StorageDefinition;
import dev.highwater.model.Violations;
import dev.highwater.storage.Connector;
import dev.highwater.storage.Location;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What a source's storage must meet in this service, beyond being well formed, and which secret it is stored with. */
@Component
record StorageRules(Connector connector, SecretBox secrets) {

    /** Checks a new definition, or one that is to replace the present source's. */
    void check(StorageDefinition storage, Location location, @Nullable Source present, Violations violations) {
        if (location instanceof Location.Cloud cloud) {
            checkHost(storage, cloud, violations);
            checkSecret(storage, cloud, present, violations);
        } else if (location instanceof Location.Folder folder && storage.looksLikeFolder()) {
            checkFolder(folder.path(), violations);
        }
    }

    /** Null if the storage takes no secret. */
    @Nullable
    String sealedSecret(SourceDefinition checked, @Nullable Source present) {
        AuthDefinition.Secret sent = sentSecret(checked.storage()).orElse(null);
        if (sent == null) {
            return null;
        }
        String stored = present == null ? null : present.sealedSecret();
        return secrets.reseal(sent.value(), stored, checked.spec().name());
    }

    private void checkFolder(Path folder, Violations violations) {
        if (!connector.roots().permit(folder)) {
            violations.add(
                    "storage.path",
                    "must lie within HIGHWATER_ALLOWED_ROOTS, which is "
                            + connector.roots().roots().stream()
                                    .map(Path::toString)
                                    .collect(joining(", ")));
        } else if (Files.isRegularFile(folder)) {
            violations.add("storage.path", "must be a folder, and is a file");
        }
    }

    private void checkHost(StorageDefinition storage, Location.Cloud location, Violations violations) {
        if (connector.hosts().permit(location.endpoint())) {
            return;
        }
        if (storage.endpoint() == null) {
            violations.add("storage.region", "must be a region of AWS such as eu-west-1, unless there is an endpoint");
        } else {
            violations.add(
                    "storage.endpoint",
                    "must be an https address of Azure Storage or S3, or have its host in HIGHWATER_ALLOWED_HOSTS");
        }
    }

    private static void checkSecret(
            StorageDefinition storage, Location.Cloud location, @Nullable Source present, Violations violations) {
        AuthDefinition.Secret sent = sentSecret(storage).orElse(null);
        if (sent == null || sent.value() != null || violations.has("storage.auth.type")) {
            return;
        }
        if (present == null || !(present.spec().location() instanceof Location.Cloud before)) {
            violations.add(sent.field(), "is required");
        } else if (!location.sharesSecretWith(before)) {
            violations.add(
                    sent.field(), "must be sent again when the endpoint, the account or the rest of auth changes");
        }
    }

    static Optional<AuthDefinition.Secret> sentSecret(@Nullable StorageDefinition storage) {
        return Optional.ofNullable(storage).map(StorageDefinition::auth).flatMap(AuthDefinition::sentSecret);
    }
}
