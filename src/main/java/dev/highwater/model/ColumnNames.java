package dev.highwater.model;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.text.Normalizer;
import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Which names PostgreSQL can hold, and hold apart. */
public final class ColumnNames {

    private static final int MAX_BYTES = TargetName.MAX_BYTES;
    private static final Set<String> SYSTEM = Set.of("tableoid", "xmin", "cmin", "xmax", "cmax", "ctid");

    private ColumnNames() {}

    /** Why the name cannot be used, worded to follow the field's name. */
    public static Optional<String> faultOf(String name) {
        if (name.isBlank()) {
            return Optional.of("must not be blank");
        }
        if (name.getBytes(UTF_8).length > MAX_BYTES) {
            return Optional.of(
                    "is over the %d bytes that PostgreSQL keeps of a name; choose a shorter one and set sourceName"
                            .formatted(MAX_BYTES));
        }
        if (SYSTEM.contains(name) || name.startsWith("_hw_")) {
            return Optional.of("is reserved for PostgreSQL or Highwater; choose another and set sourceName");
        }
        return Optional.empty();
    }

    /** A usable snake_case name for a column of a file, distinct from those that are taken. */
    public static String propose(String sourceName, Collection<String> taken) {
        String snake = Normalizer.normalize(sourceName, Normalizer.Form.NFC)
                .replaceAll("(?<=[\\p{Ll}\\p{N}])(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll}{2})", "_")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
        String base = snake.isEmpty() ? "column" : snake;
        for (int attempt = 1; ; attempt++) {
            String suffix = attempt == 1 ? "" : "_" + attempt;
            String name = cut(base, MAX_BYTES - suffix.length()) + suffix;
            if (!taken.contains(name) && faultOf(name).isEmpty()) {
                return name;
            }
        }
    }

    private static String cut(String text, int maxBytes) {
        int end = text.offsetByCodePoints(0, Math.min(maxBytes, text.codePointCount(0, text.length())));
        while (text.substring(0, end).getBytes(UTF_8).length > maxBytes) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }
}
