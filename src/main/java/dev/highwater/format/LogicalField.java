package dev.highwater.format;

import dev.highwater.format.typed.FixedValue;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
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
 * @param aliases the names by which one with an id is found among fields that have none
 * @param isInUtc of a timestamp, where the schema overrules what a file says of its zone
 * @param whenAbsent its value in a file that lacks it
 * @param storeAs what its type suggests
 */
public record LogicalField(
        String name,
        String storedName,
        @Nullable Integer id,
        ColumnType type,
        Column.@Nullable Digits digits,
        @Nullable DurationUnit duration,
        List<LogicalField> parts,
        List<String> aliases,
        @Nullable Boolean isInUtc,
        @Nullable FixedValue whenAbsent,
        @Nullable StoreAs storeAs) {

    public static final String LACKS_IDS =
            "its table finds columns by field id, and it has none; write it again, or give an Iceberg table a name mapping";

    public LogicalField(
            String name,
            String storedName,
            @Nullable Integer id,
            ColumnType type,
            Column.@Nullable Digits digits,
            @Nullable DurationUnit duration,
            List<LogicalField> parts) {
        this(name, storedName, id, type, digits, duration, parts, List.of(), null, null, null);
    }

    /** The same field, which has this value in a file that does not store it under its id. */
    public LogicalField orElse(@Nullable FixedValue value) {
        return new LogicalField(
                name, storedName, id, type, digits, duration, parts, List.of(), isInUtc, value, storeAs);
    }

    public LogicalField withParts(List<LogicalField> others) {
        return new LogicalField(
                name, storedName, id, type, digits, duration, others, aliases, isInUtc, whenAbsent, storeAs);
    }

    public LogicalField withStoreAs(@Nullable StoreAs other) {
        return new LogicalField(
                name, storedName, id, type, digits, duration, parts, aliases, isInUtc, whenAbsent, other);
    }

    /** Otherwise every column would seem to be absent. */
    public static <T> boolean canBeFoundIn(
            List<LogicalField> columns, List<T> stored, Function<T, @Nullable Integer> idOf) {
        return stored.stream().anyMatch(field -> idOf.apply(field) != null)
                || columns.stream().anyMatch(column -> column.id == null || !column.aliases.isEmpty());
    }

    /** The one among a file's fields that holds this one. A file that is older than this field has none. */
    public <T> Optional<T> findIn(List<T> stored, Function<T, String> nameOf, Function<T, @Nullable Integer> idOf) {
        if (id != null) {
            return Stream.concat(
                            stored.stream().filter(field -> id.equals(idOf.apply(field))),
                            stored.stream()
                                    .filter(field ->
                                            idOf.apply(field) == null && aliases.contains(nameOf.apply(field))))
                    .findFirst();
        }
        return Stream.concat(
                        stored.stream().filter(field -> storedName.equals(nameOf.apply(field))),
                        stored.stream().filter(field -> storedName.equalsIgnoreCase(nameOf.apply(field))))
                .findFirst();
    }
}
