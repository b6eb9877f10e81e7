package dev.highwater.store.history;

import dev.highwater.model.ErrorCode;
import dev.highwater.store.commit.Intake;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import java.time.Instant;
import java.util.List;

/** The staged rows of states that the table passes over. */
public record EarlierRows(Session session, Staging staging) {

    /** One of them, with one of its files, and the first and the last of the ranks that its files are staged with. */
    public record State(Instant at, String path, int firstRank, int lastRank) {}

    /** Fails if a state holds a key twice. */
    public void prepare(List<State> states) {
        session.run(staging.sql("create index on {changes} (_hw_rank); analyze {changes} (_hw_rank, {key})"));
        for (State state : states) {
            List<String> repeated = session.texts(staging.sql(
                            "select concat_ws(', ', {key}) from ({rows}) staged group by {key} having count(*) > 1 limit 1")
                    .with("rows", of(state).rows()));
            if (!repeated.isEmpty()) {
                throw ErrorCode.DUPLICATE_KEYS.inFile(
                        state.path(),
                        "its snapshot holds the key (%s) more than once, so it cannot enter the history. Skip this file to pass over that snapshot"
                                .formatted(repeated.get(0)));
            }
        }
    }

    public Intake.Earlier of(State state) {
        return new Intake.Earlier(
                state.at(),
                staging.sql("select * from {changes} where _hw_rank between {first} and {last}")
                        .bind("first", state.firstRank())
                        .bind("last", state.lastRank()));
    }
}
