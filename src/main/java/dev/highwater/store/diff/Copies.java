package dev.highwater.store.diff;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.schema.Indexes;
import dev.highwater.store.sql.LoadSession;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;

/**
 * Finds the rows that somebody has doubled by hand. All of them would be paired with the same staged change, so a
 * reconcile holds one against it and removes the others.
 */
public record Copies(Session session, Staging staging) {

    /** Only a table whose index cannot rule that out is looked into. */
    public static boolean anyKeyRepeats(LoadSession session, Target table) {
        return table.spec().hasKey()
                && !Indexes.keepKeysUnique(session, table)
                && session.transaction(() -> findRepeated(session, table, table.sql("{key}"), Sql.text("true")));
    }

    /** Of the rows with one key, that one stays which needs the least change. Takes and gives the query of a {@link Difference}. */
    Sql removeByKey(Sql difference, Sql keyInScope) {
        if (Indexes.keepKeysUnique(session, staging.target())
                || !findRepeated(session, staging.target(), staging.sql("{key}"), Sql.text("true"))) {
            return difference;
        }
        return removing(
                difference,
                staging.sql("""
                select present.tableoid, present.ctid, bool_or({keyInScope}) over (partition by {present.key}) as in_scope,
                       row_number() over (partition by {present.key} order by {changed}, {moved}, present.ctid) as nth
                from {table} present left join {changes} winner on ({present.key}) = ({winner.key})
                where ({present.key}) in (select * from _hw_repeated)""")
                        .with("keyInScope", keyInScope)
                        .with(
                                "changed",
                                Comparisons.valuesDiffer(staging.target().spec()))
                        .with("moved", Comparisons.originDiffers(staging.target())));
    }

    /** Without a key, a copy has the file, the line and the values of another row. */
    Sql removeByOrigin(Sql difference, Sql rowInScope) {
        if (!findRepeated(session, staging.target(), Sql.text("_hw_file, _hw_row"), rowInScope)) {
            return difference;
        }
        return removing(
                difference,
                staging.sql("""
                        select tableoid, ctid, true as in_scope,
                               row_number() over (partition by _hw_file, _hw_row, {spelled} order by ctid) as nth
                        from {table} present where {rowInScope} and (_hw_file, _hw_row) in (select * from _hw_repeated)""")
                        .with("spelled", Comparisons.spelled(staging.target()))
                        .with("rowInScope", rowInScope));
    }

    private static boolean findRepeated(Session session, Target table, Sql identity, Sql rowInScope) {
        session.run("set local enable_hashagg = off"); // nearly every row is a group, which a sort handles better
        boolean found = fill(
                session,
                "_hw_repeated",
                table.sql(
                                "select {identity} from {table} present where {rowInScope} group by {identity} having count(*) > 1")
                        .with("identity", identity)
                        .with("rowInScope", rowInScope));
        session.run("set local enable_hashagg to default");
        return found;
    }

    private Sql removing(Sql difference, Sql numbered) {
        Sql surplus = Sql.of(
                        "select tableoid as _hw_table, ctid as _hw_address from ({numbered}) numbered where in_scope and nth > 1")
                .with("numbered", numbered);
        return !fill(session, "_hw_surplus", surplus)
                ? difference
                : staging.sql("""
                select * from ({difference}) diff
                where not exists (select from _hw_surplus where (_hw_table, _hw_address) = (diff._hw_old_table, diff._hw_old_row))
                union all
                select {FORGET}, false, {oldRow}, {present.columns}, {present.origin}
                from {table} present join _hw_surplus on (_hw_table, _hw_address) = (present.tableoid, present.ctid)""").with("difference", difference).with("oldRow", staging.sql(Difference.OLD_ROW));
    }

    private static boolean fill(Session session, String table, Sql query) {
        session.run(Sql.of("create temporary table {table} on commit drop as {query}; analyze {table}")
                .with("table", table)
                .with("query", query));
        return session.holds(Sql.of("select exists (select from {table})").with("table", table));
    }
}
