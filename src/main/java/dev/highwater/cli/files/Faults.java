package dev.highwater.cli.files;

import dev.highwater.cli.shell.CommandFailure;
import dev.highwater.cli.shell.ExitStatus;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What is wrong with the files. A fault under an anchor counts once, however often the anchor is used. */
final class Faults {

    private static final int MAX_SHOWN = 100;

    private final Set<String> lines = new LinkedHashSet<>();

    /** @param place a file's name, or a {@link Place} */
    void add(Object place, String message) {
        lines.add(place + ": " + message);
        if (lines.size() > MAX_SHOWN) {
            List<String> shown = new ArrayList<>(List.copyOf(lines).subList(0, MAX_SHOWN));
            shown.add("There are more faults than these " + MAX_SHOWN + ".");
            throw new CommandFailure(ExitStatus.MISUSED, shown);
        }
    }

    /** For a fault after which nothing more can be read. */
    CommandFailure last(Place place, String message) {
        add(place, message);
        return failure();
    }

    void failIfAny() {
        if (!lines.isEmpty()) {
            throw failure();
        }
    }

    private CommandFailure failure() {
        return new CommandFailure(ExitStatus.MISUSED, List.copyOf(lines));
    }
}
