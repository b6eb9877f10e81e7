package dev.highwater.store.schema;

import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;

/** The table of keys that a delete or the filter has decided, so that an older upsert cannot bring them back. */
final class RememberedDeletes {

    private RememberedDeletes() {}

    static void recreate(Session session, Target target) {
        Replication.emptyAtSubscribers(session, target.deletes());
        drop(session, target);
        if (target.spec().hasKey()) {
            session.run(target.sql("""
                    create table {deletes}
                        ({declared}, _hw_at timestamptz, {bookkeeping}, _hw_filtered boolean not null, primary key ({key}))""")
                    .with("declared", Target.definitions(target.spec().keyColumns()))
                    .with("bookkeeping", target.originDefinitions()));
        }
    }

    static boolean areLost(Session session, Target target) {
        return target.spec().hasKey() && session.holds(target.sql("select to_regclass('{deletes}') is null"));
    }

    static void drop(Session session, Target target) {
        session.run(target.sql("drop table if exists {deletes}"));
    }
}
