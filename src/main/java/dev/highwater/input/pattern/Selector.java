package dev.highwater.input.pattern;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.model.FileRole;
import dev.highwater.model.PathPattern;
import dev.highwater.storage.Entry;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A pattern, and what the files that it picks are to their table. */
public final class Selector {

    /** The dates that a folder's name leaves to the files below it. */
    private record Span(Instant start, Instant end) {}

    private final PathPattern pattern;
    private final FileRole role;
    private final boolean dated;
    private final boolean givesHours;
    private final List<PathPattern> folders;

    private Selector(PathPattern pattern, FileRole role, boolean dated, boolean givesHours) {
        this.givesHours = givesHours;
        this.pattern = pattern;
        this.role = role;
        this.dated = dated;
        this.folders = dated ? pattern.folders() : List.of();
    }

    /** For files that belong to no hour, whatever their paths say. */
    public static Selector undated(PathPattern pattern, FileRole role) {
        return new Selector(pattern, role, false, false);
    }

    /** For files of changes, which belong to the date that the pattern binds, if it does. */
    public static Selector dated(PathPattern pattern) {
        boolean dated = pattern.dateVariable().isPresent();
        return new Selector(pattern, FileRole.UPSERTS, dated, dated);
    }

    /** For files that belong to no hour, and are passed over if the pattern dates them before the window. */
    public static Selector recent(PathPattern pattern) {
        return new Selector(pattern, FileRole.UPSERTS, true, false);
    }

    Optional<Instant> dateOf(LakeFile picked) {
        return dated ? pattern.dateIn(picked.variables()) : Optional.empty();
    }

    PathPattern pattern() {
        return pattern;
    }

    /** Whether the entry's name lets the pattern pick it, or anything below it. */
    boolean sees(Entry entry) {
        return !entry.isHidden() || pattern.asksForHidden(entry.path());
    }

    /** Throws a {@link DateTimeException} if the path has the form of a date, and is none. */
    Optional<LakeFile> pick(Entry.File file) {
        return pattern.match(file.path())
                .map(values -> new LakeFile(
                        file, role, givesHours ? pattern.dateIn(values).orElseThrow() : null, values));
    }

    /** Whether all that it can pick below the folder is too early to be listed. */
    boolean isDoneWith(String folder, HourWindow window) {
        return spanOf(folder)
                .filter(span -> !window.needs(span.start(), span.end()))
                .isPresent();
    }

    /** Whether it may be done with some folder below this one. */
    boolean mayPassOverFoldersIn(String folder, HourWindow window) {
        return datesFolders()
                && depthOf(folder) < folders.size()
                && !window.needsAllFrom(spanOf(folder).map(Span::start).orElse(Instant.MIN));
    }

    /** Whether a file of this path is too early to be listed; empty if it would not pick that file. */
    Optional<Boolean> isTooEarly(String path, HourWindow window) {
        try {
            return pattern.match(path)
                    .map(values ->
                            dated && !window.needsAllFrom(pattern.dateIn(values).orElseThrow()));
        } catch (DateTimeException noDate) {
            return Optional.empty();
        }
    }

    private boolean datesFolders() {
        return !folders.isEmpty()
                && folders.get(folders.size() - 1).dateVariable().equals(pattern.dateVariable());
    }

    private Optional<Span> spanOf(String folder) {
        int depth = depthOf(folder);
        if (depth == 0 || depth > folders.size() || !datesFolders()) {
            return Optional.empty();
        }
        PathPattern above = folders.get(depth - 1);
        try {
            return above.match(folder)
                    .flatMap(above::dateIn)
                    .flatMap(date ->
                            above.dateGrain().map(grain -> new Span(grain.floor(date), grain.next(grain.floor(date)))));
        } catch (DateTimeException noDate) {
            return Optional.empty(); // its files are warned of
        }
    }

    static int depthOf(String folder) {
        return folder.isEmpty()
                ? 0
                : 1 + (int) folder.chars().filter(c -> c == '/').count();
    }
}
