package dev.highwater.input.propose;

import dev.highwater.definition.Fields;
import dev.highwater.definition.TableDefinition;
import dev.highwater.model.FileFormat;
import dev.highwater.model.Limits;
import dev.highwater.model.Producer;
import dev.highwater.model.TableSpec;
import dev.highwater.model.Violations;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the answer of one discovery, and gives its tables their names. */
public final class Findings {

    private static final int MAX_TABLES = 200;
    private static final int MAX_NOTES = 5000;

    private final List<TableSpec> defined;
    private final Limits limits;
    private final Set<String> names = new HashSet<>();
    private final List<TableDefinition> tables = new ArrayList<>();
    private final Set<Note> notes = new LinkedHashSet<>();
    private final List<Recognition> producers = new ArrayList<>();
    private final boolean bounded;
    private @Nullable String stoppedAt;

    Findings(List<TableSpec> defined, Limits limits, boolean bounded) {
        this.bounded = bounded;
        this.defined = defined;
        this.limits = limits;
        defined.forEach(table -> names.add(table.name()));
    }

    public Notes general() {
        return new Notes(null, this::add);
    }

    /** Whether another table may be looked at. The first path that is turned away ends up in a note. */
    public boolean admits(String path, Sampler sampler) {
        if (bounded && stoppedAt == null && (names.size() - defined.size() >= MAX_TABLES || sampler.isSpent())) {
            stoppedAt = path;
        }
        return stoppedAt == null;
    }

    /** Takes a valid name that is free and like the wanted one. */
    public Notes newTable(String wanted) {
        String base = Fields.nameLike(wanted);
        for (int attempt = 1; ; attempt++) {
            String name = Fields.numbered(base, attempt);
            if (names.add(name)) {
                return new Notes(name, this::add);
            }
        }
    }

    /** The same, for a table whose producer is known by its layout. */
    public Notes newTable(String wanted, Producer producer) {
        Notes about = newTable(wanted);
        recognise(about, producer);
        return about;
    }

    /** Says what wrote the files of the table that these notes are about. */
    public void recognise(Notes about, Producer producer) {
        producers.add(new Recognition(Objects.requireNonNull(about.table()), producer));
        about.add("Recognised: %s. The manual has its settings and traps in %s"
                .formatted(producer.label(), producer.manualPage()));
    }

    /** Proposes the definition if it is valid, and neither its trial nor anything before left a decision to make. */
    public void offer(TableDefinition definition, Consumer<TableSpec> trial, Notes about) {
        validate(definition, about).ifPresent(table -> {
            trial.accept(table);
            defined.stream()
                    .filter(other -> other.input().equals(table.input()))
                    .forEach(other -> about.add("Table %s already loads these files".formatted(other.name())));
        });
        if (about.hasDecisions()) {
            about.close(definition);
        } else {
            tables.add(definition);
        }
    }

    private Optional<TableSpec> validate(TableDefinition definition, Notes about) {
        Violations violations = new Violations();
        TableSpec table = definition.validate(limits, violations);
        try {
            violations.throwIfAny();
            return Optional.of(table);
        } catch (Violations.Refusal refusal) {
            if (!about.hasDecisions()) {
                about.decide("The draft is not complete yet: " + refusal.getMessage());
            }
            return Optional.empty();
        }
    }

    public List<TableDefinition> tables() {
        return tables;
    }

    public List<Recognition> producers() {
        return producers;
    }

    public List<Note> notes() {
        List<Note> all = new ArrayList<>(notes);
        Notes closing = new Notes(null, all::add);
        if (bounded && notes.size() == MAX_NOTES) {
            closing.add("Further notes were left out. Discover one folder at a time");
        }
        if (stoppedAt != null) {
            closing.add("Discovery reached its bounds before %s. Discover one folder at a time".formatted(stoppedAt));
        }
        if (tables.isEmpty() && all.isEmpty()) {
            closing.add("There are no %s files here".formatted(FileFormat.titles("or")));
        }
        return all;
    }

    private void add(Note note) {
        if (note.draft() != null) {
            // A file that could not be sampled fails the trial with the same words.
            notes.removeIf(earlier -> Objects.equals(earlier.table(), note.table())
                    && note.message().contains(earlier.message()));
        }
        if (!bounded || notes.size() < MAX_NOTES) {
            notes.add(note);
        }
    }
}
