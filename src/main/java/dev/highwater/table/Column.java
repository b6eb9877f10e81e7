package dev.highwater.table;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column with its defaults filled in.
 *
 * @param sourceName its name in files
 * @param digits the fixed size of a decimal; without it a decimal is kept as written
 * @param fromPath the path variable that gives its value, in which case no file holds it
 * @param optional whether a file may lack it
 * @param defaultText stands in for a null, and is parsed like a value from a file
 */
public record Column(
        String name,
        ColumnType type,
        String sourceName,
        @Nullable Digits digits,
        @Nullable String fromPath,
        @Nullable String datePattern,
        boolean optional,
        @Nullable String defaultText,
        List<Transform> transforms) {

    public record Digits(int precision, int scale) {}

    public static Column of(String name, ColumnType type) {
        return new Column(name, type, name, null, null, null, false, null, List.of());
    }

    /** A column that was found in a file and not declared. */
    public static Column found(String name, ColumnType type, String sourceName) {
        return new Column(name, type, sourceName, null, null, null, true, null, List.of());
    }

    public Column asOptional() {
        return new Column(name, type, sourceName, digits, fromPath, datePattern, true, defaultText, transforms);
    }
}
