package dev.highwater.store.commit;

import dev.highwater.model.Grain;
import dev.highwater.model.Layout;
import dev.highwater.model.Scope;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Counts rows after a recompute. What it has written does not tell how many there are, since it may have mended a change
 * by hand that was never counted. Partitions that it had no need to read are not read for this either.
 */
record Recount(Target table, Scope scope) {

    /** A query for a {@code period} and the {@code row_count} of each partition that {@link #ofTable} has counted. */
    static final String PARTITIONS = "select period, row_count from _hw_recounted";

    long ofTable(Session session) {
        session.run(table.sql("""
                create temporary table _hw_recounted on commit drop as
                select cast(min({period}) as timestamptz) as period, count(*) as row_count from {table} where {rowIsCounted} group by tableoid""").with("rowIsCounted", covers(table.sql("{period}"))));
        return session.count(table.sql("""
                select (select coalesce(sum(row_count), 0) from _hw_recounted)
                     + (select coalesce(sum(row_count), 0) from highwater.partition_state where table_id = {id} and not {isCounted})""").with("isCounted", covers(Sql.text("starts_at"))));
    }

    /** Whether a time lies in a partition that is counted. With a key, a recompute reads them all. */
    Sql covers(Sql time) {
        Layout.PartitionBy partitionBy = table.spec().layout().partitionBy();
        if (partitionBy == null || table.spec().hasKey()) {
            return Sql.text("true");
        }
        Grain grain = partitionBy.grain();
        Instant from = scope.from();
        Instant to = scope.to();
        return Sql.of("({after} and {before})")
                .with("after", bound(time, ">=", from == null ? null : grain.floor(from)))
                .with("before", bound(time, "<", to == null ? null : grain.next(grain.floor(to.minusNanos(1)))));
    }

    /** The operand takes the type of the column, so that other partitions are left out of the plan. */
    private static Sql bound(Sql time, String operator, @Nullable Instant at) {
        return at == null
                ? Sql.text("true")
                : Sql.of("{time} {operator} {at}")
                        .with("time", time)
                        .with("operator", operator)
                        .bind("at", Sql.timestamp(at));
    }
}
