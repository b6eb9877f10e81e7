package dev.highwater.input.hourly;

import static java.util.stream.Collectors.groupingBy;

import dev.highwater.input.propose.FieldOrder;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.SampledFile;
import dev.highwater.model.FileRole;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says which columns the fields of an hourly table's files without a header are. */
record FieldIdentifier(List<SampledFile> files, Notes notes) {

    /** Leaves out the Deletes files that cannot be placed. Trying the table on them shows what is wrong. */
    List<SampledFile> identify() {
        List<SampledFile> named = those(file -> isNamed(file) && !isDeletes(file));
        List<SampledFile> unnamed = those(file -> !isNamed(file) && !isDeletes(file));
        FieldOrder.requireOneOrder(unnamed, notes);
        int width = widthOf(unnamed);
        List<SampledFile> naming =
                named.isEmpty() ? those(file -> isNamed(file) && file.columns().size() == width) : named;
        List<String> columns = (naming.isEmpty() ? unnamed : naming)
                .stream()
                        .flatMap(file -> file.columns().keySet().stream())
                        .distinct()
                        .toList();
        List<SampledFile> ordering = unnamed.isEmpty()
                ? those(file -> !isNamed(file) && file.columns().size() == columns.size())
                : unnamed;
        List<String> order = naming.isEmpty() || ordering.isEmpty() ? columns : orderOf(ordering, columns, naming);

        List<SampledFile> rows = those(file -> !isDeletes(file)).stream()
                .map(file -> isNamed(file)
                        ? file
                        : file.identifiedAs(order.subList(0, file.columns().size())))
                .toList();
        List<SampledFile> identified = new ArrayList<>(rows);
        identified.addAll(those(file -> isDeletes(file)
                && isNamed(file)
                && !Collections.disjoint(file.columns().keySet(), order)));
        those(file -> isDeletes(file) && !isNamed(file)).stream()
                .collect(groupingBy(file -> file.columns().size(), TreeMap::new, Collectors.toList()))
                .forEach((fields, deletes) -> {
                    Optional<List<String>> held = fields >= order.size()
                            ? Optional.of(order).filter(all -> all.size() == fields)
                            : new DeletedFields(deletes, order, rows).find();
                    held.ifPresent(
                            identities -> deletes.forEach(file -> identified.add(file.identifiedAs(identities))));
                });
        return identified;
    }

    /** All columns, starting with those that the fields are. */
    private List<String> orderOf(List<SampledFile> unnamed, List<String> columns, List<SampledFile> named) {
        SampledFile widest = Collections.max(
                unnamed, Comparator.comparingInt(file -> file.columns().size()));
        String path = widest.outline().file().path();
        String other = named.get(0).outline().file().path();
        List<String> own = List.copyOf(widest.columns().keySet());
        List<String> all = Stream.concat(columns.stream(), own.stream().skip(columns.size()))
                .toList();
        FieldOrder order = FieldOrder.of(unnamed, all, named);
        String remedy = "Check in a preview that the columns are declared in the order of its fields";
        if (own.size() > columns.size()) {
            notes.decide("%s has no header, and more fields than %s has columns. %s".formatted(path, other, remedy));
        } else if (order.misfit() > 0) {
            notes.decide("%s has no header, and its field %d holds other values than that column does in %s. %s"
                    .formatted(path, order.misfit(), other, remedy));
        } else if (order.isMoved() && !order.isCertain()) {
            notes.decide("%s has no header, and its values suggest another order than %s has. %s"
                    .formatted(path, other, remedy));
        } else if (order.isMoved()) {
            notes.add("%s has no header, and another order than %s. The columns are declared in the order of its fields"
                    .formatted(path, other));
        } else if (!order.isCertain()) {
            notes.add("%s has no header, and is taken to have the order of %s. %s".formatted(path, other, remedy));
        }
        return Stream.concat(order.identities().stream(), all.stream())
                .distinct()
                .toList();
    }

    private List<SampledFile> those(Predicate<SampledFile> test) {
        return files.stream().filter(test).toList();
    }

    private static int widthOf(List<SampledFile> files) {
        return files.stream().mapToInt(file -> file.columns().size()).max().orElse(0);
    }

    private static boolean isNamed(SampledFile file) {
        return file.outline().isNamed();
    }

    private static boolean isDeletes(SampledFile file) {
        return file.role() == FileRole.DELETES;
    }
}
