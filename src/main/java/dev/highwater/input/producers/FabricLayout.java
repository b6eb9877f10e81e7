package dev.highwater.input.producers;

import dev.highwater.definition.InputBuilder;
import dev.highwater.input.propose.Content;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.ProposedColumn;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A table's folder in the landing zone of Fabric open mirroring, whose order is that of its numbered files. */
record FabricLayout(Search search) implements LogLayout {

    private static final String MARKER = "__rowMarker__";
    private static final Pattern NUMBERED = Pattern.compile("(\\d{20})\\.[\\w.]+");
    private static final Vocabulary MARKERS = Vocabulary.NONE
            .and(Change.INSERT, "0")
            .and(Change.UPDATE, "1", "4")
            .andNull(Change.INSERT)
            .and(Change.DELETE, "2");

    /** Other writers have a file of that name too, or number theirs, so it takes two signs. */
    @Override
    public boolean isMarkedBy(String folder, Entry.File file) {
        if (!Entry.folderOf(file.path()).equals(folder)) {
            return false;
        }
        if (!NUMBERED.matcher(file.name()).matches()) {
            return metadataOf(folder, Notes.discarded())
                    .filter(FabricMetadata::ordersByTime)
                    .isPresent();
        }
        return search.explorer().marker(folder, FabricMetadata.NAME).isPresent()
                || LogFiles.outlineOf(file, search)
                        .filter(outline -> outline.names().contains(MARKER))
                        .isPresent();
    }

    @Override
    public boolean takes(Entry entry) {
        return entry instanceof Entry.File file
                && (NUMBERED.matcher(file.name()).matches()
                        || (LogFiles.formatOf(file).isPresent()
                                && search.explorer()
                                        .marker(Entry.folderOf(file.path()), FabricMetadata.NAME)
                                        .isPresent()));
    }

    @Override
    public void propose(LogFolder folder) {
        Notes notes = search.findings().newTable(folder.name(), Producer.FABRIC_MIRRORING);
        FabricMetadata metadata = metadataOf(folder.path(), notes).orElse(FabricMetadata.NONE);
        List<Entry.File> files = folder.files().stream()
                .filter(file -> Entry.folderOf(file.path()).equals(folder.path()) && takes(file))
                .toList();
        FileFormat format = metadata.isDelimited()
                ? FileFormat.CSV
                : LogFiles.formatOf(files.get(files.size() - 1)).orElse(FileFormat.CSV);
        LogFiles log =
                new LogFiles(folder.name(), format, List.of(folder.prefix() + "{*}" + LogFiles.endingOf(files)), files);
        FlatLog sample = FlatLog.of(log, metadata.hints(), search.sampler(), notes);
        if (sample.files().isEmpty()) {
            LogTable.noteNoRows(notes);
            return;
        }
        reviewOrder(files, metadata, notes);
        Content content = metadata.applyTo(sample.content(List.of(MARKER), metadata.nullValues(), notes));
        List<ProposedColumn> key = LogKeyFinder.stated(metadata.key(), content, notes);
        if (metadata.key().isEmpty()) {
            notes.decide(
                    "No keyColumns were found in _metadata.json, and without them open mirroring keeps every row. Set primaryKey, or make it a file set");
            key = new LogKeyFinder(
                            folder.name(),
                            content.columns(),
                            sample.changes(MARKER, MARKERS, Change.INSERT),
                            Notes.discarded())
                    .find();
        }
        // A file may lack any other column, which is then null.
        for (ProposedColumn column : content.columns()) {
            content = key.contains(column) ? content : content.replacing(column.asOptional());
        }
        InputBuilder input = log.input().operation(MARKERS.in(MARKER));
        log.offer(LogTable.define(input, content, key, List.of(), notes), search, notes);
    }

    private Optional<FabricMetadata> metadataOf(String folder, Notes notes) {
        return search.explorer()
                .marker(folder, FabricMetadata.NAME)
                .flatMap(file -> search.sampler().read(file, FileFormat.CSV, FabricMetadata::read, notes));
    }

    private static void reviewOrder(List<Entry.File> files, FabricMetadata metadata, Notes notes) {
        if (metadata.ordersByTime()
                || !files.stream()
                        .allMatch(file -> NUMBERED.matcher(file.name()).matches())) {
            notes.decide(
                    "Its files are not known to be numbered in the order of their changes, and would be applied in that of their names. Check that this is right, or set input.orderBy");
            return;
        }
        BigInteger last = new BigInteger(files.get(files.size() - 1).name().replaceFirst("\\..*", ""));
        if (last.compareTo(BigInteger.valueOf(files.size())) > 0) {
            notes.decide(
                    "Only %d of the files up to number %s are there, since Fabric moves away those that it has processed. The table would lack the rows of the others. Read a copy of the folder that keeps every file"
                            .formatted(files.size(), last));
        }
    }
}
