package dev.highwater.cli.files;

import dev.highwater.cli.refresh.Figures;
import dev.highwater.definition.InputPlace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What discovery has found, as a document that adds tables to a source. */
final class Proposals {

    record Found(List<ObjectNode> tables, List<Note> notes) {}

    record Note(
            @Nullable String table,
            @Nullable String column,
            String message,
            @Nullable ObjectNode draft) {}

    private record Defined(String name, InputPlace place) {}

    private final Found found;
    private final List<Defined> defined;
    private final DefinitionWriter writer;
    private final Set<String> proposed = new HashSet<>();
    private final List<String> leftOut = new ArrayList<>();
    private int tables;
    private int drafts;

    Proposals(String source, Found found, List<JsonNode> definedTables) {
        this.found = found;
        this.defined = definedTables.stream()
                .map(table -> new Defined(nameOf(table), InputPlace.of(table)))
                .toList();
        this.writer = DefinitionWriter.naming(source);
        for (ObjectNode table : found.tables()) {
            if (admit(table)) {
                writer.table(table, notesOn(table));
                tables++;
            }
        }
        for (Note note : found.notes()) {
            ObjectNode draft = note.draft();
            if (draft != null && admit(draft)) {
                writer.draft(draft, notesOn(draft));
                drafts++;
            }
        }
        if (!leftOut.isEmpty()) {
            writer.comment(String.join("\n", leftOut));
        }
        found.notes().stream()
                .filter(note -> !proposed.contains(note.table()))
                .forEach(note ->
                        writer.comment(note.table() == null ? note.message() : note.table() + ": " + note.message()));
    }

    String document() {
        return writer.text();
    }

    String summary() {
        return "Proposed %s and %s.".formatted(Figures.count(tables, "table"), Figures.count(drafts, "draft"))
                + (drafts == 0 ? "" : " A draft is commented out, below what is to be decided.")
                + (leftOut.isEmpty()
                        ? ""
                        : " Left out %s that the source has.".formatted(Figures.count(leftOut.size(), "table")));
    }

    /** Takes note of a proposal, and tells whether the source lacks it. */
    private boolean admit(JsonNode proposal) {
        proposed.add(nameOf(proposal));
        InputPlace place = InputPlace.of(proposal);
        Optional<Defined> loader =
                defined.stream().filter(table -> table.place().covers(place)).findFirst();
        loader.ifPresent(
                table -> leftOut.add("Left out: the files that the table %s already loads".formatted(table.name())));
        return loader.isEmpty();
    }

    private List<DefinitionWriter.Note> notesOn(JsonNode table) {
        return found.notes().stream()
                .filter(note -> nameOf(table).equals(note.table()))
                .map(note -> new DefinitionWriter.Note(
                        note.column(), note.draft() == null ? note.message() : "To decide: " + note.message()))
                .toList();
    }

    private static String nameOf(JsonNode table) {
        return table.path("name").asString("");
    }
}
