package dev.highwater.input;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.format.ColumnMatching;
import dev.highwater.format.LogicalField;
import dev.highwater.format.ReadRequest;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.propose.Notes;
import dev.highwater.model.Column;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.StoreAs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The columns of a Delta or Iceberg table.
 *
 * @param columns those that can be read
 */
public record TableSchema(List<LogicalField> columns, List<Unreadable> unreadable) {

    /** A column that cannot be read, and the type within it that is the cause. */
    public record Unreadable(String name, String type) {}

    /** The first such column that the table declares, under the name that it has there. */
    public Optional<Unreadable> unreadableIn(ReadRequest request) {
        if (unreadable.isEmpty()) {
            return Optional.empty();
        }
        ColumnMatching matching = ColumnMatching.attempt(
                request,
                Stream.concat(
                                unreadable.stream().map(Unreadable::name),
                                columns.stream().map(LogicalField::name))
                        .toList());
        return IntStream.range(0, request.columns().size())
                .filter(slot ->
                        matching.fieldOf(slot) != ColumnMatching.ABSENT && matching.fieldOf(slot) < unreadable.size())
                .mapToObj(slot -> new Unreadable(
                        request.columns().get(slot).name(),
                        unreadable.get(matching.fieldOf(slot)).type()))
                .findFirst();
    }

    /** A definition for each of the {@link #columns}, and a note for each of the others. */
    public List<ColumnDefinition> propose(Notes notes) {
        for (Unreadable column : unreadable) {
            notes.add("Its column %s is left out, because the type %s cannot be read"
                    .formatted(Excerpt.quoted(column.name()), Excerpt.quoted(column.type())));
        }
        List<String> taken = new ArrayList<>();
        List<ColumnDefinition> proposed = new ArrayList<>();
        for (LogicalField field : columns) {
            String name = ColumnNames.propose(field.name(), taken);
            taken.add(name);
            Column.Digits digits = field.digits();
            StoreAs storeAs = field.storeAs();
            proposed.add(new ColumnDefinition(
                    name,
                    field.type(),
                    digits == null ? null : digits.precision(),
                    digits == null ? null : digits.scale(),
                    name.equals(field.name()) ? null : field.name(),
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    null,
                    storeAs == null ? null : storeAs.spelling(),
                    null));
        }
        return proposed;
    }
}
