package dev.highwater.input.producers;

import dev.highwater.input.propose.Search;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that AWS DMS writes for a table: its full load, and files of changes beside it or in date folders. */
record DmsLayout(Search search) implements LogLayout {

    private static final String ENDING = "\\.(csv|parquet)(\\.gz)?";
    private static final Pattern LOAD = Pattern.compile("(SEGMENT\\w+_)?LOAD\\p{XDigit}{5,8}" + ENDING);
    private static final Pattern CHANGES = Pattern.compile("\\d{8}-\\d{9,10}" + ENDING);
    private static final Pattern TRANSACTIONS = Pattern.compile("CDC_TXN-\\d+\\.csv(\\.gz)?");

    private static final String TIME_OF_NAME = "{at:yyyy}{at:MM}{at:dd}-{at:HH}{at:mm}{at:ss}{*}";

    /** Those of its setting DatePartitionSequence. */
    private static final List<List<String>> DATE_ORDERS =
            List.of(DatedFolders.YEAR_FIRST, List.of("MM", "yyyy", "dd"), List.of("dd", "MM", "yyyy"));

    private static final int MAX_SEGMENTS = 50;

    /** Other writers name files after the time too, so without a full load it takes the operation to be sure. */
    @Override
    public boolean isMarkedBy(String folder, Entry.File file) {
        if (!CHANGES.matcher(file.name()).matches()) {
            return Entry.folderOf(file.path()).equals(folder);
        }
        return DmsProposal.hasOperation(file, search.sampler())
                || search.explorer().list(folder).stream().anyMatch(DmsLayout::isLoad);
    }

    @Override
    public boolean takes(Entry entry) {
        return entry instanceof Entry.File
                ? Stream.of(LOAD, CHANGES, TRANSACTIONS)
                        .anyMatch(names -> names.matcher(entry.name()).matches())
                : LogFolder.isPartition(entry) || !loadsOfSegment(entry).isEmpty();
    }

    @Override
    public void propose(LogFolder folder) {
        List<Entry> subfolders = search.explorer().list(folder.path()).stream()
                .filter(entry -> entry instanceof Entry.Folder && !entry.isHidden() && !LogFolder.isPartition(entry))
                .toList();
        List<Entry.File> loads = Stream.concat(
                        folder.named(LOAD).stream(),
                        subfolders.stream().limit(MAX_SEGMENTS).flatMap(segment -> loadsOfSegment(segment).stream()))
                .toList();
        List<Entry.File> changes = folder.named(CHANGES);
        List<Entry.File> all = Stream.concat(loads.stream(), changes.stream()).toList();
        if (!folder.named(TRANSACTIONS).isEmpty()) {
            search.findings()
                    .general()
                    .add(
                            "%s and the files like it hold the changes of several tables, which no table can read. Turn off PreserveTransactions in AWS DMS: without it, the tables of its full load get no changes"
                                    .formatted(folder.named(TRANSACTIONS).get(0).path()));
        }
        if (all.isEmpty()) {
            return;
        }
        // A task can be told to compress its CSV files at any time.
        String ending = LogFiles.endingOf(all).replaceFirst("^\\.csv.*", ".csv{*}");
        LogFiles log = new LogFiles(
                folder.name(),
                LogFiles.formatOf(all.get(all.size() - 1)).orElseThrow(),
                List.of(folder.prefix() + changesPattern(folder.partitionsOf(changes), subfolders.isEmpty()) + ending),
                changes,
                folder.prefix() + loadPattern(folder.partitionsOf(loads), loads) + ending,
                loads);
        new DmsProposal(search, log).offer();
    }

    /** The time in a file's name orders it in any folder, but only dated folders spare a refresh the listing of all. */
    private static String changesPattern(List<String> partitions, boolean isAlone) {
        if (partitions.equals(List.of("")) && !isAlone) {
            return TIME_OF_NAME;
        }
        return DatedFolders.patternOf(partitions, DATE_ORDERS)
                .filter(folders -> folders.contains("{at:"))
                .map(folders -> folders + "{*}")
                .orElse(DatedFolders.ANY + TIME_OF_NAME);
    }

    private static String loadPattern(List<String> folders, List<Entry.File> loads) {
        String name = loads.stream().allMatch(file -> file.name().startsWith("LOAD")) ? "LOAD{*}" : "{*}LOAD{*}";
        if (folders.stream().allMatch(String::isEmpty)) {
            return name;
        }
        return (folders.contains("") ? DatedFolders.ANY : "{*}/") + name;
    }

    /** A parallel load has a folder for each partition of the source, with nothing else in it. */
    private List<Entry.File> loadsOfSegment(Entry folder) {
        List<Entry> entries = folder instanceof Entry.Folder ? search.explorer().list(folder.path()) : List.of();
        return entries.stream().allMatch(DmsLayout::isLoad)
                ? entries.stream().map(Entry.File.class::cast).toList()
                : List.of();
    }

    private static boolean isLoad(Entry entry) {
        return entry instanceof Entry.File && LOAD.matcher(entry.name()).matches();
    }
}
