package dev.highwater.definition;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.highwater.table.Violations;
import dev.highwater.table.WireName;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

@JsonInclude(JsonInclude.Include.NON_NULL)
public record StorageDefinition(
        @Nullable StorageType type, @Nullable String path) {

    public enum StorageType implements WireName {
        FOLDER
    }

    Path resolve(Violations violations) {
        Fields.required(type, StorageType.FOLDER, "storage.type", violations);
        String folder = Fields.required(path, ".", "storage.path", violations);
        try {
            if (!folder.isBlank()) {
                return Path.of(folder);
            }
            violations.add("storage.path", "must not be blank");
        } catch (InvalidPathException e) {
            violations.add("storage.path", "is not a path: " + e.getReason());
        }
        return Path.of(".");
    }
}
