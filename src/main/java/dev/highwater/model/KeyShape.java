package dev.highwater.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;

/** All in a definition that decides which key a record has, in words. It is stored, so it must not change for any such definition. */
public record KeyShape(String words) {

    public static KeyShape of(TableSpec table) {
        return new KeyShape(new Derivation(table)
                .withInputs(table.primaryKey()).stream()
                        .map(column -> describe(column, table))
                        .collect(joining(", ")));
    }

    private static String describe(Column column, TableSpec table) {
        List<String> traits = new ArrayList<>();
        Column.Digits digits = column.digits();
        traits.add(column.type().wireName() + (digits == null ? "" : " " + digits.precision() + "," + digits.scale()));
        if (!column.sourceName().equals(column.name())) {
            traits.add("sourceName " + column.sourceName());
        }
        column.source().pathVariable().ifPresent(variable -> traits.add("fromPath " + variable));
        column.source().expression().ifPresent(expression -> traits.add("expression " + expression));
        if (column.datePattern() != null) {
            traits.add("datePattern " + column.datePattern());
        }
        boolean isClock = column.isStoredAs(StoreAs.Scalar.TIMESTAMP) || column.isStoredAs(StoreAs.Scalar.TIME);
        if (isClock) {
            traits.add("storeAs " + requireNonNull(column.storeAs()).spelling());
        }
        if (column.isComputed() || (column.type().isTemporal() && !isClock)) {
            traits.add("timeZone " + table.timeZone().getId());
        }
        if (column.defaultText() != null) {
            traits.add("default " + column.defaultText());
        }
        column.transforms().forEach(transform -> traits.add("transform " + transform.wireName()));
        return "%s (%s)".formatted(column.name(), String.join("; ", traits));
    }
}
