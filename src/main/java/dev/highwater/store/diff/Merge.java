package dev.highwater.store.diff;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.function.Supplier;

/** Holds staged changes against a keyed table, key by key, so that the cost follows the changes and not the table. */
public record Merge(Session session, Staging staging, Target target) {

    /** Below this much staging, starting parallel workers costs more than they save. */
    private static final long MIN_PARALLEL_BYTES = 16 << 20;

    /** The ledger must already hold the staged files, because it settles ties. */
    public Difference difference() {
        return difference(Sql.text("false"));
    }

    /** Where the condition holds for a {@code winner}, that takes the place of whatever the table has for its key. */
    Difference difference(Sql reopened) {
        ChangeOrder.Change winner = ChangeOrder.ofRow(target, "winner");
        Sql query = target.sql("""
                select winner._hw_op, {changed} as _hw_changed, {oldRow}, {winner.columns}, {winner.origin}
                from ({winners}) winner
                left join {table} present on ({present.key}) = ({winner.key})
                left join {deletes} remembered on ({remembered.key}) = ({winner.key})
                where ({reopened} or ({beatsRow} and {beatsDelete}))
                  and (winner._hw_op <> {UPSERT} or present._hw_file is null or {moved} or {changed})""")
                .with("changed", Comparisons.valuesDiffer(target.spec()))
                .with("moved", Comparisons.originDiffers(target))
                .with("oldRow", target.sql(Difference.OLD_ROW))
                .with("beatsRow", winner.beats(ChangeOrder.ofRow(target, "present")))
                .with("beatsDelete", winner.beats(ChangeOrder.ofRemembered(target, "remembered")))
                .with("reopened", reopened);
        Supplier<Difference> inOneGo = () -> new Difference(session, target, forKeys(query, "true"));
        if (target.spec().partitionColumn() == null) {
            return session.rowByRow(() -> isLarge()
                    ? session.inParallel(() -> new Difference(session, target, inHalves(query)))
                    : inOneGo.get());
        }
        // A key may lie in any partition, so with many changes one scan beats as many lookups in each.
        session.run(staging.sql("analyze {changes} ({key})"));
        return inOneGo.get();
    }

    private boolean isLarge() {
        return session.count(staging.sql("select pg_relation_size('{changes}')")) > MIN_PARALLEL_BYTES;
    }

    /** PostgreSQL cannot share one DISTINCT ON between workers, but it can give each of them one of two. */
    private Sql inHalves(Sql query) {
        // Or they would share only the sort.
        session.run(staging.sql("alter table {changes} set (parallel_workers = 0)"));
        return Sql.join(
                " union all ",
                List.of(forKeys(query, "hash_record(row({key})) < 0"), forKeys(query, "hash_record(row({key})) >= 0")));
    }

    private Sql forKeys(Sql query, String condition) {
        return query.with("winners", ChangeOrder.winners(staging, target.sql(condition)));
    }
}
