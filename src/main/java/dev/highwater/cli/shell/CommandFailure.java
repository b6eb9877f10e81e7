package dev.highwater.cli.shell;

import java.util.List;

/** Ends a command with lines for its user, and without a stack trace. */
public class CommandFailure extends RuntimeException {

    private final ExitStatus status;
    private final List<String> lines;

    public CommandFailure(ExitStatus status, List<String> lines) {
        super(String.join("\n", lines));
        this.status = status;
        this.lines = List.copyOf(lines);
    }

    public CommandFailure(ExitStatus status, String line) {
        this(status, List.of(line));
    }

    public static CommandFailure misuse(String line) {
        return new CommandFailure(ExitStatus.MISUSED, line);
    }

    public ExitStatus status() {
        return status;
    }

    public List<String> lines() {
        return lines;
    }
}
