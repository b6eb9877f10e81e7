package dev.highwater.input;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.Grain;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.Warning;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Folders;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Goes through a lake's folders and gathers a {@link Listing}. */
public final class Walk {

    private static final int MAX_IGNORED_WARNINGS = 100;
    private static final String WORK_IN_PROGRESS = "_temporary";

    private final List<LakeFile> files = new ArrayList<>();
    private final List<LakeFile> waiting = new ArrayList<>();
    private final List<Warning> ignored = new ArrayList<>();
    private Folders storage;
    private int ignoredCount;
    private int filesBeforeCutoff;
    private int filesAhead;
    private @Nullable Instant leftOutUntil;
    private @Nullable String unfinished;

    public Walk(Folders storage) {
        this.storage = storage;
    }

    /** Hidden ones too, and perhaps without those whose paths are of no use; empty if there is no such folder. */
    public Optional<List<Entry>> entries(String folder, Predicate<String> useless) {
        Optional<List<Entry>> entries = storage.list(folder, useless);
        entries.orElse(List.of()).stream()
                .filter(entry -> entry.isFolder(WORK_IN_PROGRESS))
                .forEach(this::noteUnfinished);
        return entries;
    }

    public List<Entry> children(String folder) {
        return entries(folder, path -> false).orElse(List.of()).stream()
                .filter(entry -> !entry.isHidden())
                .toList();
    }

    /** Runs a visit that goes through most of what lies below the folder, and nowhere else, on one listing of it all. */
    public void throughout(String folder, Runnable visit) {
        Folders outer = storage;
        storage = outer.snapshot(folder);
        try {
            visit.run();
        } finally {
            storage = outer;
        }
    }

    /** Visits every file at or below the entry that is not hidden. */
    public void eachFile(Entry entry, Consumer<Entry.File> visitor) {
        if (entry instanceof Entry.File file) {
            visitor.accept(file);
        } else if (entry instanceof Entry.Unreadable unreadable) {
            ignore(unreadable.path(), unreadable.reason());
        } else {
            throughout(entry.path(), () -> children(entry.path()).forEach(child -> eachFile(child, visitor)));
        }
    }

    public void add(LakeFile file) {
        files.add(file);
    }

    /** For a file that may not be read yet. Scheduled refreshes look back to its date until it has been. */
    public void hold(LakeFile file) {
        waiting.add(file);
    }

    public void countBeforeCutoff(Instant date, Grain period) {
        filesBeforeCutoff++;
        Instant end = period.next(period.floor(date));
        if (leftOutUntil == null || end.isAfter(leftOutUntil)) {
            leftOutUntil = end;
        }
    }

    /** Counts the files that the visit adds to a walk of its own. Whatever else it meets is for the refresh that reads them. */
    public void countWaiting(Consumer<Walk> visit) {
        Walk ahead = new Walk(storage);
        try {
            visit.accept(ahead);
        } catch (HighwaterException stillBeingWritten) {
            // The hours that have ended can be read all the same.
        }
        filesAhead += ahead.files.size();
    }

    public void ignoreAll(Entry entry, String reason) {
        eachFile(entry, file -> ignore(file.path(), reason));
    }

    public void ignore(String path, String reason) {
        if (++ignoredCount <= MAX_IGNORED_WARNINGS) {
            ignored.add(Warning.about(Warning.Code.FILE_IGNORED, path, "not read, because " + reason));
        }
    }

    public Listing listing() {
        return listing(Waiting.NONE.awaited());
    }

    /** The same, with the absent files that are {@linkplain Waiting#awaited awaited}. */
    public Listing listing(Predicate<String> awaited) {
        List<Warning> warnings = new ArrayList<>(ignored);
        if (ignoredCount > ignored.size()) {
            warnings.add(Warning.of(
                    Warning.Code.FILE_IGNORED, (ignoredCount - ignored.size()) + " more files are not read"));
        }
        return new Listing(
                files,
                warnings,
                filesBeforeCutoff,
                filesAhead,
                leftOutUntil,
                unfinished,
                new Waiting(waiting, awaited));
    }

    public static HighwaterException notFound(String folder) {
        String place = folder.isEmpty() ? "." : folder;
        return ErrorCode.FOLDER_NOT_FOUND.inFile(
                place, "the source has no such folder. Create it, even if empty, or correct the table's input");
    }

    private void noteUnfinished(Entry entry) {
        if (unfinished == null && entry instanceof Entry.Folder) {
            storage.list(entry.path()).orElse(List.of()).forEach(this::noteUnfinished);
        } else if (unfinished == null) {
            unfinished = entry.path();
        }
    }
}
