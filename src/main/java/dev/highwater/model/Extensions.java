package dev.highwater.model;

import java.util.List;
import java.util.Locale;

/**
 * The ends of the names of the files to read.
 *
 * @param endings in lower case and with their first dot; the empty one stands for any name
 */
public record Extensions(List<String> endings) {
    /** How a definition asks for every file. */
    public static final String ANY = "*";

    public static Extensions of(String... endings) {
        return new Extensions(List.of(endings));
    }

    public boolean matches(String path) {
        String lower = path.toLowerCase(Locale.ROOT);
        return endings.stream().anyMatch(lower::endsWith);
    }

    /** Whether these match every name that the others do. */
    public boolean includes(Extensions others) {
        return others.endings.stream().allMatch(this::matches);
    }
}
