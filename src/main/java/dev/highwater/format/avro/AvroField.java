package dev.highwater.format.avro;

import dev.highwater.format.NestedFields;
import dev.highwater.format.typed.StoredKind;
import dev.highwater.model.ColumnType;
import dev.highwater.model.StoreAs;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A place in the records of a file, or the record itself.
 *
 * @param steps that lead to it from the record
 * @param types that its values can have, null apart. Unions at it, or on the way to it, make them several.
 */
record AvroField(List<String> steps, List<AvroType> types) implements NestedFields.Node<AvroField> {

    static AvroField root(AvroType type) {
        return new AvroField(List.of(), type.alternatives());
    }

    @Override
    public List<String> names() {
        return types.stream()
                .flatMap(type -> type instanceof AvroType.Struct struct ? struct.names() : Stream.empty())
                .distinct()
                .toList();
    }

    /** Within a field that is always null, every field is. */
    @Override
    public Optional<AvroField> step(String step) {
        Set<AvroType> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<AvroType> found = new ArrayList<>();
        boolean exists = isAlwaysNull();
        for (AvroType type : types) {
            AvroType within = type.at(step);
            if (within != null) {
                exists = true;
                within.alternatives().stream().filter(seen::add).forEach(found::add);
            }
        }
        List<String> further = Stream.concat(steps.stream(), Stream.of(step)).toList();
        return exists ? Optional.of(new AvroField(further, found)) : Optional.empty();
    }

    boolean isAlwaysNull() {
        return types.isEmpty();
    }

    /** Whether its values belong in columns of different types. */
    boolean isMixed() {
        return types.stream().map(AvroField::naturalType).distinct().count() > 1;
    }

    /** The type that holds its values without loss. */
    ColumnType naturalType() {
        if (isAlwaysNull()) {
            return StoredKind.UNKNOWN.naturalType();
        }
        return isMixed() ? ColumnType.JSON : naturalType(types.get(0));
    }

    /** What its schema suggests, if anything. */
    @Nullable
    StoreAs storeAs() {
        if (types.size() != 1) {
            return null;
        }
        if (types.get(0) instanceof AvroType.Sequence list) {
            List<AvroType> items = list.item().alternatives();
            AvroMeaning item = items.size() == 1 ? items.get(0).meaning() : null;
            return item == null ? null : item.type().kind().storeListAs();
        }
        AvroMeaning meaning = types.get(0).meaningAsColumn();
        return meaning == null ? null : meaning.type().kind().storeAs();
    }

    private static ColumnType naturalType(AvroType type) {
        AvroMeaning meaning = type.meaningAsColumn();
        return meaning == null ? ColumnType.JSON : meaning.type().naturalType();
    }
}
