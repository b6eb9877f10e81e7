package dev.highwater.input.propose;

import static java.util.stream.Collectors.joining;

import dev.highwater.definition.TableDefinition;
import dev.highwater.model.HighwaterException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Writes notes about one table, or about none, and keeps the decisions that stand between a draft and a table. */
public final class Notes {

    private static final int MAX_DECISIONS_SHOWN = 5;

    private final @Nullable String table;
    private final Consumer<Note> sink;
    private final Set<String> decisions = new LinkedHashSet<>();
    private final Set<String> columnsToDecide = new HashSet<>();

    Notes(@Nullable String table, Consumer<Note> sink) {
        this.table = table;
        this.sink = sink;
    }

    /** For a look at files that may well be nothing of interest. */
    public static Notes discarded() {
        return new Notes(null, note -> {});
    }

    public @Nullable String table() {
        return table;
    }

    public void add(String message) {
        sink.accept(new Note(table, null, message, null));
    }

    public void about(String column, String message) {
        sink.accept(new Note(table, column, message, null));
    }

    /** Makes the table a draft. The message says what is wrong or unknown, and what to do. */
    public void decide(String message) {
        decisions.add(message);
    }

    /** The same, unless that column has a decision already, whose consequence this one most likely is. */
    public void decide(@Nullable String column, String message) {
        if (column == null || columnsToDecide.add(column)) {
            decide(message);
        }
    }

    boolean hasDecisions() {
        return !decisions.isEmpty();
    }

    /** Writes the one note that holds the draft and its decisions. */
    void close(TableDefinition draft) {
        String shown = decisions.stream().limit(MAX_DECISIONS_SHOWN).collect(joining(". "));
        int more = decisions.size() - MAX_DECISIONS_SHOWN;
        sink.accept(new Note(table, null, more > 0 ? "%s. Further faults: %d".formatted(shown, more) : shown, draft));
    }

    /** A fault of one file or folder makes a note. One of the whole storage must not pass for a smaller lake. */
    public static void rethrowOutage(HighwaterException e) {
        switch (e.failure().code()) {
            case STORAGE_ERROR, CREDENTIALS_REJECTED, CREDENTIALS_EXPIRED, CONTAINER_NOT_FOUND, SERVICE_BUSY -> throw e;
            default -> {}
        }
    }
}
