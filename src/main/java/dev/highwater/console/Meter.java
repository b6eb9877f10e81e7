package dev.highwater.console;

import dev.highwater.compute.Progress;
import dev.highwater.refresh.Refresh;
import dev.highwater.refresh.RefreshStatus;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a progress bar shows.
 *
 * @param percent null while nothing is known about the size of the work
 */
record Meter(@Nullable Integer percent, Progress.Phase phase, long filesDone, long filesTotal) {

    /** A table's bytes are known only once it has started, so those that wait hold the bar back by their number. */
    static Meter of(List<Refresh> running, long tablesWaiting) {
        List<Refresh.RefreshProgress> parts =
                running.stream().map(Refresh::progress).toList();
        long started = running.stream()
                .flatMap(refresh -> refresh.tables().stream())
                .filter(table -> table.status() != RefreshStatus.QUEUED)
                .count();
        long done = parts.stream().mapToLong(Refresh.RefreshProgress::bytesDone).sum();
        long total =
                parts.stream().mapToLong(Refresh.RefreshProgress::bytesTotal).sum();
        return new Meter(
                total == 0 ? null : (int) (100.0 * done / total * started / (started + tablesWaiting)),
                parts.stream()
                        .map(Refresh.RefreshProgress::phase)
                        .min(Comparator.naturalOrder())
                        .orElse(Progress.Phase.QUEUED),
                parts.stream().mapToLong(Refresh.RefreshProgress::filesDone).sum(),
                parts.stream().mapToLong(Refresh.RefreshProgress::filesTotal).sum());
    }

    static @Nullable Meter of(Refresh refresh) {
        long waiting = refresh.tables().stream()
                .filter(table -> table.status() == RefreshStatus.QUEUED)
                .count();
        return refresh.status().isActive() ? of(List.of(refresh), waiting) : null;
    }
}
