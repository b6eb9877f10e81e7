package dev.highwater.format;

import dev.highwater.format.infer.FileSample;
import dev.highwater.model.FileFormat;
import dev.highwater.storage.Entry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a file shows when no table is defined for it. The defaults suit a format whose files need no settings. */
public interface FileOutline {

    UndefinedFile source();

    /** Of its columns; none for an empty file. */
    List<String> names();

    /** The names of further columns, whose types cannot be read. */
    default List<String> unreadable() {
        return List.of();
    }

    /** Reads its first rows, into a column for each of the names. */
    FileSample sample();

    /** The same, holding the other's list of columns if that is equal, so that a thousand wide files need one. */
    FileOutline sharingColumnsWith(FileOutline other);

    default Entry.File file() {
        return source().file();
    }

    default FileFormat format() {
        return source().format();
    }

    /** Whether the names are the file's own, and not made up from positions. */
    default boolean isNamed() {
        return true;
    }

    /** Whether that is more than an assumption. */
    default boolean isSurelyNamed() {
        return true;
    }

    /** The same file, once the others of its table have shown that a first line is a row, and no header. */
    default FileOutline withoutHeader() {
        return this;
    }

    /** False where it may as well be prose. */
    default boolean looksLikeTable() {
        return true;
    }

    /** Whether it is one object that may as well hold settings. Several such files of like names are a table. */
    default boolean isLoneRecord() {
        return false;
    }

    /** Whether the settings of one table can read both files. */
    default boolean goesWith(FileOutline other) {
        return true;
    }

    /** Names in a form that is equal where readers take them for the same column. Repeats are numbered. */
    static List<String> identities(List<String> names) {
        Map<String, Integer> seen = new HashMap<>();
        return names.stream()
                .map(ColumnMatching::loosely)
                .map(name -> name + " " + seen.merge(name, 1, Integer::sum))
                .toList();
    }
}
