package dev.highwater.cli.refresh;

import static java.util.Objects.requireNonNullElse;

import dev.highwater.cli.refresh.TableOutcome.CheckResult;
import dev.highwater.cli.refresh.TableOutcome.Findings;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Words what refreshes have done: a line for each table, with its error and warnings beneath. */
public final class ResultLines {

    private ResultLines() {}

    public static List<String> of(List<RefreshResult> refreshes) {
        List<String> lines = new ArrayList<>();
        for (RefreshResult refresh : refreshes) {
            for (TableOutcome table : refresh.tables()) {
                lines.add("%s.%s%s: %s"
                        .formatted(
                                refresh.source(), table.name(), refresh.dryRun() ? " (dry run)" : "", summary(table)));
                details(table).forEach(detail -> lines.add("  " + detail));
            }
        }
        List<TableOutcome> tables =
                refreshes.stream().flatMap(refresh -> refresh.tables().stream()).toList();
        if (tables.size() > 1) {
            lines.add("%s of %s succeeded."
                    .formatted(
                            Figures.number(tables.stream()
                                    .filter(TableOutcome::succeeded)
                                    .count()),
                            Figures.count(tables.size(), "table")));
        }
        if (!refreshes.isEmpty() && refreshes.stream().allMatch(RefreshResult::dryRun)) {
            lines.add("This was a dry run, and nothing was changed.");
        }
        return lines;
    }

    static List<String> details(TableOutcome table) {
        List<String> lines = new ArrayList<>(Notice.lines(table.error(), table.warnings()));
        for (CheckResult check : requireNonNullElse(table.checks(), List.<CheckResult>of())) {
            if (check.failed() > 0) {
                lines.add("%s failed the check %s".formatted(Figures.count(check.failed(), "row"), check.name()));
            }
        }
        Findings found = table.verification();
        if (found != null && found.history() != null && found.history() > 0) {
            lines.add("the history disagrees on " + Figures.count(found.history(), "key"));
        }
        if (found != null && found.hasFaults()) {
            lines.add(
                    found.sampleKeys().isEmpty()
                            ? "a token with the scope data sees examples of the faulty keys"
                            : "faulty keys include " + String.join("; ", found.sampleKeys()));
        }
        return lines;
    }

    private static String summary(TableOutcome table) {
        if (!table.status().equals("SUCCEEDED")) {
            return table.status().toLowerCase(Locale.ROOT);
        }
        Findings found = table.verification();
        if (found != null) {
            return "%s missing, %s extra, %s different, %s unjudged"
                    .formatted(
                            Figures.number(found.missing()),
                            Figures.number(found.extra()),
                            Figures.number(found.different()),
                            Figures.number(found.unjudged()));
        }
        String summary = "%s inserted, %s updated, %s deleted, %s read"
                .formatted(
                        Figures.number(table.inserted()),
                        Figures.number(table.updated()),
                        Figures.number(table.deleted()),
                        Figures.count(table.filesRead(), "file"));
        if (table.filesWaiting() > 0) {
            summary += ", %s waiting".formatted(Figures.number(table.filesWaiting()));
        }
        if (table.filesBeforeCutoff() != null && table.filesBeforeCutoff() > 0) {
            summary += ", %s before the cutoff".formatted(Figures.number(table.filesBeforeCutoff()));
        }
        if (table.badRowCount() > 0) {
            summary += ", %s quarantined".formatted(Figures.count(table.badRowCount(), "bad row"));
        }
        return summary;
    }
}
