package dev.highwater.input.cdm;

import static java.util.stream.Collectors.toSet;

import dev.highwater.input.propose.Explorer;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files in the folders of an entity's partitions, as far as the bounds of discovery go, and which of them it picks. */
final class EntityFiles {

    private static final int MAX_FOLDERS = 200;
    private static final int MAX_PATTERNS = 20;
    private static final Comparator<Entry> BY_PATH = Comparator.comparing(Entry::path);

    private final Search search;
    private final List<Partition> partitions;
    private final List<Partition> patterns;
    private final Map<String, Partition> single = new HashMap<>();
    private final Set<String> searched = new HashSet<>();
    private final NavigableMap<String, Entry.File> seen = new TreeMap<>();
    private boolean isAll = true;

    EntityFiles(Search search, List<Partition> partitions) {
        this.search = search;
        this.partitions = partitions;
        patterns = partitions.stream().filter(Partition::isPattern).toList();
        partitions.stream().filter(each -> !each.isPattern()).forEach(each -> single.put(each.path(), each));
        Set<String> folders = single.keySet().stream().map(Entry::folderOf).collect(toSet());
        if (patterns.size() > MAX_PATTERNS) {
            throw new Unresolved("it has over %d patterns".formatted(MAX_PATTERNS));
        }
        if (folders.size() > MAX_FOLDERS) {
            throw new Unresolved("it lists files in over %d folders".formatted(MAX_FOLDERS));
        }
        patterns.forEach(pattern -> searchBelow(pattern.path()));
        for (String folder : folders) {
            for (Entry entry : search.storage().list(folder).orElse(List.of())) {
                if (entry instanceof Entry.File file && (!file.isHidden() || single.containsKey(file.path()))) {
                    seen.put(file.path(), file);
                }
            }
        }
    }

    /** Looks at the first and at the last folders. */
    void searchBelow(String folder) {
        if (searched.add(folder)) {
            Explorer.Found first = search.explorer().filesBelow(folder, BY_PATH);
            Explorer.Found last = first.isAll() ? first : search.explorer().filesBelow(folder, BY_PATH.reversed());
            isAll &= first.isAll();
            Stream.concat(first.files().stream(), last.files().stream()).forEach(file -> seen.put(file.path(), file));
        }
    }

    List<Partition> partitions() {
        return partitions;
    }

    boolean isAll() {
        return isAll;
    }

    /** Whether the entity picks them or not, by path. */
    List<Entry.File> seen() {
        return List.copyOf(seen.values());
    }

    List<Entry.File> picked() {
        return seen.values().stream()
                .filter(file -> partitionOf(file.path()).isPresent())
                .toList();
    }

    /** As in the standard, a file that is listed goes before any pattern, and a later pattern before an earlier one. */
    Optional<Partition> partitionOf(String path) {
        return Optional.ofNullable(single.get(path))
                .or(() ->
                        patterns.stream().filter(pattern -> pattern.picks(path)).reduce((earlier, later) -> later));
    }

    /** One of the files that the entity lists, but that do not exist. */
    Optional<String> absent() {
        return single.keySet().stream()
                .filter(path -> !seen.containsKey(path))
                .sorted()
                .findFirst();
    }

    /** What its partitions in this role say, or else the others. */
    List<FileSettings> settingsOf(FileRole role) {
        List<Partition> own =
                partitions.stream().filter(each -> each.role() == role).toList();
        return (own.isEmpty() ? partitions : own)
                .stream().map(Partition::settings).distinct().toList();
    }

    /** As declared, or else as the names of its files suggest. */
    FileFormat formatOf(FileRole role) {
        return settingsOf(role).stream()
                .flatMap(settings -> Stream.ofNullable(settings.format()))
                .findFirst()
                .or(() -> picked().stream()
                        .flatMap(file -> FileEnding.of(file.name()).format().stream())
                        .findFirst())
                .orElse(FileFormat.CSV);
    }
}
