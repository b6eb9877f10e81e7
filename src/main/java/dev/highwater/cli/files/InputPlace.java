package dev.highwater.cli.files;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Input;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Which files a table's input names, whatever it says about how they are read. */
record InputPlace(List<String> names, Set<String> patterns) {

    static InputPlace of(JsonNode table) {
        JsonNode input = table.path("input");
        JsonNode pattern = input.path("pattern");
        return new InputPlace(
                List.of(
                        normal(input.path("root")),
                        input.path("fullFolder").asString(Input.Hourly.FULL_FOLDER),
                        input.path("incrementalFolder").asString(Input.Hourly.INCREMENTAL_FOLDER),
                        input.path("entity").asString(""),
                        input.path("namespace").asString(""),
                        input.path("table").asString("")),
                (pattern.isArray() ? pattern.valueStream() : Stream.of(pattern))
                        .map(InputPlace::normal)
                        .collect(Collectors.toSet()));
    }

    boolean covers(InputPlace other) {
        return names.equals(other.names) && patterns.containsAll(other.patterns);
    }

    private static String normal(JsonNode path) {
        return Stream.of(path.asString("").split("/"))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .collect(joining("/"));
    }
}
