package dev.highwater.store.diff;

import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;

/** The rows of some keys, as a change that no file has asked for. */
public record Removal(Session session, Target target) {

    /** Takes a query for the keys. */
    public Difference of(Sql keys) {
        return new Difference(
                session,
                target,
                target.sql("""
                select cast({FORGET} as "char") as _hw_op, false as _hw_changed, {oldRow}, {present.columns}, {present.origin}
                from {table} present where ({present.key}) in ({keys})""").with("oldRow", target.sql(Difference.OLD_ROW)).with("keys", keys));
    }
}
