package dev.highwater.cli.refresh;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An error or a warning.
 *
 * @param message begins with the file, line and column, where they are known
 */
public record Notice(String code, String message) {

    /** A line for the error, and one for each warning. */
    static List<String> lines(@Nullable Notice error, List<Notice> warnings) {
        List<String> lines = new ArrayList<>();
        if (error != null) {
            lines.add("error " + error.text());
        }
        warnings.forEach(warning -> lines.add("warning " + warning.text()));
        return lines;
    }

    static boolean anyIs(List<Notice> notices, String... codes) {
        return notices.stream().map(Notice::code).anyMatch(List.of(codes)::contains);
    }

    /** The service words its advice on guards for a request in JSON. */
    private String text() {
        return code + ": "
                + message.replaceAll("send \"allow\": \\[\"([A-Z_]+)\"]", "run it with --allow $1")
                        .replace(
                                "PUT its definition with \"fullRefresh\": {\"allow\": [\"TARGET_EXISTS\"]}",
                                "refresh it with --mode full --allow TARGET_EXISTS");
    }
}
