package dev.highwater.store.ledger;

import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.Optional;

/**
 * How far a table's change feed reaches. It holds the commits after {@code lastPruned}, up to {@code lastCommit}.
 *
 * @param interrupted whether it has been off, so that it may lack changes. The next commit starts it anew
 */
public record FeedState(long lastPruned, long lastCommit, boolean interrupted) {
    public static final FeedState NEW = new FeedState(0, 0, false);

    /** Empty if the table has not been loaded with a feed. */
    public static Optional<FeedState> load(Session session, long tableId) {
        return session
                .list(
                        Sql.of(
                                        "select last_pruned, last_commit, interrupted from highwater.feed_state where table_id = {id}")
                                .bind("id", tableId),
                        (row, number) -> new FeedState(row.getLong(1), row.getLong(2), row.getBoolean(3)))
                .stream()
                .findFirst();
    }

    /** Whether the feed holds every change since that commit. */
    public boolean continuesFrom(long commit) {
        return !interrupted && commit >= lastPruned && commit <= lastCommit;
    }

    public void save(Session session, long tableId) {
        session.run(Sql.of("""
                insert into highwater.feed_state values ({id}, {pruned}, {last}, {interrupted})
                on conflict (table_id) do update
                set (last_pruned, last_commit, interrupted) = (excluded.last_pruned, excluded.last_commit, excluded.interrupted)""")
                .bind("id", tableId)
                .bind("pruned", lastPruned)
                .bind("last", lastCommit)
                .bind("interrupted", interrupted));
    }
}
