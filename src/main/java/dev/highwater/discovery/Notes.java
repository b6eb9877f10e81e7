package dev.highwater.discovery;

import dev.highwater.definition.TableDefinition;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes notes about one table, or about none. */
record Notes(@Nullable String table, Consumer<Note> sink) {

    void add(String message) {
        sink.accept(new Note(table, null, message, null));
    }

    void about(String column, String message) {
        sink.accept(new Note(table, column, message, null));
    }

    void withDraft(TableDefinition draft, String message) {
        sink.accept(new Note(table, null, message, draft));
    }
}
