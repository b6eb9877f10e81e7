package dev.highwater.format;

import dev.highwater.model.ChangeFields;
import dev.highwater.model.Column;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Pointers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells which of a record's fields belong to its row. In a change log with a {@code row}, the others are its envelope. */
record RowFields(ReadRequest request) {

    /** The {@code sourceName} by which a table would declare a field that no column takes, unless it need not. */
    Optional<String> undeclaredName(String field) {
        boolean isNested = request.nestedRows().stream().anyMatch(parent -> isChild(parent, field));
        String pointer = isNested ? field : Pointers.child("", field);
        Stream<String> pointers = Stream.concat(
                request.columns().stream().map(Column::sourceName),
                request.nestedRows().stream().map(parent -> parent + "/"));
        boolean isEntered = takesPointers() && pointers.anyMatch(name -> name.startsWith(pointer + "/"));
        if (isEntered || !isChild(row(), pointer)) {
            return Optional.empty();
        }
        List<String> steps = Pointers.steps(pointer);
        return Optional.of(steps.get(steps.size() - 1));
    }

    /** A pointer gives null where a step is missing, while a field of the row is as required as any other. */
    boolean mayBeAbsent(Column column) {
        String name = column.sourceName();
        return takesPointers() && Pointers.isPointer(name) && (row().isEmpty() || !isChild(row(), name));
    }

    private boolean takesPointers() {
        return request.table().input().formatOf(request.role()) != FileFormat.CSV;
    }

    private String row() {
        return request.table().input().changeFields().map(ChangeFields::row).orElse("");
    }

    private static boolean isChild(String parent, String pointer) {
        return pointer.startsWith(parent + "/") && pointer.lastIndexOf('/') == parent.length();
    }
}
