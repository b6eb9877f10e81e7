package dev.highwater.input.delta;

import dev.highwater.model.DeltaPosition;
import dev.highwater.model.ErrorCode;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The folder {@code _delta_log} of a table, as one listing found it. Commits that come later are not seen. */
final class DeltaLog {

    static final String FOLDER = "_delta_log";

    private static final Pattern VERSIONED = Pattern.compile("0(0\\d{18})\\.(json|checkpoint\\..*)");

    private final TableFolder table;
    private final List<Entry> entries;
    private final NavigableMap<Long, Entry.File> commits = new TreeMap<>();
    private long latest = -1;

    private DeltaLog(TableFolder table, List<Entry> entries) {
        this.table = table;
        this.entries = entries;
        for (Entry entry : entries) {
            Matcher name = VERSIONED.matcher(entry.name());
            if (name.matches()) {
                long version = Long.parseLong(name.group(1));
                latest = Math.max(latest, version);
                if (name.group(2).equals("json") && entry instanceof Entry.File file) {
                    commits.put(version, file);
                }
            }
        }
    }

    /** Lists the log of the table in this folder, and reads none of it. */
    static DeltaLog list(Storage storage, String root) {
        TableFolder table = new TableFolder(storage, root);
        DeltaLog log = new DeltaLog(table, storage.list(table.logPath()).orElse(List.of()));
        if (log.latest < 0) {
            throw ErrorCode.FOLDER_NOT_FOUND.inFile(
                    table.logPath(),
                    "it does not exist or holds no commit, so there is no Delta table here. Check input.root");
        }
        return log;
    }

    /** Whether the very commit of that position is still the last one. */
    boolean endsAt(DeltaPosition position) {
        Entry.File last = commits.get(latest);
        return latest == position.version() && last != null && last.version().equals(position.commitVersion());
    }

    boolean hasAllCommitsAfter(long version) {
        return commits.tailMap(version, false).size() == latest - version;
    }

    /** Replays the log from its last checkpoint. */
    DeltaSnapshot snapshot() {
        Entry.File last = commits.get(latest);
        if (last == null) {
            throw table.damaged("commit %d is missing or cannot be opened".formatted(latest), null);
        }
        return new Kernel(table, entries).snapshot(latest, last.version());
    }

    /**
     * Shows the files of that snapshot, each with its statistics as JSON if it has any.
     *
     * @return the Parquet files of the checkpoint that was read
     */
    List<Entry.File> forEachFile(BiConsumer<DeltaFile, @Nullable String> visitor) {
        return new Kernel(table, entries).forEachFile(latest, visitor);
    }

    /** Of the last commit: the time that it states, in a table whose commits do, or else that of its file. */
    Instant committedAt() {
        return new Kernel(table, entries).committedAt(latest);
    }

    TableFolder table() {
        return table;
    }
}
