package dev.highwater.cli.load;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.cli.refresh.Figures;
import dev.highwater.definition.Fields;
import dev.highwater.definition.InputDefinition;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import dev.highwater.discovery.Discovery;
import dev.highwater.input.propose.Note;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What discovery has found that is new, and how it is shown. */
record Found(Discovery discovery) {

    private static final int MAX_NOTES_OF_A_TABLE = 3;
    private static final int MAX_OTHER_NOTES = 8;

    /** These ask nothing of anybody, or say what a table's own line does. */
    private static final Pattern ROUTINE = Pattern.compile("Recognised: .*|Its pattern picks \\d+ files, .*");

    /** A search that was cut short may have missed tables, so no other note may push this one out of sight. */
    private static final String CUT_SHORT = "Only part of the lake was listed";

    static JsonNode tree(TableDefinition table) {
        return StoredJson.read(StoredJson.write(table), JsonNode.class);
    }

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
        List<TableDefinition> all =
                Stream.concat(tables().stream(), drafts().stream()).toList();
        List<String> lines = new ArrayList<>();
        if (!all.isEmpty()) {
            lines.add("Found %s in %s:"
                    .formatted(Figures.count(all.size(), besideOthers ? "new table" : "table"), place));
        }
        for (TableDefinition table : all) {
            lines.add("  " + summary(table));
            List<String> notes = notesOn(table).stream()
                    .filter(note -> note.draft() == null)
                    .filter(note -> allNotes || !ROUTINE.matcher(note.message()).matches())
                    .map(note -> about(note.column(), note))
                    .toList();
            lines.addAll(listed("    ", notes, allNotes ? notes.size() : MAX_NOTES_OF_A_TABLE));
        }
        List<String> others = discovery.notes().stream()
                .filter(note -> all.stream().noneMatch(table -> Objects.equals(table.name(), note.table())))
                .sorted(Comparator.comparing((Note note) -> !note.message().startsWith(CUT_SHORT))
                        .thenComparing(note -> note.table() == null))
                .map(note -> about(note.table(), note).replace("Discover one folder", "Load one folder"))
                .toList();
        if (!others.isEmpty()) {
            lines.add("Notes on the folder:");
            lines.addAll(listed("  ", others, allNotes ? others.size() : MAX_OTHER_NOTES));
        }
        return lines;
    }

    private String summary(TableDefinition table) {
        String name = requireNonNull(table.name());
        InputDefinition input = requireNonNull(table.input());
        String files = input.pattern() == null
                ? requireNonNullElse(input.root(), "")
                : input.pattern().isArray()
                        ? input.pattern().path(0).asString("")
                        : input.pattern().asString("");
        List<String> key = requireNonNullElse(table.primaryKey(), List.of());
        return "%s: %s%s%s, %s, %s%s"
                .formatted(
                        name,
                        table.spec().input().label(),
                        discovery
                                .producerOf(name)
                                .map(producer -> " (" + producer.label() + ")")
                                .orElse(""),
                        files.isEmpty() ? "" : " at " + files,
                        Figures.count(Fields.elements(table.columns()).size(), "column"),
                        key.isEmpty() ? "no key" : "key (" + String.join(", ", key) + ")",
                        tables().contains(table) ? "" : "; needs a decision");
    }

    private static String about(@Nullable String subject, Note note) {
        return subject == null ? note.message() : subject + ": " + note.message();
    }

    private static List<String> listed(String indent, List<String> notes, int most) {
        int shown = notes.size() <= most + 1 ? notes.size() : most;
        List<String> lines = new ArrayList<>();
        notes.subList(0, shown).forEach(note -> lines.add(indent + "- " + note));
        if (shown < notes.size()) {
            lines.add("%s- and %s".formatted(indent, Figures.count(notes.size() - shown, "more note")));
        }
        return lines;
    }
}
