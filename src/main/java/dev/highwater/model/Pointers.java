package dev.highwater.model;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonPointer;

/** JSON Pointers, by which a definition names the fields within a nested record. */
public final class Pointers {

    private Pointers() {}

    /** Unless a record has a top-level field of this very name. */
    public static boolean isPointer(String name) {
        return name.startsWith("/");
    }

    /** The pointer to a field of the object at the other, which is empty for the record itself. */
    public static String child(String parent, String name) {
        return parent + JsonPointer.empty().appendProperty(name);
    }

    /** The place in an array that a step names, or a negative number. */
    public static int index(String step) {
        return JsonPointer.empty().appendProperty(step).getMatchingIndex();
    }

    /** The name from the record's root of a column's field, where the columns lie in the object at this pointer. */
    public static String within(String row, String name) {
        return row.isEmpty() || isPointer(name) ? name : child(row, name);
    }

    /** The names along the way, from the record's root. A step into an array is its index. */
    public static List<String> steps(String pointer) {
        List<String> steps = new ArrayList<>();
        for (JsonPointer rest = JsonPointer.compile(pointer); !rest.matches(); rest = rest.tail()) {
            steps.add(rest.getMatchingProperty());
        }
        return steps;
    }
}
