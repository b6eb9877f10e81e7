package dev.highwater.storage;

import java.time.Instant;

/** Something that lies in a folder. Its path is relative to the storage's root, with {@code /} between segments. */
public sealed interface Entry {

    String path();

    default String name() {
        return nameOf(path());
    }

    static String nameOf(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The folder that holds what has this path. The root is the empty path. */
    static String folderOf(String path) {
        return path.substring(0, Math.max(0, path.lastIndexOf('/')));
    }

    static String pathOf(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    /** Whether it is the folder of that name, in any letter case. */
    default boolean isFolder(String name) {
        return this instanceof Folder && name().equalsIgnoreCase(name);
    }

    /** Writers keep their unfinished work and their metadata under such names. */
    default boolean isHidden() {
        return name().startsWith("_") || name().startsWith(".");
    }

    record Folder(String path) implements Entry {}

    /** A file, whose version differs whenever its content does. */
    record File(String path, long size, Instant modifiedAt, String version) implements Entry {}

    /** Something that is never opened, such as a link that leads out of the allowed roots. */
    record Unreadable(String path, String reason) implements Entry {}
}
