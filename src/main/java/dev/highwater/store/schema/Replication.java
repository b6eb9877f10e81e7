package dev.highwater.store.schema;

import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Locks;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;

/**
 * What PostgreSQL's logical replication needs of a table. It sends each row under the name that its table has at that
 * moment, sends nothing for DDL, and refuses to change rows that it could not identify to a subscriber.
 */
public final class Replication {

    private Replication() {}

    /** Whether a publication takes in the table or a partition of it, or will as soon as the table exists. */
    public static boolean covers(Session session, Target target) {
        return session.holds(
                Sql.of("""
                select exists (select from pg_publication where puballtables)
                    or exists (select from pg_publication_namespace where pnnspid = to_regnamespace({schema}))
                    or exists (select from pg_publication_rel
                               where coalesce(pg_partition_root(prrelid), prrelid) = to_regclass({table}))""").bind("schema", Sql.quote(target.schema())).bind("table", target.name()));
    }

    /** For a table that was made without an identity, or has lost its key. That takes a lock, so it waits for a publication. */
    public static void ensureIdentity(LoadSession session, Target target) {
        if (!covers(session, target) || Ownership.of(session, target) != Ownership.OURS) {
            return;
        }
        boolean keyless = !Indexes.hasPrimaryKey(session, target);
        if (!lackingIdentity(session, target, target.name(), keyless).isEmpty()) {
            session.transaction(() -> {
                Locks.exclusively(session, target, Locks.PATIENT_TURNS);
                identify(session, target, target.name(), keyless);
            });
        }
    }

    /** For the table or one of its partitions, while that is new or locked anyway. */
    static void identify(Session session, Target target, String relation) {
        identify(session, target, relation, !target.spec().hasKey());
    }

    /** Of a table that is about to go or has just come. A subscriber would keep its rows, and add those of the next. */
    public static void emptyAtSubscribers(Session session, String table) {
        if (session.holds(Sql.of("select to_regclass({table}) is not null and exists (select from pg_publication)")
                .bind("table", table))) {
            session.run("truncate " + table);
        }
    }

    private static void identify(Session session, Target target, String relation, boolean keyless) {
        for (String lacking : lackingIdentity(session, target, relation, keyless)) {
            session.run("alter table " + lacking + " replica identity full");
        }
    }

    /** Partitions inherit no identity. The whole row serves for whichever one a user has chosen for their table. */
    private static List<String> lackingIdentity(Session session, Target target, String relation, boolean keyless) {
        return session.texts(Sql.of("""
                select cast(cast(part.oid as regclass) as text)
                from pg_class root, pg_class part
                where root.oid = to_regclass({table})
                  and (root.relreplident in ('f', 'i') or (root.relreplident = 'd' and cast({keyless} as boolean)))
                  and part.oid in (select to_regclass({relation}) union select relid from pg_partition_tree(to_regclass({relation})))
                  and part.relreplident = 'd'""")
                .bind("table", target.name())
                .bind("relation", relation)
                .bind("keyless", keyless));
    }
}
