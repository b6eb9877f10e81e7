package dev.highwater.model;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A state of an Iceberg table, with all that is needed to tell later what has become of it.
 *
 * @param tableUuid one that is made again has another; empty where a table of format 1 has none
 * @param snapshotId null while nothing has been committed to it
 * @param metadata the path of its metadata file, and the storage's version of that
 * @param columns digests of all that decides which values a data file gives
 */
public record IcebergPosition(String tableUuid, @Nullable Long snapshotId, String metadata, List<String> columns) {

    public boolean isSameTableAs(IcebergPosition earlier) {
        return tableUuid.equals(earlier.tableUuid);
    }

    /** Whether a data file gives the rows that it gave then. It does if columns were only added, without a default. */
    public boolean readsFilesAs(IcebergPosition earlier) {
        return isSameTableAs(earlier) && Set.copyOf(columns).containsAll(earlier.columns);
    }
}
