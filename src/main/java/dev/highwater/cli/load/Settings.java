package dev.highwater.cli.load;

import dev.highwater.cli.shell.Shell;
import dev.highwater.storage.AllowedRoots;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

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
