package dev.highwater.cli.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.highwater.cli.refresh.Figures;
import dev.highwater.definition.Fields;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.TableDefinition;
import dev.highwater.discovery.Discovery;
import dev.highwater.input.propose.Note;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What discovery has found that is new, and how it is shown. */
record Found(Discovery discovery) {

    private static final int MAX_OTHER_NOTES = 8;

    /** These ask nothing of anybody, or say what a table's own line does. */
    private static final Pattern ROUTINE =
            Pattern.compile("(Recognised: |Its pattern picks \\d+ files, |Its columns are those of ).*");

    /** A search that was cut short may have missed tables, so no other note may push this one out of sight. */
    private static final String CUT_SHORT = "Only part of the lake was listed";

    List<TableDefinition> tables() {
        return discovery.tables();
    }

    List<TableDefinition> drafts() {
        return discovery.notes().stream()
                .map(Note::draft)
                .filter(Objects::nonNull)
                .toList();
    }

    boolean isEmpty() {
        return tables().isEmpty() && drafts().isEmpty();
    }

    /** The decisions of a draft come first. */
    List<Note> notesOn(TableDefinition table) {
        return discovery.notes().stream()
                .filter(note -> Objects.equals(note.table(), table.name()))
                .sorted(Comparator.comparing(note -> note.draft() == null))
                .toList();
    }

    List<String> lines(Path place, boolean besideOthers, boolean allNotes) {
        List<TableDefinition> all = proposals();
        List<String> lines = new ArrayList<>();
        if (!all.isEmpty()) {
            lines.add("Found %s in %s:"
                    .formatted(Figures.count(all.size(), besideOthers ? "new table" : "table"), place));
        }
        for (TableDefinition table : all) {
            lines.add("  " + summary(table));
            remarksOn(table, allNotes).forEach(remark -> lines.add("    - " + remark));
        }
        List<String> others = discovery.notes().stream()
                .filter(note -> note.table() == null)
                .map(Note::message)
                .sorted(Comparator.comparing(message -> !message.startsWith(CUT_SHORT)))
                .map(message -> message.replace("Discover one", "Load one").replace("discover its", "load its"))
                .toList();
        if (!others.isEmpty()) {
            lines.add("Notes on the folder:");
            int shown = allNotes ? others.size() : Math.min(others.size(), MAX_OTHER_NOTES);
            others.subList(0, shown).forEach(note -> lines.add("  - " + note));
            if (shown < others.size()) {
                lines.add("  - and %s, which --verbose shows"
                        .formatted(Figures.count(others.size() - shown, "more note")));
            }
        }
        if (!notesOnDefinedTables().isEmpty()) {
            lines.add("These tables stay as they are defined. To change one, see --export and -f in load --help:");
            notesOnDefinedTables().forEach(note -> lines.add("  - %s: %s".formatted(note.table(), note.message())));
        }
        return lines;
    }

    List<String> decisions(String source) {
        return drafts().stream()
                .flatMap(draft -> Stream.of(
                        "%s.%s is not loaded, and needs a decision:".formatted(source, draft.name()),
                        "  " + notesOn(draft).get(0).message()))
                .toList();
    }

    List<Note> notesOnDefinedTables() {
        Set<String> proposed = proposals().stream().map(TableDefinition::name).collect(toSet());
        return discovery.notes().stream()
                .filter(note -> note.table() != null && !proposed.contains(note.table()))
                .toList();
    }

    private List<TableDefinition> proposals() {
        return Stream.concat(tables().stream(), drafts().stream()).toList();
    }

    /** What is said of several columns is said once. */
    private List<String> remarksOn(TableDefinition table, boolean allNotes) {
        Map<String, List<String>> columnsByMessage = new LinkedHashMap<>();
        notesOn(table).stream()
                .filter(note -> note.draft() == null)
                .filter(note -> allNotes || !ROUTINE.matcher(note.message()).matches())
                .forEach(note -> columnsByMessage
                        .computeIfAbsent(note.message(), first -> new ArrayList<>())
                        .addAll(Stream.ofNullable(note.column()).toList()));
        List<String> remarks = new ArrayList<>();
        columnsByMessage.forEach((message, columns) ->
                remarks.add(columns.isEmpty() ? message : String.join(", ", columns) + ": " + message));
        return remarks;
    }

    private String summary(TableDefinition table) {
        String name = requireNonNull(table.name());
        InputDefinition input = requireNonNull(table.input());
        String files = input.pattern() == null
                ? requireNonNullElse(input.root(), "")
                : input.pattern().isArray()
                        ? input.pattern().path(0).asString("")
                        : input.pattern().asString("");
        String kind = table.spec().input().label();
        List<String> key = requireNonNullElse(table.primaryKey(), List.of());
        return "%s: %s%s%s, %s, %s%s"
                .formatted(
                        name,
                        kind,
                        discovery
                                .producerOf(name)
                                .filter(producer -> !producer.label().startsWith(kind))
                                .map(producer -> " (" + producer.label() + ")")
                                .orElse(""),
                        files.isEmpty() || files.equals(".") ? "" : " at " + files,
                        Figures.count(Fields.elements(table.columns()).size(), "column"),
                        key.isEmpty() ? "no key" : "key (" + String.join(", ", key) + ")",
                        tables().contains(table) ? "" : "; needs a decision");
    }
}
