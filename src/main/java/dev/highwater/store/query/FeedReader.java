package dev.highwater.store.query;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.highwater.model.ErrorCode;
import dev.highwater.model.HighwaterException;
import dev.highwater.store.ledger.FeedState;
import dev.highwater.store.schema.Companion;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import io.swagger.v3.oas.annotations.media.Schema;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Reads a table's change feed for the API, in the order in which it is replayed. */
public record FeedReader(Session session, Target target) {

    /**
     * What one commit did to one row.
     *
     * @param row the new values, and for a delete the last ones
     * @param entry its place within the commit
     */
    public record FeedEntry(
            long commit,

            @Schema(allowableValues = {"insert", "update", "delete"})
            String change,

            Instant committedAt,
            JsonNode row,
            @JsonIgnore long entry) {}

    /** A reader has all of the commits before this one, and of this one the entries up to this. */
    public record Position(long commit, long entry) {

        public static Position endOf(long commit) {
            return new Position(commit, Long.MAX_VALUE);
        }

        private long lastWholeCommit() {
            return entry == Long.MAX_VALUE ? commit : commit - 1;
        }
    }

    /** Some entries, of which none is of a commit after the newest. */
    public record Found(List<FeedEntry> entries, long newestCommit) {}

    /** Fails unless the feed holds all that came after the position. */
    public Found after(Position position, int limit) {
        long newest = requireUnbroken(position).lastCommit();
        if (newest == 0) {
            return new Found(List.of(), newest);
        }
        Target feed = new CompanionLookup(session, target).require(Companion.FEED);
        RowValues values = new RowValues(session, feed);
        Sql query = feed.sql("""
                select {values}, _hw_commit, _hw_change, _hw_committed_at, _hw_entry from {table} entry
                where (_hw_commit, _hw_entry) > ({commit}, {entry}) and _hw_commit <= {newest}
                order by _hw_commit, _hw_entry limit {limit}""")
                .with("values", values.selectList("entry"))
                .bind("commit", position.commit())
                .bind("entry", position.entry())
                .bind("newest", newest)
                .bind("limit", limit);
        List<FeedEntry> entries = session.list(
                query,
                (row, number) -> new FeedEntry(
                        row.getLong("_hw_commit"),
                        row.getString("_hw_change"),
                        requireNonNull(Session.instant(row, "_hw_committed_at")),
                        values.read(row),
                        row.getLong("_hw_entry")));
        // A refresh may have pruned between the two statements.
        requireUnbroken(position);
        return new Found(entries, newest);
    }

    private FeedState requireUnbroken(Position position) {
        FeedState state = FeedState.load(session, target.id()).orElse(FeedState.NEW);
        long since = position.lastWholeCommit();
        if (!state.continuesFrom(since)) {
            throw new HighwaterException(
                    ErrorCode.FEED_EXPIRED,
                    "%s. To start again, copy the table, read max(_hw_commit) from %s in the same snapshot, and go on from that commit"
                            .formatted(
                                    whyBroken(state, since),
                                    Companion.FEED.of(target).displayName()));
        }
        return state;
    }

    private static String whyBroken(FeedState state, long since) {
        if (state.interrupted()) {
            return "The feed has been off, and the next refresh starts it anew";
        }
        return since > state.lastCommit()
                ? "The feed has no commit %d; its newest is %d".formatted(since, state.lastCommit())
                : "Some changes after commit %d have been pruned, or the feed has started anew since".formatted(since);
    }
}
