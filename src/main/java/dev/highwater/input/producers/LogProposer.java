package dev.highwater.input.producers;

import dev.highwater.input.propose.Proposer;
import dev.highwater.input.propose.Search;
import dev.highwater.storage.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Proposes the change logs that are known by their layout. It claims a table at its own folder, by a look at the newest
 * files, since the thousands of dated folders below it would use up the bounds of the search.
 */
public final class LogProposer implements Proposer {

    private static final int FILES_PROBED = 3;

    private final Search search;
    private final List<LogLayout> layouts;
    private final Map<String, Optional<LogLayout>> recognised = new HashMap<>();

    public LogProposer(Search search) {
        this.search = search;
        this.layouts = List.of(
                new DmsLayout(search),
                new FabricLayout(search),
                new KafkaSinkLayout(search),
                new DatastreamLayout(search));
    }

    @Override
    public Optional<String> rootAround(Entry part) {
        String root = part instanceof Entry.File ? Entry.folderOf(part.path()) : part.path();
        while (LogFolder.isPartition(Entry.nameOf(root))) {
            root = Entry.folderOf(root);
        }
        String folder = root;
        return folder.equals(part.path())
                ? Optional.empty()
                : layoutOf(folder, search.explorer().list(folder))
                        .filter(layout -> !Entry.folderOf(part.path()).equals(folder) || layout.takes(part))
                        .map(layout -> folder);
    }

    @Override
    public Claim claim(String folder, List<Entry> entries) {
        return (LogFolder.isPartition(Entry.nameOf(folder)) ? Optional.<LogLayout>empty() : layoutOf(folder, entries))
                .map(layout ->
                        new Claim(true, entries.stream().filter(layout::takes).toList()))
                .orElse(new Claim(false, List.of()));
    }

    @Override
    public void proposeAt(String root) {
        if (search.findings().admits(root, search.sampler())) {
            recognised
                    .getOrDefault(root, Optional.empty())
                    .ifPresent(layout -> layout.propose(LogFolder.of(search.explorer(), root)));
        }
    }

    private Optional<LogLayout> layoutOf(String folder, List<Entry> entries) {
        return recognised.computeIfAbsent(folder, unknown -> {
            List<Entry.File> files = LogFolder.newest(search.explorer(), entries);
            return layouts.stream()
                    .filter(layout -> files.stream()
                            .filter(file -> file.size() > 0 && layout.takes(file))
                            .limit(FILES_PROBED)
                            .anyMatch(file -> layout.isMarkedBy(folder, file)))
                    .findFirst();
        });
    }
}
