package dev.highwater.model;

import java.util.List;

/**
 * What a catalog calls an Iceberg table.
 *
 * @param namespace its levels, from the outermost
 */
public record IcebergName(List<String> namespace, String table) {

    /** Dots part the levels of a namespace in a definition, so a level can have none. */
    public static boolean isLevel(String level) {
        return isTable(level) && !level.contains(".");
    }

    /** It becomes a segment of a URL. */
    public static boolean isTable(String name) {
        return name.matches("(?!\\.\\.?$)\\P{Cc}{1,255}");
    }

    public String dottedNamespace() {
        return String.join(".", namespace);
    }

    @Override
    public String toString() {
        return dottedNamespace() + "." + table;
    }
}
