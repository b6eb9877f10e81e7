package dev.highwater.cli.load;

import dev.highwater.cli.refresh.Figures;
import dev.highwater.cli.refresh.RefreshResult;
import dev.highwater.cli.refresh.ResultLines;
import dev.highwater.cli.refresh.TableOutcome;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a run's refreshes have done. A table with nothing to tell gets no line of its own.
 *
 * @param changed the tables whose definitions the run has changed
 */
record Outcomes(List<RefreshResult> refreshes, Set<String> created, Set<String> changed) {

    List<String> lines(boolean foundNoTable) {
        List<TableOutcome> all = tables().toList();
        List<String> lines = new ArrayList<>();
        all.stream()
                .filter(table -> changed.contains(table.name()) && table.succeeded())
                .forEach(table -> lines.add("Changed the definition of %s.".formatted(table.name())));
        lines.addAll(ResultLines.of(refreshes.stream().map(this::withNewsOnly).toList()));
        long same = all.stream().filter(this::isAsBefore).count();
        if (same > 0) {
            lines.add(
                    same == all.size() && foundNoTable
                            ? "Nothing is new: %s up to date."
                                    .formatted(Figures.count(same, "table") + (same == 1 ? " is" : " are"))
                            : "%s had no new files."
                                    .formatted(Figures.count(same, same == all.size() ? "table" : "other table")));
        }
        long waiting = all.stream().mapToLong(TableOutcome::filesWaiting).sum();
        if (waiting > 0) {
            lines.add("%s for a later run: an hour is read once it has ended, and a file once it is ready."
                    .formatted(Figures.count(waiting, "file") + (waiting == 1 ? " waits" : " wait")));
        }
        if (all.stream().anyMatch(table -> table.error() != null)) {
            lines.add(
                    "Mend the cause and run this again. To change a table, write the definitions with --export FILE, edit them, and give them back with -f FILE.");
        }
        if (all.stream()
                .anyMatch(table -> table.error() != null && table.error().code().equals("INTERNAL_ERROR"))) {
            lines.add("Add --verbose to see the log.");
        }
        return lines;
    }

    /** The table to show and to query: the largest of the new ones, or else any that is loaded. */
    Optional<String> example() {
        return tables().filter(TableOutcome::succeeded)
                .min(Comparator.comparing((TableOutcome table) -> !created.contains(table.name()))
                        .thenComparingLong(table -> -table.inserted()))
                .map(TableOutcome::name);
    }

    private Stream<TableOutcome> tables() {
        return refreshes.stream().flatMap(refresh -> refresh.tables().stream());
    }

    private boolean isAsBefore(TableOutcome table) {
        return table.succeeded()
                && !created.contains(table.name())
                && !changed.contains(table.name())
                && table.filesRead() + table.inserted() + table.updated() + table.deleted() == 0;
    }

    private RefreshResult withNewsOnly(RefreshResult refresh) {
        return new RefreshResult(
                refresh.id(),
                refresh.source(),
                refresh.mode(),
                refresh.dryRun(),
                refresh.status(),
                refresh.progress(),
                refresh.tables().stream()
                        .filter(table -> !isAsBefore(table) || !table.warnings().isEmpty())
                        .toList());
    }
}
