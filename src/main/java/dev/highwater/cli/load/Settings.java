package dev.highwater.cli.load;

import dev.highwater.cli.shell.Shell;
import dev.highwater.platform.ShellLines;
import dev.highwater.storage.AllowedRoots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The variables that say where the tables go, which a service that is to follow them needs too. */
record Settings(Shell shell) {

    static final String ROOTS = "HIGHWATER_ALLOWED_ROOTS";
    static final String HOME = "HIGHWATER_HOME";
    static final String DATABASE = "SPRING_DATASOURCE_URL";

    Path home() {
        return shell.folder().resolve(shell.setting(HOME).orElse(".highwater")).normalize();
    }

    boolean usesEmbeddedDatabase() {
        return shell.setting(DATABASE).isEmpty();
    }

    /** As a shell takes it before a command, if the variable is set. */
    Optional<String> assignment(String variable) {
        return shell.setting(variable).map(value -> variable + "=" + ShellLines.quoted(value));
    }

    /** What leads a pasted command to the same database. A secret is passed on by name, so the shell says if it is not set. */
    List<String> databaseAssignments() {
        boolean urlIsSecret = shell.setting(DATABASE).orElse("").matches("(?is).*password.*");
        return Stream.of(
                        urlIsSecret ? byName(DATABASE) : assignment(DATABASE),
                        assignment("SPRING_DATASOURCE_USERNAME"),
                        byName("SPRING_DATASOURCE_PASSWORD"),
                        byName("HIGHWATER_SECRET_KEY"),
                        byName("HIGHWATER_HASH_KEY"))
                .flatMap(Optional::stream)
                .toList();
    }

    private Optional<String> byName(String variable) {
        return shell.setting(variable).map(secret -> "%1$s=\"${%1$s:?}\"".formatted(variable));
    }

    /** The allowed roots that are set, and each of these folders that lies in none of them or of the others. */
    List<Path> rootsWith(Collection<Path> folders) {
        List<Path> roots = new ArrayList<>();
        Arrays.stream(shell.setting(ROOTS).orElse("").split(","))
                .filter(root -> !root.isBlank())
                .forEach(root -> roots.add(shell.folder().resolve(root.strip()).normalize()));
        folders.stream().sorted().forEach(folder -> {
            if (!new AllowedRoots(roots).permit(folder)) {
                roots.add(folder);
            }
        });
        return roots;
    }
}
