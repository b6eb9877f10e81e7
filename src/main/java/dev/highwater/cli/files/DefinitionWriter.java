package dev.highwater.cli.files;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Writes one document of a file of definitions, which {@link DefinitionFiles} reads as the same trees. Only the lines
 * of a draft start with {@code #}, since every note is indented.
 */
public final class DefinitionWriter {

    private static final String INDENT = "  ";

    /** A comment on a table, or on one of its columns. */
    public record Note(@Nullable String column, String message) {}

    private final Spelling spelling = new Spelling();
    private final List<String> lines = new ArrayList<>();
    private boolean hasEntries;

    private DefinitionWriter(JsonNode source) {
        if (source.isObject()) {
            Layout layout = new Layout(spelling, new IdentityHashMap<>(), SecretHints.of(source));
            layout.block(INDENT, source, Shape.source());
            lines.add(DefinitionFiles.SOURCE + ":");
            lines.addAll(layout.lines());
            lines.add("");
        } else {
            lines.add(DefinitionFiles.SOURCE + ": " + spelling.value(source));
        }
        lines.add(DefinitionFiles.TABLES + ":");
    }

    /** Starts a document that defines its source. */
    public static DefinitionWriter defining(JsonNode source) {
        return new DefinitionWriter(source);
    }

    /** Starts a document that only names its source. */
    public static DefinitionWriter naming(String source) {
        return new DefinitionWriter(JsonNodeFactory.instance.stringNode(source));
    }

    /** Adds a table, with each note above it or above its column. */
    public DefinitionWriter table(JsonNode table, List<Note> notes) {
        return add(table, notes, "");
    }

    /** Adds a table that is commented out, so that it counts once each of its lines has lost its first two characters. */
    public DefinitionWriter draft(JsonNode table, List<Note> notes) {
        return add(table, notes, "# ");
    }

    /** Adds a comment that belongs to no table. */
    public DefinitionWriter comment(String text) {
        Layout layout = new Layout(spelling, new IdentityHashMap<>(), new IdentityHashMap<>());
        layout.comment(INDENT, text);
        separate();
        lines.addAll(layout.lines());
        return this;
    }

    /** The document, with a line break at its end. */
    public String text() {
        return String.join("\n", lines) + (hasEntries ? "\n" : " []\n");
    }

    private DefinitionWriter add(JsonNode table, List<Note> notes, String prefix) {
        Layout heading = new Layout(spelling, new IdentityHashMap<>(), new IdentityHashMap<>());
        IdentityHashMap<JsonNode, List<String>> aboveColumns = new IdentityHashMap<>();
        for (Note note : notes) {
            table.path("columns")
                    .valueStream()
                    .filter(column -> note.column() != null
                            && note.column().equals(column.path("name").asString("")))
                    .findFirst()
                    .ifPresentOrElse(
                            column -> aboveColumns
                                    .computeIfAbsent(column, first -> new ArrayList<>())
                                    .add(note.message()),
                            () -> heading.comment(
                                    INDENT,
                                    note.column() == null ? note.message() : note.column() + ": " + note.message()));
        }
        Layout body = new Layout(spelling, aboveColumns, new IdentityHashMap<>());
        body.block(INDENT + "- ", table, Shape.table());
        separate();
        lines.addAll(heading.lines());
        body.lines().forEach(line -> lines.add(prefix + line));
        return this;
    }

    private void separate() {
        if (hasEntries) {
            lines.add("");
        }
        hasEntries = true;
    }
}
