package dev.highwater.demo;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.highwater.access.AdminToken;
import dev.highwater.platform.Database;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** Lines to paste into a POSIX shell. They name where a secret is, and never hold it. */
final class Commands {

    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./:-]+");

    private Commands() {}

    static String curl(String url, AdminToken token) {
        return "curl -H \"Authorization: Bearer %s\" %s"
                .formatted(secret(token.file(), "HIGHWATER_ADMIN_TOKEN"), quoted(url));
    }

    static String psql(String query, Database database) {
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

    private static String secret(Optional<Path> file, String variable) {
        return file.map(path -> "$(cat " + quoted(path.toString()) + ")").orElse("$" + variable);
    }

    private static String quoted(String word) {
        return PLAIN_WORD.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
