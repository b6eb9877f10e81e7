package dev.highwater.input.pattern;

import dev.highwater.input.HourWindow;
import dev.highwater.input.LakeFile;
import dev.highwater.input.Listing;
import dev.highwater.input.Walk;
import dev.highwater.model.Grain;
import dev.highwater.model.Input;
import dev.highwater.model.PathPattern;
import dev.highwater.model.PathValue;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Folders;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Finds the files that some patterns pick, in one walk. It enters only the folders in which one of them can match, and
 * none whose name dates it before the window.
 */
public final class PatternLister {

    private record Found(LakeFile file, PathPattern pattern) {}

    private final Walk walk;
    private final Grain period;
    private final List<Selector> selectors;
    private final HourWindow window;
    private final ReadyFolders readiness;
    private final List<Found> found = new ArrayList<>();

    private PatternLister(Folders storage, Input input, List<Selector> selectors, HourWindow window) {
        this.walk = new Walk(storage);
        this.period = input.period();
        this.selectors = selectors;
        this.window = window;
        this.readiness = new ReadyFolders(input.readiness(), window.now());
    }

    /** A file is what the first selector that picks it makes of it. Fails if no pattern's fixed folder exists. */
    public static Listing list(Folders storage, Input input, List<Selector> selectors, HourWindow window) {
        return new PatternLister(storage, input, selectors, window).list();
    }

    private Listing list() {
        List<String> starts = selectors.stream()
                .map(selector -> selector.pattern().fixedFolder())
                .distinct()
                .toList();
        boolean anyExists = false;
        for (String start : starts) {
            if (starts.stream().noneMatch(other -> isBelow(start, other))) {
                anyExists |= enter(start, leadingInto(start, selectors));
            }
        }
        if (!anyExists) {
            throw Walk.notFound(starts.get(0));
        }
        for (Found each : found) {
            if (readiness.admits(each.file().file(), each.pattern())) {
                walk.add(each.file());
            } else {
                walk.hold(each.file());
            }
        }
        return walk.listing(
                readiness.awaited(selectors.stream().map(Selector::pattern).toList()));
    }

    /** Says whether the folder exists. */
    private boolean enter(String folder, List<Selector> live) {
        Optional<List<Entry>> listed = walk.entries(folder, path -> isTooEarly(path, live));
        listed.ifPresent(entries -> {
            readiness.see(folder, entries);
            Runnable visitAll = () -> entries.forEach(entry -> visit(entry, seeing(entry, live)));
            if (needsAllBelow(folder, entries, live)) {
                walk.throughout(folder, visitAll);
            } else {
                visitAll.run();
            }
        });
        return listed.isPresent();
    }

    /** Where the patterns lead into each of several folders, one listing of everything is cheaper than one of each. */
    private boolean needsAllBelow(String folder, List<Entry> entries, List<Selector> live) {
        List<Entry> folders = entries.stream()
                .filter(entry ->
                        entry instanceof Entry.Folder && !seeing(entry, live).isEmpty())
                .toList();
        return folders.size() > 1
                && folders.stream()
                        .noneMatch(each -> leadingInto(each.path(), live).isEmpty())
                && live.stream().noneMatch(selector -> selector.mayPassOverFoldersIn(folder, window));
    }

    private void visit(Entry entry, List<Selector> live) {
        if (entry instanceof Entry.File file) {
            if (!readiness.isMarker(file)) {
                take(file, live);
            }
            return;
        }
        List<Selector> within = leadingInto(entry.path(), live);
        if (entry instanceof Entry.Folder) {
            if (!within.stream().allMatch(selector -> selector.isDoneWith(entry.path(), window))) {
                enter(entry.path(), within);
            }
        } else if (!within.isEmpty()
                || live.stream().anyMatch(each -> each.pattern().hasFormOf(entry.path()))) {
            walk.ignoreAll(entry, "it cannot be opened");
        }
    }

    private void take(Entry.File entry, List<Selector> live) {
        DateTimeException noDate = null;
        for (Selector selector : live) {
            try {
                Optional<LakeFile> picked = selector.pick(entry);
                if (picked.isPresent()) {
                    take(picked.get(), selector);
                    return;
                }
            } catch (DateTimeException e) {
                noDate = e;
            }
        }
        if (noDate != null) {
            walk.ignore(entry.path(), "the date in its path does not exist: " + noDate.getMessage());
        }
    }

    private void take(LakeFile file, Selector selector) {
        Instant date = selector.dateOf(file).orElse(null);
        if (date != null && window.isEarlier(date)) {
            walk.countBeforeCutoff(date, period);
        } else {
            found.add(new Found(sharingVariables(file), selector.pattern()));
        }
    }

    /** The files of a folder mostly have the same values, which would take a fifth of the memory that each file needs. */
    private LakeFile sharingVariables(LakeFile file) {
        List<PathValue> former =
                found.isEmpty() ? List.of() : found.get(found.size() - 1).file().variables();
        return new LakeFile(
                file.file(),
                file.role(),
                file.hour(),
                former.equals(file.variables()) ? former : List.copyOf(file.variables()));
    }

    /** Where dates are in the files' names, this spares a file system the look at each of the early ones. */
    private boolean isTooEarly(String path, List<Selector> live) {
        if (window.needsAllFrom(Instant.MIN)) {
            return false;
        }
        for (Selector selector : live) {
            Optional<Boolean> verdict = selector.isTooEarly(path, window);
            if (verdict.isPresent()) {
                return verdict.get() && leadingInto(path, live).isEmpty();
            }
        }
        return false;
    }

    private static List<Selector> seeing(Entry entry, List<Selector> live) {
        return live.stream().filter(selector -> selector.sees(entry)).toList();
    }

    private static List<Selector> leadingInto(String folder, List<Selector> live) {
        return live.stream()
                .filter(selector -> folder.isEmpty() || selector.pattern().mayMatchWithin(folder))
                .toList();
    }

    private static boolean isBelow(String folder, String other) {
        return !folder.equals(other) && (other.isEmpty() || folder.startsWith(other + "/"));
    }
}
