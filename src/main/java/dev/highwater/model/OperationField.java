package dev.highwater.model;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The field in which a change log says what each record does, and what its values mean. */
public record OperationField(String field, List<Meaning> meanings) {

    /** The text is null for a record, or a file, without a value */
    public record Meaning(@Nullable String text, Operation operation) {}

    public Optional<Operation> meaningOf(@Nullable String text) {
        return meanings.stream()
                .filter(meaning -> Objects.equals(meaning.text(), text))
                .map(Meaning::operation)
                .findFirst();
    }

    /** Whether every value of the other means the same here. Further values only let files in that have failed. */
    boolean includes(OperationField other) {
        return field.equals(other.field) && meanings.containsAll(other.meanings);
    }
}
