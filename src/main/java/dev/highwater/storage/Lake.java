package dev.highwater.storage;

import org.jspecify.annotations.Nullable;

/** What a source reads: its files, and the catalog that knows some of them by name, if it has one. */
public record Lake(Storage storage, @Nullable IcebergCatalog catalog) {

    public static final Lake NONE = of(new NoStorage());

    public static Lake of(Storage storage) {
        return new Lake(storage, null);
    }
}
