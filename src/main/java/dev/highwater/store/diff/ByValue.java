package dev.highwater.store.diff;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.util.List;

/** Holds a staged export of the whole table against its rows. A row whose values recur is not written, wherever it lies now. */
public record ByValue(Session session, Staging staging, Target table) {

    public ByValue(Session session, Staging staging) {
        this(session, staging, staging.target());
    }

    /** The ledger must hold the staged files. */
    public Difference difference(long stagedRows) {
        return staging.target().spec().hasKey() ? byKey(stagedRows) : byCount();
    }

    /**
     * Sorting all keys to prove them unique would cost as much as the comparison. A key that is staged twice is either among
     * the few new rows, or leaves the table with fewer rows than were staged.
     */
    private Difference byKey(long stagedRows) {
        Difference difference = new Reconcile(session, staging).within(List.of(), table);
        long rowsBefore = session.inParallel(() -> session.count(staging.sql("select count(*) from {table}")));
        boolean repeatsNewKey = session.holds(
                staging.sql("select exists (select from ({newRows}) fresh group by {key} having count(*) > 1)")
                        .with("newRows", difference.newRows()));
        if (repeatsNewKey || rowsBefore + difference.gain() != stagedRows) {
            UniqueKeys.requireWithin(session, staging.target(), staging.changes());
        }
        return difference;
    }

    /** Of equal rows, as many come or go as one side has more than the other. */
    private Difference byCount() {
        session.inParallel(() -> session.run(staging.sql("""
                create temporary table _hw_sides on commit drop as
                select {spelled} as spelled, 1 as gain, tableoid as relation, ctid as address from {changes}
                union all
                select {spelled}, -1, tableoid, ctid from {table}""").with("spelled", Comparisons.spelled(staging.target()))));
        session.run("""
                create temporary table _hw_uneven on commit drop as
                select gain, relation, address
                from (select side.*, surplus, row_number() over (partition by spelled order by address desc) as nth
                      from _hw_sides side
                      join (select spelled, sum(gain) as surplus from _hw_sides group by spelled having sum(gain) <> 0) sums using (spelled)
                      where sign(surplus) = gain) numbered
                where nth <= abs(surplus);
                analyze _hw_uneven""");
        return new Difference(session, table, staging.sql("""
                select {UPSERT} as _hw_op, false as _hw_changed, {oldRow}, {winner.columns}, {winner.origin}
                from _hw_uneven uneven join {changes} winner on winner.ctid = uneven.address
                left join {table} present on false
                where uneven.gain > 0
                union all
                select {FORGET}, false, {oldRow}, {present.columns}, {present.origin}
                from _hw_uneven uneven join {table} present on present.ctid = uneven.address and present.tableoid = uneven.relation
                where uneven.gain < 0""").with("oldRow", staging.sql(Difference.OLD_ROW)));
    }
}
