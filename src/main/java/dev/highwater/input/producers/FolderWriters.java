package dev.highwater.input.producers;

import dev.highwater.definition.InputBuilder;
import dev.highwater.definition.InputDefinition;
import dev.highwater.input.propose.Notes;
import dev.highwater.input.propose.Search;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Input;
import dev.highwater.model.InputType;
import dev.highwater.model.PathPattern;
import dev.highwater.model.Producer;
import dev.highwater.storage.Entry;
import java.util.List;
import java.util.regex.Pattern;

/** Tells which producer wrote a file set, and what follows from that for its input. */
public record FolderWriters(Search search) {

    /** What Firehose appends to the name of its stream: the version of its settings, a time and a random text. */
    public static final String FIREHOSE_SUFFIX =
            "(?<=-)\\d+-\\d{4}(?:-\\d\\d){5}-\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private static final Pattern FIREHOSE = Pattern.compile(".+" + FIREHOSE_SUFFIX + "(\\..*)?");
    private static final Pattern HIVE_FOLDER = Pattern.compile("(?<![^/])[^/=]+=\\{[^/}]+}/");
    private static final String SUCCESS = "_SUCCESS";

    public static boolean isFirehose(Entry file) {
        return FIREHOSE.matcher(file.name()).matches();
    }

    /** Streams only add files, which may expire. A job that overwrites a folder replaces its files with others. */
    public InputDefinition inputOf(PathPattern pattern, FileFormat format, List<Entry.File> files, Notes notes) {
        InputBuilder input = new InputBuilder(InputType.FILESET)
                .patterns(List.of(pattern.toString()))
                .format(format);
        boolean isMarked = files.stream().allMatch(file -> isMarked(file, pattern.fixedFolder()));
        if (files.stream().allMatch(FolderWriters::isFirehose)) {
            search.findings().recognise(notes, Producer.FIREHOSE);
        } else if ((isMarked || HIVE_FOLDER.matcher(pattern.toString()).find())
                && !pattern.toString().equals(files.get(0).path())
                && files.stream().noneMatch(KafkaSinkLayout::isNamedLikeIts)) {
            search.findings().recognise(notes, Producer.HIVE);
            notes.add(
                    "The rows of a file that is removed are deleted, since an overwrite brings files with new names. If old files only expire, set input.onRemoved to keep");
            input.onRemoved(Input.OnRemoved.DELETE).readyMarker(isMarked ? SUCCESS : null);
        }
        return input.build();
    }

    private boolean isMarked(Entry.File file, String top) {
        String folder = file.path();
        do {
            folder = Entry.folderOf(folder);
            if (search.explorer().marker(folder, SUCCESS).isPresent()) {
                return true;
            }
        } while (folder.length() > top.length());
        return false;
    }
}
