package dev.highwater.cli.load;

import java.nio.file.Path;

/** The definition of a source that {@code load} makes. It leaves the schedule and all else as they are by default. */
record NewSource(String name, Folder storage) {

    record Folder(String type, String path) {}

    static NewSource at(String name, Path folder) {
        return new NewSource(name, new Folder("folder", folder.toString()));
    }
}
