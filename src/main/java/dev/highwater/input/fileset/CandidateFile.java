package dev.highwater.input.fileset;

import dev.highwater.input.producers.FolderWriters;
import dev.highwater.input.propose.FileEnding;
import dev.highwater.model.FileFormat;
import dev.highwater.storage.Entry;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A file that may hold a table, and the parts of its path.
 *
 * @param root the folder of its file set: where the folders start that are named after values
 * @param folders those below the root, each with its slash
 * @param stem its name without the extension, and with {@code *} for what a writer makes up to keep names apart
 */
record CandidateFile(Entry.File file, FileFormat format, String root, String folders, String stem, String extension) {

    private static final Pattern VALUE_FOLDER = Pattern.compile("(?<![^/])([^/=]+=[^/]+|\\d[\\dT_.-]*)/");
    private static final Pattern MADE_UP = Pattern.compile(
            FolderWriters.FIREHOSE_SUFFIX + ".*|(?<=^part[-._])\\d.*|^\\d{8}_\\d{6}_\\d{5}_[a-z0-9]{5}[-_].*|"
                    + "(?:^[\\d_-]*?)?(?:\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|\\p{XDigit}{20}).*");

    /** @param start the folder in which the search began */
    static CandidateFile of(Entry.File file, FileFormat format, String start) {
        String extension = FileEnding.of(file.name()).text();
        String parent =
                file.path().substring(0, file.path().length() - file.name().length());
        Matcher values = VALUE_FOLDER.matcher(parent);
        int rootEnd = values.find(start.isEmpty() ? 0 : start.length() + 1) ? values.start() : parent.length();
        return new CandidateFile(
                file,
                format,
                parent.substring(0, rootEnd),
                parent.substring(rootEnd),
                MADE_UP.matcher(FileEnding.strip(file.name())).replaceFirst("*"),
                extension);
    }

    String path() {
        return file.path();
    }

    /** Equal for files whose paths differ only in numbers and values. */
    PathShape.Frame frame() {
        return new PathShape.Frame(format, PathShape.of(folders + stem).literals());
    }

    PathShape.Frame folderFrame() {
        return new PathShape.Frame(format, PathShape.of(folders).literals());
    }

    /** Settings are not saved as JSON Lines, nor in folders that are named after values. */
    boolean mayBeSettings() {
        return folders.isEmpty() && !extension.matches("(?i)\\.(jsonl|ndjson).*");
    }

    /** Such an extension is as often on prose as on a table. */
    boolean mayBeProse() {
        return FileEnding.of(extension).isVague();
    }
}
