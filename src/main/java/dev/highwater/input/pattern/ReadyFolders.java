package dev.highwater.input.pattern;

import dev.highwater.input.Waiting;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Readiness;
import dev.highwater.storage.Entry;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Follows a walk, and tells from what it has seen which files are ready and which folders wait. */
final class ReadyFolders {

    private final Readiness readiness;
    private final Instant now;
    private final Set<String> seen = new HashSet<>();
    private final Set<String> marked = new HashSet<>();
    private final Set<String> withSettled = new HashSet<>();
    private final Set<String> withUnsettled = new HashSet<>();
    private int deepestMarker = -1;

    ReadyFolders(Readiness readiness, Instant now) {
        this.readiness = readiness;
        this.now = now;
    }

    void see(String folder, List<Entry> entries) {
        seen.add(folder);
        if (entries.stream().anyMatch(entry -> entry instanceof Entry.File file && isMarker(file))) {
            marked.add(folder);
            deepestMarker = Math.max(deepestMarker, Selector.depthOf(folder));
        }
    }

    boolean isMarker(Entry.File file) {
        return file.name().equals(readiness.marker());
    }

    /** Is asked of every file that a pattern has picked, once the walk is over. */
    boolean admits(Entry.File file, PathPattern pattern) {
        String folder = Entry.folderOf(file.path());
        boolean settled = readiness.settle().isZero() || !file.modifiedAt().isAfter(now.minus(readiness.settle()));
        (settled ? withSettled : withUnsettled).add(folder);
        return settled && isMarked(folder, pattern);
    }

    /** Tells of the path of an absent file whether its folder waits. */
    Predicate<String> awaited(List<PathPattern> patterns) {
        if (readiness.equals(Readiness.AT_ONCE)) {
            return Waiting.NONE.awaited();
        }
        return path -> patterns.stream()
                .filter(pattern -> pattern.hasFormOf(path))
                .limit(1)
                .anyMatch(pattern -> isWrittenAnew(Entry.folderOf(path)) || lacksMarker(Entry.folderOf(path), pattern));
    }

    /** One unsettled file is not enough: where files keep coming, none would ever count as gone. */
    private boolean isWrittenAnew(String folder) {
        return withUnsettled.contains(folder) && !withSettled.contains(folder);
    }

    /**
     * A folder that is gone waits with the nearest one above it, as when a writer has emptied that. But where markers lie
     * deeper than that one, it is not the writer's unit of work, and the folder has been removed.
     */
    private boolean lacksMarker(String folder, PathPattern pattern) {
        String nearest =
                upFrom(folder, pattern).filter(seen::contains).findFirst().orElse(null);
        return nearest != null
                && !isMarked(nearest, pattern)
                && (nearest.equals(folder) || deepestMarker <= Selector.depthOf(nearest));
    }

    private boolean isMarked(String folder, PathPattern pattern) {
        return readiness.marker() == null || upFrom(folder, pattern).anyMatch(marked::contains);
    }

    /** The folder and those above it, up to the pattern's fixed start. */
    private static Stream<String> upFrom(String folder, PathPattern pattern) {
        return Stream.iterate(folder, Entry::folderOf)
                .limit(1L + Selector.depthOf(folder) - Selector.depthOf(pattern.fixedFolder()));
    }
}
