package dev.highwater.store.schema;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Optional;

/**
 * Tells Highwater's tables from others of the same name, by a mark that survives a dump and restore. Where the
 * column with the mark has been dropped, it goes by the oid that the table had at its last commit.
 */
public enum Ownership {
    ABSENT,
    OURS,
    FOREIGN;

    /** A query for the {@code relation} and the {@code id} of each table that has a mark. */
    static final String MARKS = """
            select objoid as relation, cast(found[1] as bigint) as id
            from pg_description
            join pg_attribute on (attrelid, attnum) = (objoid, objsubid)
            join pg_class c on c.oid = objoid,
            regexp_match(description, '^Highwater table ([0-9]{1,18})[.] Do not change this comment[.]$') found
            where classoid = cast('pg_class' as regclass) and attname = '_hw_file' and relkind in ('r', 'p') and found is not null""";

    public static Ownership of(Session session, Target target) {
        return session.one(
                target.sql("""
                        select to_regclass({name}) is null,
                               coalesce((select coalesce(col_description(attrelid, attnum), '') in ({marks}) from pg_attribute
                                         where attrelid = to_regclass({name}) and attname = '_hw_file'),
                                        (select relation = to_regclass({name}) from highwater.table_relation where table_id = {id}),
                                        false)""").bind("name", target.name()).with("marks", marks(target)),
                (row, number) -> row.getBoolean(1) ? ABSENT : row.getBoolean(2) ? OURS : FOREIGN);
    }

    /** Of a table that has nothing but the mark on this column to go by. */
    static Ownership byMark(Session session, Target target, String column) {
        return session.one(
                Sql.of("""
                select to_regclass({name}) is null,
                       exists (select from pg_attribute
                               where attrelid = to_regclass({name}) and attname = {column}
                                 and col_description(attrelid, attnum) in ({marks}))""").bind("name", target.name()).bind("column", column).with("marks", marks(target)),
                (row, number) -> row.getBoolean(1) ? ABSENT : row.getBoolean(2) ? OURS : FOREIGN);
    }

    /** For a transaction that has locked a table by its name, which an edit may have given to another in the meantime. */
    public static void require(Session session, Target target) {
        if (of(session, target) != OURS) {
            throw Dropped.table(target);
        }
    }

    /** The id in the mark of the table of this name, if no definition has that id any more. */
    static Optional<Long> formerOwner(Session session, Target target) {
        return session
                .list(
                        Sql.of(
                                        "select id from ({marks}) marks where relation = to_regclass({name}) and id not in (select id from highwater.lake_table)")
                                .with("marks", MARKS)
                                .bind("name", target.name()),
                        (row, number) -> row.getLong(1))
                .stream()
                .findFirst();
    }

    public static void noteRelation(Session session, Target target) {
        session.run(target.sql("""
                insert into highwater.table_relation
                select {id}, cast(to_regclass({name}) as oid) where to_regclass({name}) is not null
                except select table_id, relation from highwater.table_relation where table_id = {id}
                on conflict (table_id) do update set relation = excluded.relation""").bind("name", target.name()));
    }

    /** Ends Highwater's care of a table, in the transaction that deletes its definition. */
    public static void release(Session session, Target target, boolean dropRows) {
        if (dropRows && of(session, target) == OURS) {
            drop(session, target);
        }
        RememberedDeletes.drop(session, target);
        new CompanionTables(session, target).release(dropRows);
    }

    static void drop(Session session, Target target) {
        Dependents dependents = new Dependents(session, target);
        dependents.refuse(dependents.outside(), "dropped");
        Locks.exclusively(session, target, Locks.QUICK_TURNS);
        session.run(target.sql("drop table {table}"));
    }

    public static HighwaterException taken(Session session, Target target) {
        if (formerOwner(session, target).isPresent()) {
            return new HighwaterException(
                    ErrorCode.TARGET_EXISTS,
                    "%s exists, left behind by a deleted definition. A table that has not been loaded can take it over: PUT its definition with \"fullRefresh\": {\"allow\": [\"TARGET_EXISTS\"]}. Or drop or rename it, or choose another name"
                            .formatted(target.displayName()));
        }
        return new HighwaterException(
                ErrorCode.TARGET_EXISTS,
                "%s exists and does not belong to this definition, so Highwater leaves it alone. Drop or rename it, or choose another name"
                        .formatted(target.displayName()));
    }

    static void claim(Session session, Target target) {
        claim(session, target, "_hw_file");
    }

    static void claim(Session session, Target target, String column) {
        session.run(target.sql("comment on column {table}.{column} is '{mark}'")
                .with("column", column)
                .with("mark", mark(target.id())));
    }

    private static Sql marks(Target target) {
        return Sql.of("{own}, {former}").bind("own", mark(target.id())).bind("former", mark(target.markId()));
    }

    private static String mark(long id) {
        return "Highwater table " + id + ". Do not change this comment.";
    }
}
