package dev.highwater.cli.apply;

import dev.highwater.cli.client.Refused;
import dev.highwater.cli.files.SourceFiles;
import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import dev.highwater.model.Violations.Violation;
import java.util.List;

/** A refusal of what files say, with the line of each fault. */
public final class FileFaults extends CommandFailure {

    public FileFaults(Refused refused, SourceFiles files) {
        super(refused.code().equals("INVALID_REQUEST") ? ExitStatus.MISUSED : refused.status(), of(refused, files));
    }

    private static List<String> of(Refused refused, SourceFiles files) {
        return refused.errors().isEmpty()
                ? List.of("%s: source %s: %s (%s)"
                        .formatted(files.placeOf("source"), files.name(), refused.detail(), refused.code()))
                : refused.errors().stream().map(fault -> lineOf(fault, files)).toList();
    }

    private static String lineOf(Violation fault, SourceFiles files) {
        String field = fault.field();
        if (field.startsWith("fullRefresh")) {
            return (field.contains("allow") ? "--allow " : "--cutoff ") + fault.message();
        }
        String owner = "source " + files.name();
        if (field.startsWith("tables[")) {
            int index = Integer.parseInt(field.substring("tables[".length(), field.indexOf(']')));
            owner = ("table " + files.tables().get(index).path("name").asString("")).strip();
        }
        int dot = field.indexOf('.');
        return "%s: %s%s %s"
                .formatted(
                        files.placeOf(field), owner, dot < 0 ? "" : ": " + field.substring(dot + 1), fault.message());
    }
}
