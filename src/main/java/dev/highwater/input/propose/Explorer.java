package dev.highwater.input.propose;

import dev.highwater.model.HighwaterException;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Walks a lake within bounds. Hidden entries are left out, and what cannot be listed becomes a note. */
public final class Explorer {

    private static final int MAX_FOLDERS = 5000;
    private static final int MAX_FILES = 50_000;
    private static final int MAX_DEPTH = 20;
    private static final int MAX_FOLDERS_PER_SEARCH = 200;

    /**
     * What lies under a folder.
     *
     * @param files those that no proposer has claimed
     * @param taken files in the roots of tables, which no pattern may pick
     */
    public record Terrain(List<Root> roots, List<Entry.File> files, List<Entry.File> taken) {}

    public record Root(String folder, Proposer proposer) {}

    /** Some files, and whether the search for them came to its end within its bounds. */
    public record Found(List<Entry.File> files, boolean isAll) {}

    private final Storage storage;
    private final Notes notes;
    private final Map<String, Entry.File> markers = new HashMap<>();

    Explorer(Storage storage, Notes notes) {
        this.storage = storage;
        this.notes = notes;
    }

    /** Goes level by level, so that one huge table does not hide those beside it. */
    public Terrain explore(String start, List<Proposer> proposers) {
        Terrain terrain = new Terrain(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        Deque<String> waiting = new ArrayDeque<>(List.of(start));
        boolean whole = true;
        for (int listed = 0;
                !waiting.isEmpty() && listed < MAX_FOLDERS && terrain.files().size() < MAX_FILES;
                listed++) {
            for (String folder : enter(waiting.remove(), proposers, terrain)) {
                if (waiting.size() < MAX_FOLDERS && depthOf(folder) - depthOf(start) <= MAX_DEPTH) {
                    waiting.add(folder);
                } else {
                    whole = false;
                }
            }
        }
        if (!whole || !waiting.isEmpty() || terrain.files().size() >= MAX_FILES) {
            notes.add(("Only part of the lake was listed: discovery stops at %d folders, %d files and %d levels."
                            + " Discover one folder at a time")
                    .formatted(MAX_FOLDERS, MAX_FILES, MAX_DEPTH));
        }
        return terrain;
    }

    /** The child of that name, in any letter case. */
    public Optional<String> subfolder(String parent, String name) {
        return list(parent).stream()
                .filter(entry -> entry.isFolder(name))
                .map(Entry::path)
                .findFirst();
    }

    /** The files of the first folders below this one, going through each in the given order. */
    public Found filesBelow(String root, Comparator<Entry> order) {
        return filesBelow(root, order, folder -> true, MAX_FOLDERS_PER_SEARCH);
    }

    /** The same within other bounds, and only through the folders that pass the test. */
    public Found filesBelow(String root, Comparator<Entry> order, Predicate<Entry> enters, int maxFolders) {
        List<Entry.File> files = new ArrayList<>();
        Deque<String> waiting = new ArrayDeque<>(List.of(root));
        for (int listed = 0; !waiting.isEmpty() && listed < maxFolders && files.size() < MAX_FILES; listed++) {
            List<Entry> entries = visible(list(waiting.pop()));
            files.addAll(filesAmong(entries));
            entries.stream()
                    .filter(Entry.Folder.class::isInstance)
                    .filter(enters)
                    .sorted(order.reversed())
                    .forEach(folder -> waiting.push(folder.path()));
        }
        return new Found(files, waiting.isEmpty());
    }

    /** Enters the folder's content into the terrain, and answers the folders to go on with. */
    private List<String> enter(String folder, List<Proposer> proposers, Terrain terrain) {
        List<Entry> all = list(folder);
        Set<Entry> unclaimed = new LinkedHashSet<>(visible(all));
        for (Proposer proposer : proposers) {
            if (proposer.ownsFolder(folder, name -> all.stream().anyMatch(entry -> entry.isFolder(name)))) {
                terrain.roots().add(new Root(folder, proposer));
                terrain.taken().addAll(filesAmong(unclaimed));
                return List.of();
            }
        }
        for (Proposer proposer : proposers) {
            Proposer.Claim claim = proposer.claim(folder, List.copyOf(unclaimed));
            if (claim.isRoot()) {
                terrain.roots().add(new Root(folder, proposer));
            }
            terrain.taken().addAll(filesAmong(claim.entries()));
            claim.entries().forEach(unclaimed::remove);
        }
        filesAmong(unclaimed).stream().limit(MAX_FILES - terrain.files().size()).forEach(terrain.files()::add);
        return unclaimed.stream()
                .filter(Entry.Folder.class::isInstance)
                .map(Entry::path)
                .toList();
    }

    /** A hidden file such as {@code _SUCCESS}, if a listing of its folder has shown it. */
    public Optional<Entry.File> marker(String folder, String name) {
        return Optional.ofNullable(markers.get(Entry.pathOf(folder, name)));
    }

    /** The hidden entries too. */
    public List<Entry> list(String folder) {
        try {
            List<Entry> entries = storage.list(folder).orElse(List.of());
            filesAmong(entries).stream()
                    .filter(file -> file.name().startsWith("_"))
                    .limit(MAX_FILES - markers.size())
                    .forEach(file -> markers.put(file.path(), file));
            return entries;
        } catch (HighwaterException e) {
            Notes.rethrowOutage(e);
            notes.add(e.failure().message());
            return List.of();
        }
    }

    private List<Entry> visible(List<Entry> entries) {
        List<Entry> visible =
                entries.stream().filter(entry -> !entry.isHidden()).toList();
        for (Entry entry : visible) {
            if (entry instanceof Entry.Unreadable unreadable) {
                notes.add(entry.path() + ": not read, because " + unreadable.reason());
            }
        }
        return visible;
    }

    private static List<Entry.File> filesAmong(Collection<Entry> entries) {
        return entries.stream()
                .filter(Entry.File.class::isInstance)
                .map(Entry.File.class::cast)
                .toList();
    }

    private static long depthOf(String path) {
        return path.isEmpty() ? 0 : 1 + path.chars().filter(each -> each == '/').count();
    }
}
