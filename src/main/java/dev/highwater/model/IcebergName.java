package dev.highwater.model;

import java.util.List;

/**
 * What a catalog calls an Iceberg table.
 *
 * @param namespace its levels, from the outermost
 */
public record IcebergName(List<String> namespace, String table) {

    public String dottedNamespace() {
        return String.join(".", namespace);
    }

    @Override
    public String toString() {
        return dottedNamespace() + "." + table;
    }
}
