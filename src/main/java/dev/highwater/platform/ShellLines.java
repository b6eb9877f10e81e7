package dev.highwater.platform;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** Text to paste into a POSIX shell. It names where a secret is, and never holds it. */
public final class ShellLines {

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:-]+");

    private ShellLines() {}

    public static String psql(String query, Database database) {
        Properties role = new Properties();
        role.setProperty("user", requireNonNullElse(database.username(), System.getProperty("user.name")));
        Properties server = requireNonNull(Driver.parseURL(database.url(), role));
        return "PGPASSWORD=\"%s\" psql -h %s -p %s -U %s -d %s -c %s"
                .formatted(
                        secret(database.passwordFile(), "SPRING_DATASOURCE_PASSWORD"),
                        quoted(server.getProperty("PGHOST")),
                        quoted(server.getProperty("PGPORT")),
                        quoted(server.getProperty("user")),
                        quoted(server.getProperty("PGDBNAME")),
                        quoted(query));
    }

    /** What the shell expands to the content of the file, or else of the variable. */
    public static String secret(Optional<Path> file, String variable) {
        return file.map(path -> "$(cat " + quoted(path.toString()) + ")").orElse("$" + variable);
    }

    public static String quoted(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
