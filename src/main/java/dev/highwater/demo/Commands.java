package dev.highwater.demo;

import dev.highwater.access.AdminToken;
import dev.highwater.platform.Database;
import dev.highwater.platform.ShellLines;

/** Lines to paste into a POSIX shell. They name where a secret is, and never hold it. */
final class Commands {

    private Commands() {}

    static String curl(String url, AdminToken token) {
        return "curl -H \"Authorization: Bearer %s\" %s"
                .formatted(ShellLines.secret(token.file(), "HIGHWATER_ADMIN_TOKEN"), ShellLines.quoted(url));
    }

    static String psql(String query, Database database) {
        return ShellLines.psql(query, database);
    }
}
