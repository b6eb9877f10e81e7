package dev.highwater.cli.load;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Writes files that people go on to edit, and so never replaces one. */
final class NewFiles {

    private NewFiles() {}

    static void write(Path file, String text) {
        try {
            Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new CommandFailure(ExitStatus.FAILED, "%s could not be written: %s".formatted(file, e));
        }
    }
}
