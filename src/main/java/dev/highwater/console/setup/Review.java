package dev.highwater.console.setup;

import dev.highwater.console.ChoiceLabels;
import dev.highwater.console.FieldLabels;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** All that a definition holds, in the words of the form. It walks the JSON that is saved, so it can leave nothing out. */
record Review(List<Setting> settings, List<Column> columns) {

    /** These are told even where the definition leaves them to their defaults. */
    private static final List<String> RULES_OF_A_TABLE =
            List.of("timeZone", "onBadRow", "onNewColumn", "onDuplicateKey");

    private static final List<String> TIMING = List.of("schedule.cron", "schedule.timeZone", "schedule.lookback");

    record Setting(String label, String value) {}

    record Column(String name, String type, String more) {}

    static Review ofTable(TableForm form) {
        DefinitionJson table = form.definition();
        RULES_OF_A_TABLE.forEach(field -> fillIn(table, field, form));
        List<Column> columns = table.get("columns")
                .valueStream()
                .map(column -> new Column(
                        column.path("name").asString(""),
                        column.path("type").asString(""),
                        inOneLine(settingsOf(column, "columns[].", Set.of("name", "type")))))
                .toList();
        return new Review(settingsOf(table.json(), "", Set.of("name", "columns")), columns);
    }

    static Review ofSource(SourceForm form) {
        DefinitionJson source = form.toShow();
        if (form.isFolder()) {
            source.move("storage.path", "storage.folder");
        }
        fillIn(source, "schedule.enabled", form);
        if (form.checked("schedule.enabled")) {
            TIMING.forEach(field -> fillIn(source, field, form));
        }
        fillIn(source, "partitionedCompute.enabled", form);
        return new Review(settingsOf(source.json(), "", Set.of()), List.of());
    }

    private static void fillIn(DefinitionJson definition, String field, DefinitionForm form) {
        String text = form.value(field);
        if (definition.get(field).isMissingNode() && !text.isBlank()) {
            definition.set(field, text.equals("true") ? "Yes" : text);
        }
    }

    private static List<Setting> settingsOf(JsonNode object, String group, Set<String> toldElsewhere) {
        List<Setting> settings = new ArrayList<>();
        // A switch comes before what depends on it.
        List<String> names = object.propertyNames().stream()
                .filter(name -> !toldElsewhere.contains(name))
                .sorted(Comparator.comparing(name -> !name.equals("enabled")))
                .toList();
        for (String name : names) {
            String field = group + name;
            JsonNode value = object.path(name);
            if (field.equals("columns[].default") && value.isContainer()) {
                settings.add(new Setting(FieldLabels.of(field), value.toString()));
            } else if (value.isObject()) {
                settings.addAll(settingsOf(value, field + ".", Set.of()));
            } else if (value.path(0).isObject()) {
                value.forEach(element -> settings.add(
                        new Setting(FieldLabels.of(field), inOneLine(settingsOf(element, field + "[].", Set.of())))));
            } else {
                settings.add(new Setting(FieldLabels.of(field), wordsOf(field, value)));
            }
        }
        return settings;
    }

    private static String wordsOf(String field, JsonNode value) {
        if (value.isArray() && !value.isEmpty() && field.startsWith("input.operation.")) {
            return FormValues.Codes.textOf(value);
        } else if (value.isArray()) {
            return value.isEmpty()
                    ? "None"
                    : FormValues.Listing.textOf(
                            value.valueStream().map(Review::textOf).toList());
        }
        String text = textOf(value);
        if (text.isEmpty()) {
            return field.equals("csv.quote") ? "None" : "\"\"";
        }
        String plain = value.isBoolean() ? (value.booleanValue() ? "Yes" : "No") : text;
        return ChoiceLabels.of(field).getOrDefault(text, plain);
    }

    private static String textOf(JsonNode value) {
        return value.isString() ? value.stringValue() : value.toString();
    }

    private static String inOneLine(List<Setting> settings) {
        return settings.stream()
                .map(setting -> setting.label() + ": " + setting.value())
                .collect(Collectors.joining(" · "));
    }
}
