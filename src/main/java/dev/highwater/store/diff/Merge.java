package dev.highwater.store.diff;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.function.UnaryOperator;

/** Holds staged changes against a keyed table, key by key, so that the cost follows the changes and not the table. */
public record Merge(Session session, Staging staging, Target target) {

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
        UnaryOperator<Sql> forKeys = keys -> query.with("winners", ChangeOrder.winners(staging, keys));
        if (target.spec().partitionColumn() == null) {
            return session.rowByRow(() ->
                    new KeyHalves(session, staging).run(forKeys, whole -> new Difference(session, target, whole)));
        }
        // A key may lie in any partition, so with many changes one scan beats as many lookups in each.
        session.run(staging.sql("analyze {changes} ({key})"));
        return new Difference(session, target, forKeys.apply(Sql.text("true")));
    }
}
