package dev.highwater.definition;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Input;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Which files a table's input names, whatever it says about how they are read. */
public record InputPlace(String type, String initial, List<String> names, Set<String> patterns) {

    /** Takes a table's definition as JSON, so that the command line can ask about one from a newer service. */
    public static InputPlace of(JsonNode table) {
        JsonNode input = table.path("input");
        JsonNode pattern = input.path("pattern");
        return new InputPlace(
                input.path("type").asString(""),
                normal(input.path("initial")),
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

    public boolean covers(InputPlace other) {
        return names.equals(other.names) && patterns.containsAll(other.patterns);
    }

    /** The same, as the same kind of input and with the same initial files. */
    public boolean coversAlike(InputPlace other) {
        return covers(other) && type.equals(other.type) && initial.equals(other.initial);
    }

    private static String normal(JsonNode path) {
        return Stream.of(path.asString("").split("/"))
                .filter(segment -> !segment.isEmpty() && !segment.equals("."))
                .collect(joining("/"));
    }
}
