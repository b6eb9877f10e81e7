package dev.highwater.store.schema;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Keeps the columns that a table has in step with those that it should have. */
public record Columns(Session session, Target target) {

    private record Present(String name, String type) {}

    /** The columns that the table lacks. Fails if it has one of them with another type. */
    public List<Column> lacking() {
        List<Present> present = present();
        Set<String> names = present.stream().map(Present::name).collect(toSet());
        Set<Present> typed = Set.copyOf(present);
        for (Column column : target.spec().columns()) {
            if (names.contains(column.name()) && !typed.contains(new Present(column.name(), Target.type(column)))) {
                throw new HighwaterException(
                        ErrorCode.TARGET_CHANGED,
                        "Column %s of %s is not of type %s. Give it that type, or drop it and run a full refresh"
                                .formatted(column.name(), target.displayName(), Target.type(column)));
            }
        }
        return target.spec().columns().stream()
                .filter(column -> !names.contains(column.name()))
                .toList();
    }

    /** The columns that the table lacks, whatever types the others have. */
    List<Column> absent() {
        List<String> names = names();
        return target.spec().columns().stream()
                .filter(column -> !names.contains(column.name()))
                .toList();
    }

    /** The columns that the table has with another type than the declared one. */
    public List<Column> ofOtherType() {
        List<Column> fitting =
                Stream.concat(asDeclared().stream(), absent().stream()).toList();
        return target.spec().columns().stream()
                .filter(column -> !fitting.contains(column))
                .toList();
    }

    /** Locks readers out until the transaction ends, if there is anything to add. */
    public void addAbsent() {
        List<Column> absent = absent();
        if (!absent.isEmpty()) {
            add(absent);
        }
    }

    /** Needs a short transaction of its own, because it locks readers out until that ends. */
    public void add(List<Column> columns) {
        Locks.exclusively(session, target, Locks.PATIENT_TURNS);
        alter("add column if not exists", columns, column -> Target.definitions(List.of(column)));
    }

    /** Adds the columns unless that means waiting for a reader; the next refresh adds what is still lacking. */
    void addIfFree(List<Column> columns) {
        if (!columns.isEmpty() && Locks.tryExclusively(session, target, 1)) {
            add(columns);
        }
    }

    public void drop(List<String> names) {
        alter("drop column if exists", names, Sql::quote);
    }

    /** Empties the columns and gives them their new types. Indexes and grants on them stay. */
    public void retype(List<Column> columns) {
        alter(
                "alter column",
                columns,
                column -> Sql.quote(column.name()) + " type " + Target.type(column) + " using null");
    }

    /** Those of the columns that must not hold null. */
    List<String> required(List<Column> columns) {
        return session.texts(Sql.of(
                        "select attname from pg_attribute where attrelid = to_regclass({table}) and attnotnull and attname = any({names})")
                .bind("table", target.name())
                .bindEach("names", "text", columns, Column::name));
    }

    /** The columns that the table has, with their declared types. */
    public List<Column> asDeclared() {
        List<Present> present = present();
        return target.spec().columns().stream()
                .filter(column -> present.contains(new Present(column.name(), Target.type(column))))
                .toList();
    }

    public List<String> names() {
        return present().stream().map(Present::name).toList();
    }

    private <T> void alter(String action, List<T> columns, Function<T, String> subject) {
        if (!columns.isEmpty()) {
            session.run(target.sql("alter table {table} {actions}")
                    .with(
                            "actions",
                            columns.stream()
                                    .map(column -> action + " " + subject.apply(column))
                                    .collect(joining(", "))));
        }
    }

    private List<Present> present() {
        return session.list(
                Sql.of("""
                        select attname, format_type(atttypid, atttypmod) from pg_attribute
                        where attrelid = to_regclass({table}) and attnum > 0 and not attisdropped""").bind("table", target.name()),
                (row, number) -> new Present(row.getString(1), row.getString(2)));
    }
}
