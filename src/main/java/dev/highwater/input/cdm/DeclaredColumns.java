package dev.highwater.input.cdm;

import dev.highwater.definition.ColumnDefinition;
import dev.highwater.format.value.Excerpt;
import dev.highwater.input.propose.Notes;
import dev.highwater.model.ColumnNames;
import dev.highwater.model.ColumnType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The columns that discovery proposes for an entity, one for each attribute and in their order. */
public record DeclaredColumns(List<Attribute> attributes, List<String> names) {

    /** The most that usual writers give a decimal. Only a key needs a size: other decimals are kept as they are written. */
    private static final int PRECISION_OF_KEY = 38;

    public static DeclaredColumns of(List<Attribute> attributes) {
        Set<String> names = new LinkedHashSet<>();
        attributes.forEach(attribute -> names.add(ColumnNames.propose(attribute.name(), names)));
        return new DeclaredColumns(attributes, List.copyOf(names));
    }

    public Optional<String> columnOf(String attribute) {
        int field = Attribute.indexOf(attribute, attributes);
        return field < 0 ? Optional.empty() : Optional.of(names.get(field));
    }

    public List<ColumnDefinition> definitions(List<String> key, Predicate<Attribute> isOptional, Notes notes) {
        List<ColumnDefinition> columns = new ArrayList<>();
        for (int field = 0; field < names.size(); field++) {
            Attribute attribute = attributes.get(field);
            String name = names.get(field);
            if (!attribute.hasKnownType()) {
                notes.about(
                        name,
                        "It is a string, because its type %s is not known"
                                .formatted(Excerpt.quoted(attribute.declaredType())));
            }
            columns.add(new ColumnDefinition(
                    name,
                    attribute.type(),
                    (key.contains(name) && attribute.type() == ColumnType.DECIMAL) ? PRECISION_OF_KEY : null,
                    null,
                    name.equals(attribute.name()) ? null : attribute.name(),
                    null,
                    null,
                    null,
                    (!key.contains(name) && isOptional.test(attribute)) ? true : null,
                    null,
                    null,
                    null,
                    null,
                    null));
        }
        return columns;
    }
}
