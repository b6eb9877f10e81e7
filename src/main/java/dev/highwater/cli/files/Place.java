package dev.highwater.cli.files;

import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** @param line counted from 1 */
record Place(String file, int line) {

    static Place of(Optional<Mark> mark) {
        return new Place(mark.orElseThrow().getName(), mark.orElseThrow().getLine() + 1);
    }

    /** The place of what follows the given start of a file. */
    static Place after(String file, String start) {
        return new Place(file, (int) (start + ".").lines().count());
    }

    @Override
    public String toString() {
        return file + ":" + line;
    }
}
