package dev.highwater.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/**
 * All that a command knows of its surroundings.
 *
 * @param folder where relative paths start
 * @param out for the result alone, so that it can be piped; progress and errors go to {@code err}
 * @param isTerminal whether somebody watches, so that a line may be redrawn
 */
public record Shell(
        Map<String, String> environment, Path folder, InputStream in, Output out, Output err, boolean isTerminal) {

    public static Shell ofProcess() {
        return new Shell(
                System.getenv(),
                Path.of("").toAbsolutePath(),
                System.in,
                output(FileDescriptor.out),
                output(FileDescriptor.err),
                hasTerminal() && !"dumb".equals(System.getenv("TERM")));
    }

    /** Empty if it is unset or blank. */
    public Optional<String> setting(String variable) {
        return Optional.ofNullable(environment.get(variable)).map(String::strip).filter(value -> !value.isEmpty());
    }

    /** From Java 22 on, a process can have a console and no terminal. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException beforeJava22) {
            return true;
        }
    }

    private static Output output(FileDescriptor stream) {
        return new Output(new PrintWriter(new FileOutputStream(stream), false, UTF_8));
    }
}
