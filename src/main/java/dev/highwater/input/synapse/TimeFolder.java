package dev.highwater.input.synapse;

import dev.highwater.input.cdm.ModelJson;
import dev.highwater.storage.Entry;
import dev.highwater.storage.Storage;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A folder with the changes of one interval, which is named after the time at which it was created. */
record TimeFolder(String path, Instant time) {

    private static final Pattern NAME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\dT\\d\\d)[.:](\\d\\d)[.:](\\d\\d(?:\\.\\d{1,9})?Z)");

    /** Anything shorter holds at most a byte order mark, white space or braces. */
    private static final int SHORTEST_MODEL = "{\"entities\":[]}".length();

    static Optional<TimeFolder> at(String path) {
        Matcher name = NAME.matcher(Entry.nameOf(path));
        try {
            return name.matches()
                    ? Optional.of(new TimeFolder(path, Instant.parse(name.replaceFirst("$1:$2:$3"))))
                    : Optional.empty();
        } catch (DateTimeException noSuchTime) {
            return Optional.empty();
        }
    }

    /** The oldest first. */
    static List<TimeFolder> among(List<Entry> entries) {
        return entries.stream()
                .filter(Entry.Folder.class::isInstance)
                .flatMap(entry -> at(entry.path()).stream())
                .sorted(Comparator.comparing(TimeFolder::time))
                .toList();
    }

    /** The model.json of a folder, which Synapse Link fills once the folder is whole. */
    static Optional<Entry.File> modelIn(Storage storage, String folder) {
        return storage.stat(Entry.pathOf(folder, ModelJson.NAME)).filter(file -> file.size() >= SHORTEST_MODEL);
    }
}
