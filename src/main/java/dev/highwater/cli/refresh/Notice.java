package dev.highwater.cli.refresh;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning.
 *
 * @param message begins with the file, line and column, where they are known
 */
public record Notice(String code, String message) {

    private static final Pattern ALLOW = Pattern.compile("\"allow\": \\[\"([A-Z_]+)\"]");

    /** A line for the error, and one for each warning. */
    static List<String> lines(@Nullable Notice error, List<Notice> warnings) {
        List<String> lines = new ArrayList<>();
        if (error != null) {
            lines.add("error " + error.text());
        }
        warnings.forEach(warning -> lines.add("warning " + warning.text()));
        return lines;
    }

    /** The service words its advice for a request in JSON. */
    private String text() {
        return code + ": "
                + ALLOW.matcher(message.replace("send \"allow\"", "refresh with \"allow\""))
                        .replaceAll("--allow $1");
    }
}
