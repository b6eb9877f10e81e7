package dev.highwater.store.schema;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.RowWrites;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.stream.Stream;

/** What Highwater keeps with a table's rows, their origins and the remembered deletes, and what users have done to it. */
public record Bookkeeping(Session session, Target target) {

    /**
     * A column of the origin.
     *
     * @param unknown stands in for a lost value. No change has such a file or line, so a reconcile writes the true one
     */
    private record Part(String name, String type, String unknown) {

        String placeholder() {
            return "cast('%s' as %s)".formatted(unknown, type);
        }
    }

    private static final Part FILE = new Part("_hw_file", "integer", "0");
    private static final Part ORDER = new Part("_hw_order", "bytea", "");
    private static final List<Part> ORIGIN =
            List.of(new Part("_hw_row", "bigint", "-1"), FILE, new Part("_hw_nanos", "smallint", "0"));

    /** For all but a full refresh. */
    public void require() {
        List<String> present = new Columns(session, target).names();
        for (Part part : origin()) {
            if (!present.contains(part.name())) {
                throw Dropped.column(target, part.name());
            }
        }
        if (RememberedDeletes.areLost(session, target)) {
            throw Dropped.rememberedDeletes(target);
        }
        new LoadedAt(session, target).require();
    }

    public boolean hasSoundOrigins() {
        return damaged().isEmpty();
    }

    /** Whether the rows no longer say which files they come from. */
    public boolean hasLostFiles() {
        return !new Columns(session, target).names().contains(FILE.name());
    }

    /** The select list of a row's origin as {@link #restore} would leave it. */
    public String restoredOrigin() {
        List<String> present = new Columns(session, target).names();
        List<Part> damaged = damaged();
        return origin().stream()
                .map(part -> !damaged.contains(part)
                        ? part.name()
                        : "coalesce(%s, %s) as %s"
                                .formatted(
                                        present.contains(part.name()) ? part.name() : "null",
                                        part.placeholder(),
                                        part.name()))
                .collect(joining(", "));
    }

    /** Only for a commit that goes on to derive every row again. An altered table keeps its readers out until that ends. */
    public void restore() {
        List<Part> damaged = damaged();
        if (!damaged.isEmpty()) {
            Locks.exclusively(session, target, Locks.PATIENT_TURNS);
            List<String> present = new Columns(session, target).names();
            damaged.forEach(part -> restore(part, present.contains(part.name())));
            Ownership.claim(session, target);
        }
        if (RememberedDeletes.areLost(session, target)) {
            RememberedDeletes.recreate(session, target);
        }
    }

    /** For the same commit, where an edit makes the table a change log, or makes it something else. */
    public void fitTo(TableSpec edited) {
        if (edited.isChangeLog() == target.spec().isChangeLog()) {
            return;
        }
        Locks.exclusively(session, target, Locks.PATIENT_TURNS);
        RememberedDeletes.recreate(session, target.with(edited));
        if (edited.isChangeLog()) {
            restore(ORDER, new Columns(session, target).names().contains(ORDER.name()));
        } else if (!session.attempt(
                DatabaseErrors.DEPENDENT_OBJECTS,
                () -> session.run(about(ORDER, "alter table {table} drop column {part}")))) {
            // A view that selects every column is no reason to refuse the edit.
            session.run(about(ORDER, "alter table {table} alter column {part} drop not null"));
        }
    }

    private List<Part> origin() {
        return target.spec().isChangeLog()
                ? Stream.concat(ORIGIN.stream(), Stream.of(ORDER)).toList()
                : ORIGIN;
    }

    private void restore(Part part, boolean isPresent) {
        if (isPresent) {
            RowWrites writes = new RowWrites(session);
            writes.together(
                    () -> writes.run(about(part, "update {table} set {part} = {unknown} where {part} is null")));
            session.run(about(part, "alter table {table} alter column {part} set not null"));
        } else {
            session.run(about(part, """
                    alter table {table} add column {part} {type} not null default {unknown};
                    alter table {table} alter column {part} drop default"""));
        }
    }

    private Sql about(Part part, String statement) {
        return target.sql(statement)
                .with("part", part.name())
                .with("type", part.type())
                .with("unknown", part.placeholder());
    }

    /** Those that are missing, or may hold null. */
    private List<Part> damaged() {
        List<String> sound = session.texts(
                Sql.of("select attname from pg_attribute where attrelid = to_regclass({table}) and attnotnull")
                        .bind("table", target.name()));
        return origin().stream().filter(part -> !sound.contains(part.name())).toList();
    }
}
