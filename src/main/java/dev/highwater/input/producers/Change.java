package dev.highwater.input.producers;

import dev.highwater.model.Operation;

/** What a record of a log does, as finely as the judging of a key needs to know it. */
enum Change {
    /** A row of a full load, which holds each key once. */
    LOADED,
    /** A row of a snapshot within the log, which may be taken again. */
    READ,
    INSERT,
    /** Also where the log does not tell it from an insert. */
    UPDATE,
    DELETE,
    TRUNCATE,
    IGNORED;

    Operation operation() {
        return switch (this) {
            case LOADED, READ, INSERT, UPDATE -> Operation.UPSERT;
            case DELETE -> Operation.DELETE;
            case TRUNCATE -> Operation.TRUNCATE;
            case IGNORED -> Operation.IGNORE;
        };
    }
}
