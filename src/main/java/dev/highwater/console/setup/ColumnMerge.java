package dev.highwater.console.setup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.util.MultiValueMap;
import tools.jackson.databind.JsonNode;

/** A form with the columns of a new proposal. What was edited stays, except in columns that are now proposed otherwise. */
record ColumnMerge(TableForm form, DefinitionJson fresh) {

    /** @param first the proposal that the form began with. The JSON view makes edits a part of the form's base. */
    boolean changesNothing(DefinitionJson first) {
        DefinitionJson base = form.form().base();
        boolean stemsFromFirst = Stream.of("csv.delimiter", "csv.header", "csv.skipRows")
                .allMatch(field -> base.get(field).equals(first.get(field)));
        return inFiles(base).equals(inFiles(fresh))
                || (stemsFromFirst && inFiles(first).equals(inFiles(fresh)));
    }

    /** The edits of columns are typed into it again, so that it still knows what was proposed. */
    TableForm merged() {
        List<JsonNode> columns = new ArrayList<>(inFiles(fresh));
        form.shown().stream()
                .filter(row -> !row.fromPath().isEmpty())
                .forEach(row -> columns.add(row.form().base().json()));
        form.columns().declared().stream()
                .filter(row -> row.isComputed() && !row.wasRead())
                .forEach(row -> columns.add(row.definition().json()));
        TableForm merged = TableForm.of(definitionWith(columns));
        Map<JsonNode, ColumnRow> earlier = new HashMap<>();
        form.shown().forEach(row -> earlier.put(row.form().base().json(), row));
        Map<String, String> typed = new HashMap<>();
        for (ColumnRow row : merged.columns().declared()) {
            ColumnRow same = earlier.get(row.form().base().json());
            if (same != null) {
                same.form().addTyped(row.input(""), typed);
                typed.remove(row.input("key"));
            }
        }
        return merged.with(MultiValueMap.fromSingleValue(typed));
    }

    private DefinitionJson definitionWith(List<JsonNode> columns) {
        DefinitionJson before = TableForm.of(form.form().base()).definition();
        DefinitionJson proposed = before.copy();
        // A file set keeps its pattern, and has no key but the user's. So does a table that the user has made of one.
        boolean hasKey = switch (form.inputType().keys()) {
            case REQUIRED, CHANGED ->
                fresh.text("input.type").equals(form.inputType().wireName());
            case OPTIONAL, UNIQUE -> false;
        };
        List<String> taken = hasKey ? List.of("input", "csv", "primaryKey", "lastUpdated") : List.of("csv");
        taken.forEach(field -> copy(field, proposed));
        DefinitionJson merged = withoutRenames().definition().onTopOf(proposed, before);
        merged.json().putArray("columns").addAll(columns);
        List<String> names =
                columns.stream().map(column -> column.path("name").asString("")).toList();
        if (!names.containsAll(merged.texts("primaryKey"))) {
            copy("primaryKey", merged);
        }
        if (!names.contains(merged.text("lastUpdated"))) {
            copy("lastUpdated", merged);
        }
        return merged;
    }

    private TableForm withoutRenames() {
        Map<String, String> names = new HashMap<>();
        form.shown().stream()
                .filter(ColumnRow::wasRead)
                .forEach(row -> names.put(row.input("name"), row.form().opened().name));
        return form.with(MultiValueMap.fromSingleValue(names));
    }

    private void copy(String field, DefinitionJson target) {
        if (fresh.json().has(field)) {
            target.set(field, fresh.get(field));
        } else {
            target.remove(field);
        }
    }

    private static List<JsonNode> inFiles(DefinitionJson table) {
        return table.get("columns").valueStream().filter(ColumnRow::isInFiles).toList();
    }
}
