package dev.highwater.input.iceberg;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.IcebergName;
import dev.highwater.storage.IcebergCatalog;
import dev.highwater.storage.Storage;

/** A table where its catalog has placed it. */
record NamedTable(IcebergName name, IcebergCatalog.Table place) {

    MetadataFile metadataIn(Storage storage) {
        return storage.stat(place.metadataFile())
                .map(file -> new MetadataFile(place.root(), file))
                .orElseThrow(() -> ErrorCode.FOLDER_NOT_FOUND.inFile(
                        place.metadataFile(),
                        ("the catalog has it as the current metadata of %s, and the storage has no such file."
                                        + " Check that the source's storage is the one that the catalog means")
                                .formatted(name)));
    }
}
