package dev.highwater.cli.load;

import dev.highwater.cli.shell.Shell;
import java.util.ArrayList;
import java.util.List;

/** Prints the parts of the result, with an empty line between them. */
final class Report {

    private static final int WIDTH = 100;

    private final Shell shell;
    private boolean begun;

    Report(Shell shell) {
        this.shell = shell;
    }

    /** Prints the lines as they are. */
    void block(List<String> lines) {
        if (lines.isEmpty()) {
            return;
        }
        if (begun || shell.isTerminal()) {
            shell.out().line("");
        }
        begun = true;
        lines.forEach(shell.out()::line);
    }

    /** On a terminal, a long line is broken between words, and keeps its indentation. */
    void paragraphs(List<String> lines) {
        block(
                shell.isTerminal()
                        ? lines.stream().flatMap(line -> wrapped(line).stream()).toList()
                        : lines);
    }

    static List<String> wrapped(String line) {
        String text = line.stripLeading();
        String indent = " ".repeat(line.length() - text.length() + (text.startsWith("- ") ? 2 : 0));
        List<String> lines = new ArrayList<>();
        String rest = line;
        while (rest.length() > WIDTH) {
            int space = rest.lastIndexOf(' ', WIDTH);
            int end = space > indent.length() ? space : rest.indexOf(' ', WIDTH);
            if (end < 0) {
                break;
            }
            lines.add(rest.substring(0, end));
            rest = indent + rest.substring(end + 1);
        }
        lines.add(rest);
        return lines;
    }
}
