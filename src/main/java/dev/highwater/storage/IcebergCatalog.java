package dev.highwater.storage;

import dev.highwater.model.IcebergName;
import java.util.List;

/** Says where in a source's storage the Iceberg table of a name lies. Implementations are thread-safe. */
public interface IcebergCatalog {

    /** Both are paths in the storage. */
    record Table(String root, String metadataFile) {}

    /** They are not whole if the catalog has more than are listed at once. */
    record Names(List<String> names, boolean isWhole) {}

    /** The table as it is now. Fails with {@code PATH_NOT_ALLOWED} if it lies outside the storage. */
    Table load(IcebergName name);

    /** The levels directly below a namespace, or below none, the outermost ones. */
    Names namespacesIn(List<String> parent);

    Names tablesIn(List<String> namespace);
}
