package dev.highwater.store.commit;

import dev.highwater.model.Grain;
import dev.highwater.model.Layout;
import dev.highwater.model.Scope;
import dev.highwater.store.diff.Difference;
import dev.highwater.store.ledger.Stamp;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Optional;
import java.util.function.Consumer;
import org.springframework.stereotype.Component;

/** Keeps each time partition's row count and last refresh, so that listing them scans nothing. */
@Component
class PartitionStates implements CommitParticipant {

    @Override
    public void afterWrite(Session session, TableChange change, Stamp stamp) {
        Target table = change.table();
        if (change.coversTable()) {
            session.run(table.sql("delete from highwater.partition_state where table_id = {id}"));
        }
        Layout.PartitionBy partitionBy = table.spec().layout().partitionBy();
        if (partitionBy == null) {
            return;
        }
        Optional<Sql> gains = change.coversTable()
                ? Optional.of(countAll(session, table))
                : change.difference().map(Difference::gainsByPeriod);
        Consumer<Sql> run = statement ->
                session.run(statement.bind("refresh", stamp.refreshId()).bind("at", stamp.at()));
        gains.map(query -> add(table, partitionBy.grain(), query)).ifPresent(run);
        change.scope()
                .filter(Scope::hasRange)
                .map(scope -> touch(table, partitionBy.grain(), scope))
                .ifPresent(run);
        change.scope()
                .map(scope -> recount(new Recount(table, scope), partitionBy.grain()))
                .ifPresent(run);
    }

    /** Apart from the insert, which would keep the scan on one core. */
    private static Sql countAll(Session session, Target table) {
        session.run(table.sql("""
                create temporary table _hw_partition_rows on commit drop as
                select min({period}) as period, count(*) as gain from {table} group by tableoid"""));
        return Sql.text("select * from _hw_partition_rows");
    }

    private static Sql add(Target table, Grain grain, Sql gains) {
        return table.sql("""
                insert into highwater.partition_state as known (table_id, starts_at, row_count, refresh_id, refreshed_at)
                select {id}, date_trunc('{grain}', cast(period as timestamptz)), sum(gain), {refresh}, {at}
                from ({gains}) gains group by 2
                on conflict (table_id, starts_at) do update
                set row_count = known.row_count + excluded.row_count, refresh_id = excluded.refresh_id, refreshed_at = excluded.refreshed_at""").with("grain", grain.wireName()).with("gains", gains);
    }

    private static Sql recount(Recount recount, Grain grain) {
        Target table = recount.table();
        return table.sql("""
                insert into highwater.partition_state as known (table_id, starts_at, row_count, refresh_id, refreshed_at)
                select {id}, date_trunc('{grain}', period), sum(row_count), {refresh}, {at}
                from ({counted}
                      union all
                      select starts_at, 0 from highwater.partition_state where table_id = {id} and {isCounted}) counts
                group by 2
                on conflict (table_id, starts_at) do update set row_count = excluded.row_count""")
                .with("grain", grain.wireName())
                .with("counted", Recount.PARTITIONS)
                .with("isCounted", recount.covers(Sql.text("starts_at")));
    }

    /** Marks the partitions of a recompute's range as refreshed, also where it found nothing to change. */
    private static Sql touch(Target table, Grain grain, Scope scope) {
        return table.sql("""
                update highwater.partition_state set refresh_id = {refresh}, refreshed_at = {at}
                where table_id = {id} and starts_at >= coalesce(cast({from} as timestamptz), '-infinity')
                  and starts_at < coalesce(cast({to} as timestamptz), 'infinity')""")
                .bind("from", scope.from() == null ? null : grain.floor(scope.from()))
                .bind("to", scope.to());
    }
}
