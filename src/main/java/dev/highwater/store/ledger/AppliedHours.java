package dev.highwater.store.ledger;

import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where a table's hours end, and could begin, going by its files and by no clock. */
public record AppliedHours(Session session, Target target) {

    /** The start of the last hour or day of which a file has been applied. */
    public Optional<Instant> last() {
        return session.one(
                target.sql("select max(hour) as last from highwater.ledger where table_id = {id}"),
                (row, number) -> Optional.ofNullable(Session.instant(row, "last")));
    }

    /** Stores the end of the last hour whose files a full refresh has left out, or that there was none. */
    public void noteLeftOut(@Nullable Instant until) {
        session.run(target.sql("""
                insert into highwater.left_out values ({id}, {until})
                on conflict (table_id) do update set until = excluded.until""").bind("until", until));
    }

    /** The earliest cutoff that leaves out all files which this one left out when it was set; empty if it takes none. */
    public Optional<Instant> earliestCutoffLike(Instant cutoff) {
        List<Optional<Instant>> noted = session.list(
                target.sql("select until from highwater.left_out where table_id = {id}"),
                (row, number) -> Optional.ofNullable(Session.instant(row, "until")));
        return noted.isEmpty() ? Optional.of(cutoff) : noted.get(0);
    }
}
