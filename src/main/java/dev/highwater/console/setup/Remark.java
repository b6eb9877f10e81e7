package dev.highwater.console.setup;

import dev.highwater.input.propose.Note;
import org.jspecify.annotations.Nullable;

/**
 * A note of discovery about a table.
 *
 * @param column null if it is about the whole table
 */
record Remark(@Nullable String column, String message, Kind kind) {

    enum Kind {
        NOTE,
        OPEN_DECISION,
        DECIDED
    }

    static Remark of(Note note) {
        return new Remark(note.column(), note.message(), note.draft() == null ? Kind.NOTE : Kind.OPEN_DECISION);
    }

    public boolean isDecision() {
        return kind != Kind.NOTE;
    }

    public boolean isOpen() {
        return kind == Kind.OPEN_DECISION;
    }

    Remark decided(boolean decided) {
        return new Remark(column, message, decided ? Kind.DECIDED : Kind.OPEN_DECISION);
    }
}
