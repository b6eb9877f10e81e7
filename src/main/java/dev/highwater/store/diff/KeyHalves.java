package dev.highwater.store.diff;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Runs a query that sorts the staged changes by key. PostgreSQL cannot share that between workers, but it can give each of them one of two. */
public record KeyHalves(Session session, Staging staging) {
    /** Below this much staging, starting parallel workers costs more than they save. */
    private static final long MIN_PARALLEL_BYTES = 16 << 20;

    /** Takes a function that gives the query for the keys that meet a condition. */
    public <T> T run(UnaryOperator<Sql> query, Function<Sql, T> use) {
        if (session.count(staging.sql("select pg_relation_size('{changes}')")) <= MIN_PARALLEL_BYTES) {
            return use.apply(query.apply(Sql.text("true")));
        }
        // Or they would share only the sort.
        session.run(staging.sql("alter table {changes} set (parallel_workers = 0)"));
        Sql halves = Sql.join(
                " union all ",
                List.of(
                        query.apply(staging.sql("hash_record(row({key})) < 0")),
                        query.apply(staging.sql("hash_record(row({key})) >= 0"))));
        return session.inParallel(() -> use.apply(halves));
    }
}
