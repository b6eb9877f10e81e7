package dev.highwater.model;

import static java.util.stream.Collectors.toMap;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells which of a table's columns its computed ones come from. It passes over names that are no column, and ends on cycles. */
public final class Derivation {

    private final List<Column> declared;
    private final Map<String, Column> byName;

    public Derivation(TableSpec table) {
        declared = table.declaredColumns();
        byName = declared.stream().collect(toMap(Column::name, column -> column, (first, repeated) -> first));
    }

    /** These columns and all that they are computed from, each after its inputs. */
    public List<Column> withInputs(Collection<String> names) {
        Set<String> seen = new HashSet<>();
        List<Column> ordered = new ArrayList<>();
        names.forEach(name -> visit(name, seen, ordered));
        return ordered;
    }

    /** These columns, with each computed one replaced by those that are read for it, in the order of the definition. */
    public List<Column> readFor(Collection<String> names) {
        return names.stream()
                .flatMap(name -> withInputs(List.of(name)).stream()
                        .filter(column -> !column.isComputed())
                        .sorted(Comparator.comparingInt(declared::indexOf)))
                .distinct()
                .toList();
    }

    private void visit(String name, Set<String> seen, List<Column> ordered) {
        Column column = byName.get(name);
        if (column != null && seen.add(name)) {
            column.source().inputs().forEach(input -> visit(input, seen, ordered));
            ordered.add(column);
        }
    }
}
