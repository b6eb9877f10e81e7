package dev.highwater.store.schema;

import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;

/**
 * Tells Highwater's tables from others of the same name, by a mark that survives a dump and restore. Where the
 * column with the mark has been dropped, it goes by the oid that the table had at its last commit.
 */
public enum Ownership {
    ABSENT,
    OURS,
    FOREIGN;

    public static Ownership of(Session session, Target target) {
        return session.one(
                target.sql("""
                        select to_regclass({name}) is null,
                               coalesce((select col_description(attrelid, attnum) is not distinct from {mark} from pg_attribute
                                         where attrelid = to_regclass({name}) and attname = '_hw_file'),
                                        (select relation = to_regclass({name}) from highwater.table_relation where table_id = {id}),
                                        false)""").bind("name", target.name()).bind("mark", mark(target)),
                (row, number) -> row.getBoolean(1) ? ABSENT : row.getBoolean(2) ? OURS : FOREIGN);
    }

    /** Of a table that has nothing but the mark on this column to go by. */
    static Ownership byMark(Session session, Target target, String column) {
        return session.one(
                Sql.of("""
                select to_regclass({name}) is null,
                       exists (select from pg_attribute
                               where attrelid = to_regclass({name}) and attname = {column}
                                 and col_description(attrelid, attnum) = {mark})""").bind("name", target.name()).bind("column", column).bind("mark", mark(target)),
                (row, number) -> row.getBoolean(1) ? ABSENT : row.getBoolean(2) ? OURS : FOREIGN);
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

    public static HighwaterException taken(Target target) {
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
                .with("mark", mark(target)));
    }

    private static String mark(Target target) {
        return "Highwater table " + target.id() + ". Do not change this comment.";
    }
}
