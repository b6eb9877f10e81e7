package dev.highwater.format;

import static java.util.stream.Collectors.toSet;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.Limits;
import dev.highwater.model.Pointers;
import dev.highwater.storage.Entry;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Finds the fields that a file with a schema offers to a table: its own, and nested ones under their JSON Pointers. */
public final class NestedFields {

    /** A record, or a field at any depth of its schema. */
    public interface Node<N> {

        /** Of the fields within it, where the schema names them. */
        List<String> names();

        /** What lies at a step of a pointer: a field's name, a map's key or a list's index. */
        Optional<N> step(String step);
    }

    private NestedFields() {}

    /** Those that the table's pointers and {@link ReadRequest#nestedRows} lead to. A top-level field hides its namesake. */
    public static <N extends Node<N>> Map<String, N> offered(ReadRequest request, N record) {
        Set<String> topLevel = record.names().stream()
                .filter(Pointers::isPointer)
                .map(ColumnMatching::loosely)
                .collect(toSet());
        Map<String, N> offered = new LinkedHashMap<>();
        for (String row : request.nestedRows()) {
            within(record, row, request.file(), request.limits())
                    .forEach((name, field) -> offered.put(Pointers.child(row, name), field));
        }
        request.columns().stream()
                .filter(Column::isInFiles)
                .map(Column::sourceName)
                .filter(name -> Pointers.isPointer(name) && !offered.containsKey(name))
                .forEach(pointer ->
                        find(record, pointer, request.limits()).ifPresent(field -> offered.put(pointer, field)));
        offered.keySet().removeIf(name -> !topLevel.isEmpty() && topLevel.contains(ColumnMatching.loosely(name)));
        return offered;
    }

    /** The fields of the object at the pointer, by their own names. */
    public static <N extends Node<N>> Map<String, N> within(N record, String pointer, Entry.File file, Limits limits) {
        Map<String, N> fields = new LinkedHashMap<>();
        find(record, pointer, limits).ifPresent(object -> {
            List<String> names = object.names();
            if (names.size() > limits.maxColumns()) {
                throw ErrorCode.LIMIT_EXCEEDED.inFile(file.path(), ColumnMatching.tooManyColumns(limits), null);
            }
            names.forEach(name -> object.step(name).ifPresent(field -> fields.put(name, field)));
        });
        return fields;
    }

    /** Matches names whose number has been checked object by object. An empty file lacks no column. */
    public static ColumnMatching match(ReadRequest request, List<String> names) {
        ColumnMatching matching = ColumnMatching.attempt(request, names);
        if (request.file().size() > 0) {
            matching.requireComplete(null, "");
        }
        return matching;
    }

    private static <N extends Node<N>> Optional<N> find(N record, String pointer, Limits limits) {
        List<String> steps = Pointers.steps(pointer);
        // A schema that contains itself has no end, but no value may lie so deep.
        Optional<N> found = steps.size() > limits.maxJsonDepth() + 1 ? Optional.empty() : Optional.of(record);
        for (String step : steps) {
            found = found.flatMap(node -> node.step(step));
        }
        return found;
    }
}
