package dev.highwater.cli.load;

import static dev.highwater.platform.ShellLines.quoted;

import dev.highwater.cli.shell.Shell;
import dev.highwater.platform.Database;
import dev.highwater.platform.ShellLines;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Says how to have a service follow the tables, and how to query them. Each command works as it is pasted. */
record NextSteps(Settings settings, Database database) {

    /**
     * @param folders of all sources in the database, since the service will refresh them all
     * @param table one to query, as SQL names it
     */
    List<String> lines(Path folder, List<Path> folders, String table) {
        String psql = "  " + ShellLines.psql("SELECT * FROM %s LIMIT 10".formatted(table), database);
        List<String> lines = new ArrayList<>();
        if (database.passwordFile().isPresent()) {
            lines.add("The database runs only while Highwater does. Start the service, which also loads");
            lines.add("new files on the source's schedule:");
            lines.addAll(service(folders));
            lines.addAll(List.of("Then query the tables from another terminal:", psql, "or " + console()));
        } else {
            lines.addAll(List.of(
                    "Query the tables:", psql, "To load new files on the source's schedule, start the service:"));
            lines.addAll(service(folders));
            lines.add("A service that already runs on this database needs this folder in its %s,"
                    .formatted(Settings.ROOTS));
            lines.add("or its refreshes of the source fail: " + folder);
        }
        return lines;
    }

    private List<String> service(List<Path> folders) {
        List<String> words = new ArrayList<>(roots(settings.rootsWith(folders)));
        words.add(Settings.HOME + "=" + quoted(settings.home().toString()));
        words.addAll(settings.databaseAssignments());
        settings.assignment("SERVER_PORT").ifPresent(words::add);
        List<String> lines = new ArrayList<>();
        words.forEach(word -> lines.add("  " + word + " \\"));
        lines.add("  " + Program.command());
        return lines;
    }

    /** The usual variable is split at commas, so a path with one needs Spring's way to number the items of a list. */
    private static List<String> roots(List<Path> roots) {
        List<String> paths = roots.stream().map(Path::toString).toList();
        return paths.stream().anyMatch(path -> path.contains(",") || !path.equals(path.strip()))
                ? IntStream.range(0, paths.size())
                        .mapToObj(index ->
                                "HIGHWATER_ALLOWEDROOTS_%d=%s".formatted(index, quoted(paths.get(index) + "/")))
                        .toList()
                : List.of(Settings.ROOTS + "=" + quoted(String.join(",", paths)));
    }

    private String console() {
        Shell shell = settings.shell();
        return "open http://127.0.0.1:%s and sign in with the token in %s"
                .formatted(
                        shell.setting("SERVER_PORT").orElse("8080"),
                        shell.setting("HIGHWATER_ADMIN_TOKEN").isPresent()
                                ? "HIGHWATER_ADMIN_TOKEN"
                                : settings.home().resolve("admin-token"));
    }
}
