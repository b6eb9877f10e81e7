package dev.highwater.cli.files;

import java.util.Optional;
import org.snakeyaml.engine.v2.exceptions.Mark;

/** Bounds what is read, since a few aliases can stand for more than any memory holds. */
final class Allowance {

    private static final int MAX_DEPTH = 250;
    private static final int MAX_NODES = 1_000_000;
    private static final int MAX_CHARS = 64_000_000;

    private final Faults faults;
    private int nodes;
    private long chars;

    Allowance(Faults faults) {
        this.faults = faults;
    }

    /** Counts one key or value, and ends the command if it is over a limit. */
    void take(Optional<Mark> at, int depth, int length) {
        nodes++;
        chars += length;
        if (depth > MAX_DEPTH) {
            throw faults.last(
                    Place.of(at),
                    "is nested over the limit of %d levels, or an alias lies within its own anchor"
                            .formatted(MAX_DEPTH));
        }
        if (nodes > MAX_NODES || chars > MAX_CHARS) {
            throw faults.last(
                    Place.of(at),
                    "with their aliases written out, the files are over the limit of %d keys and values, or of %d characters"
                            .formatted(MAX_NODES, MAX_CHARS));
        }
    }
}
