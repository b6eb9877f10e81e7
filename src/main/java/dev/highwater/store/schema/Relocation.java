package dev.highwater.store.schema;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.Failure;
import dev.highwater.model.HighwaterException;
import dev.highwater.model.TableSpec;
import dev.highwater.store.sql.DatabaseErrors;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.dao.DataAccessException;

/**
 * Renames a table or moves it to another schema, with its partitions and its companions, turned on or off. They keep
 * their oids, and so all that users have built on them.
 */
public record Relocation(Session session, Target from, Target to) {

    private static final String INSUFFICIENT_PRIVILEGE = "42501";

    /** Of a relation or a type. */
    private static final Pattern NAME_TAKEN = Pattern.compile("42P07|42710|23505");

    /** To where the edited definition has it. */
    public Relocation(Session session, Target from, TableSpec edited) {
        this(session, from, from.movedTo(edited.target()));
    }

    /** Fails if one of the new names cannot be had. */
    public void refuseIfBlocked() {
        if (Ownership.of(session, from) == Ownership.OURS && Ownership.of(session, to) != Ownership.ABSENT) {
            throw Ownership.taken(session, to);
        }
        for (Companion companion : companions()) {
            companion.requireRoomBeside(to);
            if (companion.ownership(session, to) != Ownership.ABSENT) {
                throw companion.taken(to);
            }
        }
    }

    /** Needs a transaction that has locked the table's control row. Locks readers out until that ends. */
    public void make(int lockTurns) {
        if (from.liesWith(to)) {
            return;
        }
        try {
            refuseIfBlocked();
            moveAll(lockTurns);
        } catch (DataAccessException e) {
            if (DatabaseErrors.hasState(e, INSUFFICIENT_PRIVILEGE)) {
                throw refusal(
                        ErrorCode.TARGET_CHANGED, e, "Highwater's role must own it, and have CREATE on the schema");
            }
            if (DatabaseErrors.hasState(e, NAME_TAKEN)) {
                throw refusal(ErrorCode.TARGET_EXISTS, e, "Rename one of the two");
            }
            throw e;
        }
    }

    private void moveAll(int lockTurns) {
        List<Companion> companions = companions();
        boolean hasTable = Ownership.of(session, from) == Ownership.OURS;
        if (!hasTable && companions.isEmpty()) {
            return;
        }
        Schemas.ensure(session, to.schema());
        // The table has the most readers, so they are the last to be kept waiting.
        companions.forEach(companion -> Locks.exclusively(session, companion.of(from), lockTurns));
        if (hasTable) {
            Locks.exclusively(session, from, lockTurns);
            partitionsToMove().forEach(partition -> setSchema(from.beside(from.schema(), partition)));
            move(from, to);
        }
        for (Companion companion : companions) {
            if (changesSchema()) {
                renameKey(companion);
            }
            move(companion.of(from), companion.of(to));
        }
    }

    /** Under a name of its own while it changes schema, since either schema may have a table of its other name. */
    private void move(Target table, Target destination) {
        Target moved = table;
        if (changesSchema()) {
            String passing = "_hw_moving_" + table.id();
            rename(table, passing);
            setSchema(table.beside(table.schema(), passing));
            moved = table.beside(destination.schema(), passing);
        }
        rename(moved, destination.relation());
    }

    /** PostgreSQL has named it after the table, as it may have another in the new schema. */
    private void renameKey(Companion companion) {
        String name = companion.nameBeside("_hw_" + from.id());
        session.texts(Sql.of("""
                select format('alter index %s rename to %I', cast(indexrelid as regclass), cast({name} as text))
                from pg_index join pg_class c on c.oid = indexrelid
                where indrelid = to_regclass({table}) and indisprimary and relname ~ '_pkey[0-9]*$'""")
                        .bind("name", name)
                        .bind("table", companion.of(from).name()))
                .forEach(session::run);
    }

    private List<String> partitionsToMove() {
        return !changesSchema()
                ? List.of()
                : session.texts(Sql.of("""
                select relname from pg_partition_tree(to_regclass({table})) join pg_class c on c.oid = relid
                where level > 0 and relnamespace = to_regnamespace({schema})""").bind("table", from.name()).bind("schema", Sql.quote(from.schema())));
    }

    private void rename(Target table, String name) {
        session.run(table.sql("alter table {table} rename to {name}").with("name", Sql.quote(name)));
    }

    private void setSchema(Target table) {
        session.run(table.sql("alter table {table} set schema {schema}").with("schema", Sql.quote(to.schema())));
    }

    private boolean changesSchema() {
        return !from.schema().equals(to.schema());
    }

    private List<Companion> companions() {
        return Stream.of(Companion.values())
                .filter(companion -> companion.exists(session, from))
                .toList();
    }

    private HighwaterException refusal(ErrorCode code, DataAccessException cause, String advice) {
        return new HighwaterException(
                Failure.of(
                        code,
                        "%s cannot become %s: %s. %s"
                                .formatted(
                                        from.displayName(), to.displayName(), DatabaseErrors.describe(cause), advice)),
                cause);
    }
}
