package dev.highwater.input.cdm;

import dev.highwater.model.FileRole;
import dev.highwater.storage.Entry;
import org.jspecify.annotations.Nullable;

/**
 * One file of an entity, or a pattern for many.
 *
 * @param path the file, or the pattern's root
 * @param selector null for one file
 */
record Partition(FileRole role, String path, @Nullable Selector selector, FileSettings settings) {

    boolean isPattern() {
        return selector != null;
    }

    String folder() {
        return isPattern() ? path : Entry.folderOf(path);
    }

    boolean picks(String file) {
        return selector == null
                ? file.equals(path)
                : isBelow(file, path)
                        && selector.matches(
                                file.substring(Entry.pathOf(path, "").length()));
    }

    static boolean isBelow(String path, String folder) {
        return path.startsWith(Entry.pathOf(folder, ""));
    }
}
