package dev.highwater.cli.refresh;

import dev.highwater.cli.refresh.RefreshResult.Headway;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/**
 * How far some refreshes have come together.
 *
 * @param unseen how many more have not been asked about yet; each counts as one table that waits
 */
record Tally(Collection<RefreshResult> seen, int unseen) {

    private static final List<String> PHASES = List.of("QUEUED", "LISTING", "READING", "COMPARING", "COMMITTING");

    /** The rest of a table's share is left for its commit. */
    private static final double SHARE_OF_READING = 0.9;

    /** That of the running refresh which is furthest behind. */
    String phase() {
        return seen.stream()
                .filter(refresh -> refresh.status().equals("REFRESHING"))
                .map(Tally::phase)
                .min(Comparator.comparing(PHASES::indexOf))
                .orElse("QUEUED")
                .toLowerCase(Locale.ROOT);
    }

    /** From 0 to 1. All tables weigh the same, since the size of one is unknown until it has been listed. */
    double share() {
        return seen.stream().mapToDouble(Tally::tablesDone).sum() / tables();
    }

    String text() {
        String text = phase();
        if (tables() > 1) {
            text += ", %s/%s tables".formatted(Figures.number(sum(Tally::tablesEnded)), Figures.number(tables()));
        }
        long files = sum(refresh -> refresh.progress().filesTotal());
        if (files > 0) {
            text += ", %s/%s, %s"
                    .formatted(
                            Figures.number(sum(refresh -> refresh.progress().filesDone())),
                            Figures.count(files, "file"),
                            Figures.size(sum(refresh -> refresh.progress().bytesDone())));
        }
        return text;
    }

    /** The service has one name for the last phase, whether or not anything is written. */
    private static String phase(RefreshResult refresh) {
        String phase = refresh.progress().phase();
        return phase.equals("COMMITTING") && (refresh.dryRun() || refresh.mode().equals("verify"))
                ? "COMPARING"
                : phase;
    }

    private long tables() {
        return unseen + sum(refresh -> refresh.tables().size());
    }

    private long sum(ToLongFunction<RefreshResult> figure) {
        return seen.stream().mapToLong(figure).sum();
    }

    private static long tablesEnded(RefreshResult refresh) {
        return refresh.tables().stream()
                .filter(table -> !RefreshResult.isActive(table.status()))
                .count();
    }

    private static double tablesDone(RefreshResult refresh) {
        Headway headway = refresh.progress();
        long running = refresh.tables().stream()
                .filter(table -> table.status().equals("REFRESHING"))
                .count();
        boolean isListed = headway.bytesTotal() > 0 && !headway.phase().equals("LISTING");
        return tablesEnded(refresh)
                + (isListed
                        ? running * SHARE_OF_READING * Math.min(1, (double) headway.bytesDone() / headway.bytesTotal())
                        : 0);
    }
}
