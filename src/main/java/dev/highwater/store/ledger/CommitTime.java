package dev.highwater.store.ledger;

import static java.util.Objects.requireNonNull;

import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;

/** The time that a table's commit gives to loadedAt, the feed and the history. It rises strictly, whatever the clock does. */
public record CommitTime(Session session, Target target) {

    /** Once in a transaction that has locked the table's control row, ahead of all that uses the time. */
    public void advance(Instant now) {
        session.run(target.sql("""
                insert into highwater.commit_time as known values ({id}, {now})
                on conflict (table_id) do update set at = greatest(excluded.at, known.at + interval '1 microsecond')""").bind("now", now));
    }

    /** An expression that binds no value. */
    public Sql expression() {
        return target.sql("(select at from highwater.commit_time where table_id = {id})");
    }

    public Instant value() {
        return session.one(
                Sql.of("select {time} as at").with("time", expression()),
                (row, number) -> requireNonNull(Session.instant(row, "at")));
    }
}
