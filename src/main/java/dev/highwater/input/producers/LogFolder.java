package dev.highwater.input.producers;

import dev.highwater.input.propose.Explorer;
import dev.highwater.model.PathPattern;
import dev.highwater.storage.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder of a change log, with the files of its oldest and its newest partitions.
 *
 * @param files in the order of their paths
 */
record LogFolder(String path, List<Entry.File> files) {

    private static final int FOLDERS_PROBED = 8;
    private static final int FOLDERS_FROM_EACH_END = 40;
    private static final Comparator<Entry> BY_PATH = Comparator.comparing(Entry::path);

    /** Named after a time or a value, unless that value is the name of a table. */
    private static final Pattern PARTITION =
            Pattern.compile("\\d[\\dT_.-]*|(?!(?i:topic|table|schema|db|database)(?:_name)?=)[^=]+=.+");

    static LogFolder of(Explorer explorer, String path) {
        Explorer.Found oldest = explorer.filesBelow(path, BY_PATH, LogFolder::isPartition, FOLDERS_FROM_EACH_END);
        List<Entry.File> newest = oldest.isAll()
                ? List.of()
                : explorer.filesBelow(path, BY_PATH.reversed(), LogFolder::isPartition, FOLDERS_FROM_EACH_END)
                        .files();
        return new LogFolder(
                path,
                Stream.concat(oldest.files().stream(), newest.stream())
                        .distinct()
                        .sorted(BY_PATH)
                        .toList());
    }

    /** The files among a folder's entries and in its last partition, the last first. */
    static List<Entry.File> newest(Explorer explorer, List<Entry> entries) {
        Stream<Entry.File> own = entries.stream()
                .filter(entry -> entry instanceof Entry.File && !entry.isHidden())
                .map(Entry.File.class::cast);
        Stream<Entry.File> below = entries.stream().filter(LogFolder::isPartition).max(BY_PATH).stream()
                .flatMap(
                        last -> explorer
                                .filesBelow(last.path(), BY_PATH.reversed(), LogFolder::isPartition, FOLDERS_PROBED)
                                .files()
                                .stream());
        return Stream.concat(own, below).sorted(BY_PATH.reversed()).toList();
    }

    static boolean isPartition(Entry entry) {
        return entry instanceof Entry.Folder && isPartition(entry.name());
    }

    static boolean isPartition(String name) {
        return PARTITION.matcher(name).matches();
    }

    String name() {
        return Entry.nameOf(path);
    }

    /** How a pattern for its files starts. */
    String prefix() {
        return path.isEmpty() ? "" : PathPattern.literal(path) + "/";
    }

    List<Entry.File> named(Pattern names) {
        return files.stream()
                .filter(file -> names.matcher(file.name()).matches())
                .toList();
    }

    /** The folders between this one and each file, with their slashes. */
    List<String> partitionsOf(List<Entry.File> some) {
        int start = path.isEmpty() ? 0 : path.length() + 1;
        return some.stream()
                .map(file -> file.path()
                        .substring(start, file.path().length() - file.name().length()))
                .distinct()
                .toList();
    }
}
