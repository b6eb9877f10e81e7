package dev.highwater.store.schema;

import dev.highwater.model.Column;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Keeps a table's {@link Companion}s in its shape. One that is turned off only loses the columns that are removed. */
public record CompanionTables(Session session, Target main) {

    /** Fails if another table has the name of one that is turned on. */
    public void refuseTaken() {
        for (Companion companion : on()) {
            companion.requireRoomBeside(main);
            if (companion.ownership(session, main) == Ownership.FOREIGN) {
                throw companion.taken(main);
            }
            RowSecurity.refuse(session, companion.of(main));
        }
    }

    /** For all but a full refresh. The columns that await a backfill may have yet to be added. */
    public void require(List<String> backfillColumns) {
        for (Companion companion : on()) {
            if (companion.ownership(session, main) == Ownership.ABSENT) {
                throw Dropped.table(companion.of(main));
            }
            for (Column lacking : new Columns(session, companion.of(main)).absent()) {
                if (!backfillColumns.contains(lacking.name())) {
                    throw Dropped.column(companion.of(main), lacking.name());
                }
            }
        }
        if (main.spec().tracking().history()
                && !session.holds(main.sql("select to_regclass('{hidden}') is not null"))) {
            throw Dropped.table(main.hiddenChanges());
        }
    }

    /** In the table's own schema, so that the default privileges of that schema apply. */
    public void create(Companion companion, String ownColumns) {
        session.run(companion
                .of(main)
                .sql("create table {table} ({declared}, {own}) {storage}")
                .with("declared", Target.definitions(main.spec().columns()))
                .with("own", ownColumns)
                .with("storage", companion == Companion.HISTORY ? NewTable.STORAGE : ""));
        companion.claim(session, main);
        Replication.emptyAtSubscribers(session, companion.of(main).name());
    }

    /** Faster than inserting the query's rows, but only for a table that no publication covers. */
    public void createFrom(Companion companion, Sql rows) {
        session.inParallel(() -> session.run(companion
                .of(main)
                .sql("create table {table} {storage} as {rows}")
                .with("storage", NewTable.STORAGE)
                .with("rows", rows)));
        companion.claim(session, main);
    }

    /** Needs a short transaction, as {@link Columns#add} does. */
    public void addColumns() {
        present().forEach(table -> new Columns(session, table).addAbsent());
    }

    /** Unless that means waiting for a reader; the next commit adds what is still lacking. */
    void addColumnsIfFree() {
        present().stream()
                .map(table -> new Columns(session, table))
                .forEach(columns -> columns.addIfFree(columns.absent()));
    }

    void dropColumns(List<String> names) {
        for (Target table : names.isEmpty() ? List.<Target>of() : ours(List.of(Companion.values()))) {
            Locks.exclusively(session, table, Locks.PATIENT_TURNS);
            new Columns(session, table).drop(names);
        }
    }

    /** Of columns that were added for a commit that never came. One that has values was there before. */
    void dropUnusedIfFree(List<String> names) {
        for (Target table : present()) {
            List<String> unused = new Columns(session, table)
                    .names().stream()
                            .filter(name -> names.contains(name)
                                    && !session.holds(
                                            table.sql("select exists (select from {table} where {column} is not null)")
                                                    .with("column", Sql.quote(name))))
                            .toList();
            if (!unused.isEmpty() && Locks.tryExclusively(session, table, 1)) {
                new Columns(session, table).drop(unused);
            }
        }
    }

    /** What users have built on columns that an edit removes or gives other types. */
    List<String> dependents(List<Column> removed, List<Column> retyped) {
        List<String> found = new ArrayList<>();
        ours(List.of(Companion.values()))
                .forEach(table -> found.addAll(new Dependents(session, table).onColumns(removed)));
        present().forEach(table -> found.addAll(new Dependents(session, table).viewsOn(retyped)));
        return found;
    }

    /** The versions of one key say nothing of another, and an erasure would miss them. Only a history that is on follows a new type. */
    void refuseOtherKeyThan(TableSpec before) {
        TableSpec after = main.spec();
        boolean follows = before.spellsKeyAs(after)
                && (after.tracking().history()
                        || Target.definitions(before.keyColumns()).equals(Target.definitions(after.keyColumns())));
        if (!follows && Companion.HISTORY.exists(session, main)) {
            throw new HighwaterException(
                    ErrorCode.DEPENDENT_OBJECTS,
                    "%s holds versions under the present primaryKey. Rename that table to keep them, or drop it, and send the edit again"
                            .formatted(Companion.HISTORY.of(main).displayName()));
        }
    }

    /** In the transaction that deletes the definition. */
    void release(boolean dropRows) {
        for (Companion companion : dropRows ? List.of(Companion.values()) : List.<Companion>of()) {
            if (companion.exists(session, main)) {
                Ownership.drop(session, companion.of(main));
            }
        }
        session.run(main.sql("drop table if exists {hidden}"));
    }

    private List<Target> present() {
        return ours(on());
    }

    private List<Target> ours(List<Companion> companions) {
        return companions.stream()
                .filter(companion -> companion.exists(session, main))
                .map(companion -> companion.of(main))
                .toList();
    }

    private List<Companion> on() {
        return Stream.of(Companion.values())
                .filter(companion -> companion.isOn(main.spec()))
                .toList();
    }
}
