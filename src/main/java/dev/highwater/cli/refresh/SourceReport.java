package dev.highwater.cli.refresh;

import static dev.highwater.cli.refresh.Grid.left;
import static dev.highwater.cli.refresh.Grid.right;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source's status, and how it is shown. */
record SourceReport(String source, @Nullable Instant nextRefreshAt, List<TableReport> tables) {

    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** @param error that of its last refresh that ended, also while the next one runs */
    record TableReport(
            String name,
            String status,
            boolean paused,
            boolean editPending,
            long rowCount,
            @Nullable Instant lastSucceededAt,
            @Nullable Instant lastFileAt,
            List<Notice> warnings,
            @Nullable Notice error) {

        boolean isTroubled() {
            return error != null || Notice.anyIs(warnings, "SOURCE_STALE", "REFRESH_FAILED", "VERIFY_FAILED");
        }

        String state() {
            return status.toLowerCase(Locale.ROOT).replace('_', ' ')
                    + (Notice.anyIs(warnings, "SOURCE_STALE") ? ", stale" : "")
                    + (paused ? ", paused" : "")
                    + (editPending ? ", edit pending" : "");
        }
    }

    Stream<String> troubledTables() {
        return tables.stream().filter(TableReport::isTroubled).map(table -> source + "." + table.name());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add("Source %s: %s, %s"
                .formatted(
                        source,
                        Figures.count(tables.size(), "table"),
                        nextRefreshAt == null ? "no refresh scheduled" : "next refresh at " + time(nextRefreshAt)));
        if (!tables.isEmpty()) {
            Grid grid =
                    new Grid(left("TABLE"), left("STATUS"), right("ROWS"), left("LAST SUCCESS"), left("LAST NEW FILE"));
            for (TableReport table : tables) {
                grid.add(
                        List.of(
                                table.name(),
                                table.state(),
                                Figures.number(table.rowCount()),
                                time(table.lastSucceededAt()),
                                time(table.lastFileAt())),
                        Notice.lines(table.error(), table.warnings()));
            }
            lines.addAll(grid.lines());
        }
        return lines;
    }

    private static String time(@Nullable Instant instant) {
        return instant == null ? "-" : MINUTE.format(instant);
    }
}
