package dev.highwater.cli.load;

import static dev.highwater.platform.ShellLines.quoted;

import dev.highwater.cli.files.DefinitionWriter;
import dev.highwater.cli.shell.Shell;
import dev.highwater.definition.StoredJson;
import dev.highwater.definition.TableDefinition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Writes the tables that wait for decisions into a file in the working folder, and says how to give it back. */
record DraftFile(Shell shell, LoadRequest request, String source) {

    private static final String HOW_TO =
            "These tables wait for decisions. To load one, take the \"# \" from the start of"
                    + " its lines, change what the comment above it asks for, and give this file to load with -f.";

    List<String> offer(Found found) {
        Path file = fileFor(found.drafts());
        String name = String.valueOf(file.getFileName());
        boolean isNew = !Files.exists(file);
        if (isNew) {
            NewFiles.write(file, text(found));
        }
        return List.of(
                (isNew ? "The drafts have been written to %s." : "The drafts are in %s, which is left as it is.")
                        .formatted(name),
                "Uncomment a table there, settle it, and run:",
                command(name));
    }

    private String command(String file) {
        Path place = request.place().path();
        Path here = Place.real(shell.folder());
        Settings settings = new Settings(shell);
        List<String> words = new ArrayList<>(settings.databaseAssignments());
        settings.assignment(Settings.HOME).ifPresent(words::add);
        words.add(Program.command() + " load");
        words.add(quoted((place.startsWith(here) ? Path.of(".").resolve(here.relativize(place)) : place).toString()));
        if (request.name() != null) {
            words.add("--name " + source);
        }
        return "  " + String.join(" ", words) + " -f " + quoted(file);
    }

    /** The first that has all of these tables, however it was edited since, or else one that does not exist. */
    private Path fileFor(List<TableDefinition> drafts) {
        // Within the folder that is loaded, the underscore keeps it from being read as data.
        String stem = (request.place().shows(shell.folder()) ? "_" : "") + source + ".drafts";
        for (int number = 1; ; number++) {
            Path file = shell.folder().resolve(stem + (number == 1 ? "" : "-" + number) + ".yaml");
            if (!Files.exists(file) || has(file, drafts)) {
                return file;
            }
        }
    }

    private static boolean has(Path file, List<TableDefinition> drafts) {
        try {
            String text = Files.readString(file);
            return drafts.stream()
                    .allMatch(draft -> Pattern.compile("(?m)^[# ]*- name: \"?%s\"?\\s*$".formatted(draft.name()))
                            .matcher(text)
                            .find());
        } catch (IOException unreadable) {
            return false;
        }
    }

    private String text(Found found) {
        DefinitionWriter writer = DefinitionWriter.naming(source).comment(HOW_TO);
        for (TableDefinition draft : found.drafts()) {
            writer.draft(
                    StoredJson.tree(draft),
                    found.notesOn(draft).stream()
                            .map(note -> new DefinitionWriter.Note(
                                    note.column(), (note.draft() == null ? "" : "To decide: ") + note.message()))
                            .toList());
        }
        return writer.text();
    }
}
