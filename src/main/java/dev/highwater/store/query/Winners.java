package dev.highwater.store.query;

import static java.util.Objects.requireNonNull;

import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Looks through the changes that a table's rows and remembered deletes hold. Each question reads the whole table. */
public record Winners(Session session, Target target) {

    /** How many are dated after some time, and the latest of them. Infinity counts as the end of the year 9999. */
    public record Dated(long count, Instant latest, String path, long row) {}

    /** The ledger ids of those of the files that still decide a row or a key. */
    public List<Integer> amongFiles(Collection<Integer> files) {
        return session.list(
                target.sql("select distinct _hw_file from ({winners}) winner where _hw_file = any({files}) order by 1")
                        .with("winners", winners())
                        .bindIds("files", files),
                (row, number) -> row.getInt(1));
    }

    public Optional<Dated> after(Instant time) {
        return session
                .list(
                        target.sql("""
                                select count, least(at, '9999-12-31Z') as at, path, _hw_row
                                from (select *, count(*) over () as count from ({winners}) winner where at > {time}
                                      order by at desc, _hw_file, _hw_row limit 1) latest
                                join highwater.ledger on table_id = {id} and file_id = _hw_file""").with("winners", winners()).bind("time", time),
                        (row, number) -> new Dated(
                                row.getLong(1),
                                requireNonNull(Session.instant(row, "at")),
                                row.getString(3),
                                row.getLong(4)))
                .stream()
                .findFirst();
    }

    private Sql winners() {
        String rows = "select {at} as at, _hw_file, _hw_row from {table}";
        return target.sql(
                        target.spec().hasKey()
                                ? rows + " union all select _hw_at, _hw_file, _hw_row from {deletes}"
                                : rows)
                .with("at", target.lastUpdatedInstant());
    }
}
