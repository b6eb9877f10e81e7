package dev.highwater.format;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column, or a part of one, in a schema that is kept apart from the files which hold its values.
 *
 * @param storedName its name in the files
 * @param id its field id in the files, if it is found by that and not by name
 * @param type the type that holds its values without loss
 * @param duration what it counts, if it is an interval that the files store as an integer
 * @param parts the members of a struct, the element of a list, or the key and the value of a map
 */
public record LogicalField(
        String name,
        String storedName,
        @Nullable Integer id,
        ColumnType type,
        Column.@Nullable Digits digits,
        @Nullable DurationUnit duration,
        List<LogicalField> parts) {

    /** The one among a file's fields that holds this one. A file that is older than this field has none. */
    public <T> Optional<T> findIn(List<T> stored, Function<T, String> nameOf, Function<T, @Nullable Integer> idOf) {
        if (id != null) {
            return stored.stream().filter(field -> id.equals(idOf.apply(field))).findFirst();
        }
        return Stream.concat(
                        stored.stream().filter(field -> storedName.equals(nameOf.apply(field))),
                        stored.stream().filter(field -> storedName.equalsIgnoreCase(nameOf.apply(field))))
                .findFirst();
    }
}
