package dev.highwater.store.feed;

import dev.highwater.store.diff.Difference;
import dev.highwater.store.ledger.CommitTime;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.sql.Purge;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;

/** The statements on the entries of a change feed. The main table may still have its hidden name. */
record FeedEntries(Session session, Target main) {
    private static final String DELETE = "'delete'";

    /** Needs the old rows, so it comes before the difference is applied. Deletes are first, as they are in the table. */
    void addDifference(long commit, Difference difference) {
        Sql columns = main.sql("{columns}");
        long deletes = session.rowByRow(() -> add(commit, 0, columns, DELETE, difference.removedRows()));
        add(commit, deletes, columns, "case when _hw_is_new then 'insert' else 'update' end", difference.newRows());
    }

    long addAllRows(long commit) {
        return add(commit, 0, main.sql("{columns}"), "'insert'", main.sql("select * from {table}"));
    }

    void addDeletesOf(long commit, Sql keys) {
        add(commit, 0, main.sql("{key}"), DELETE, keys);
    }

    /** Removing a copy that somebody has made of a row is no delete of its key. */
    void dropDeletesOfPresentKeys(long commit) {
        session.rowByRow(() -> session.run(sql("""
                delete from {feed} entry
                where _hw_commit = {commit} and _hw_change = 'delete'
                  and exists (select from {table} present where ({present.key}) = ({entry.key}))""").bind("commit", commit)));
    }

    void erase(Sql keys) {
        new Purge(session, Companion.FEED.of(main)).rowsOf(keys);
    }

    boolean has(long commit) {
        return session.holds(sql("select exists (select from {feed} where _hw_commit = {commit})")
                .bind("commit", commit));
    }

    /** Removes the commits made before this time, but never the last, and gives the newest that is gone. */
    long prune(Instant before, long lastPruned, long lastCommit) {
        long firstKept = session.count(
                sql("""
                select coalesce((select _hw_commit from {feed}
                                 where _hw_commit > {pruned} and _hw_commit < {last} and _hw_committed_at >= {before}
                                 order by _hw_commit limit 1), {last})""").bind("pruned", lastPruned).bind("last", lastCommit).bind("before", before));
        // A commit that an erasure has emptied is not pruned by that.
        return session.count(sql("""
                with gone as (delete from {feed} where _hw_commit > {pruned} and _hw_commit < {first} returning _hw_commit)
                select coalesce(max(_hw_commit), {pruned}) from gone""").bind("pruned", lastPruned).bind("first", firstKept));
    }

    /** Adds an entry with these columns for each of the query's rows, after so many of the same commit. */
    private long add(long commit, long after, Sql columns, String change, Sql rows) {
        return session.run(sql("""
                insert into {feed} ({given}, _hw_change, _hw_commit, _hw_committed_at, _hw_entry)
                select {given}, {change}, {commit}, {time}, {after} + row_number() over (rows unbounded preceding) from ({rows}) changes""")
                .with("given", columns)
                .with("change", change)
                .with("rows", rows)
                .with("time", new CommitTime(session, main).expression())
                .bind("after", after)
                .bind("commit", commit));
    }

    private Sql sql(String template) {
        return main.sql(template).with("feed", Companion.FEED.of(main).name());
    }
}
