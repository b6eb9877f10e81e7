package dev.highwater.input;

import dev.highwater.model.Warning;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Gathers the binary columns whose text could be Base64 or hexadecimal, for a refresh or a preview to warn of. */
public final class AmbiguousBinaries {
    private final Map<String, String> firstFileOfColumn = new LinkedHashMap<>();

    public void note(String path, List<String> columns) {
        columns.forEach(column -> firstFileOfColumn.putIfAbsent(column, path));
    }

    public List<Warning> warnings() {
        return firstFileOfColumn.entrySet().stream()
                .limit(UndeclaredColumns.MAX_WARNINGS)
                .map(found -> Warning.about(
                        Warning.Code.AMBIGUOUS_BINARY,
                        found.getValue(),
                        "column %s was read as Base64, but its values could all be hexadecimal. Set the column's binaryEncoding"
                                .formatted(found.getKey())))
                .toList();
    }
}
