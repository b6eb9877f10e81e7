package dev.highwater.cli.shell;

import java.io.PrintWriter;
import java.util.regex.Pattern;

/** Standard output or standard error. */
public record Output(PrintWriter writer) {

    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}\\u202A-\\u202E\\u2066-\\u2069]");

    /** Writes one line for people. A file's name or a value in it can neither break the line nor steer the terminal. */
    public void line(String text) {
        writer.println(printable(text));
        writer.flush();
    }

    /** Writes JSON or YAML, which escape for themselves. */
    public void document(String text) {
        writer.print(text);
        writer.flush();
    }

    public static String printable(String text) {
        return CONTROL.matcher(text)
                .replaceAll(found -> "\\\\u%04x".formatted((int) found.group().charAt(0)));
    }
}
