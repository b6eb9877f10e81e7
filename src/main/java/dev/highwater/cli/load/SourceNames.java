package dev.highwater.cli.load;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.definition.Fields;
import dev.highwater.definition.SourceDefinition;
import dev.highwater.model.Violations;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the source that a folder is loaded into. */
final class SourceNames {

    private SourceNames() {}

    static String after(Path folder) {
        Path last = folder.getFileName();
        String name = Fields.nameLike(last == null ? "" : last.toString());
        return faultOf(name).isEmpty() ? name : Fields.nameLike("data_" + name);
    }

    /** Worded to follow the word name. */
    static Optional<String> faultOf(String name) {
        Violations violations = new Violations();
        SourceDefinition.checkName(name, violations);
        try {
            violations.throwIfAny();
            return Optional.empty();
        } catch (Violations.Refusal refusal) {
            return Optional.of(String.valueOf(refusal.getMessage()).replaceFirst("^name ", ""));
        }
    }

    /** The one that is asked for, else the one that has the folder, else a new one. None is ever pointed elsewhere. */
    static String choose(Path folder, @Nullable String asked, List<KnownSource> known) {
        List<String> here = known.stream()
                .filter(source -> source.liesAt(folder))
                .map(KnownSource::name)
                .toList();
        String name = asked != null ? asked : here.size() == 1 ? here.get(0) : after(folder);
        if (here.contains(name)) {
            return name;
        }
        if (asked == null && !here.isEmpty()) {
            throw new CommandFailure(
                    ExitStatus.MISUSED,
                    "The sources %s all read %s. Choose one with --name.".formatted(String.join(", ", here), folder));
        }
        for (KnownSource other : known) {
            if (other.name().equals(name)) {
                throw new CommandFailure(
                        ExitStatus.MISUSED,
                        List.of(
                                "The source %s already reads %s."
                                        .formatted(name, other.folder() == null ? "an object store" : other.folder()),
                                "To load %s beside it, choose another name with --name.".formatted(folder),
                                "If it is the same lake and has moved, give a file with the source's new storage to"
                                        + " highwater apply, or edit the source in the console."));
            }
        }
        return name;
    }
}
