package dev.highwater.store.history;

import dev.highwater.store.copy.Staging;
import dev.highwater.store.diff.KeyHalves;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;

/**
 * Does with one sort what a {@link Placement} would do for the usual keys: those that are new, and those whose changes all come
 * after their open version. It leaves the changes of other keys to that. Nothing stored may be about to be taken back.
 */
record Appending(Versions versions, Staging staging) {

    /** False if a truncate or an unchanged value bears on the staged changes. */
    boolean isPossible() {
        return !versions.spec().isChangeLog()
                || !versions.session()
                        .holds(staging.sql("""
                        select exists (select from {changes}
                                       where _hw_op = {TRUNCATE} or {leavesValues}
                                          or _hw_order <= (select change_order from highwater.history_truncate
                                                           where table_id = {id} order by 1 desc limit 1))""")
                                .with(
                                        "leavesValues",
                                        versions.spec().hasUnchangedValues() ? "_hw_unchanged is not null" : "false"));
    }

    /**
     * Adds the keys that had no open version to {@code _hw_suspects}.
     *
     * @param staged a query for the staged changes, with their {@code _hw_rank}
     */
    void append(Sql staged) {
        Session session = versions.session();
        Sql timed = versions.sql("""
                select {change}, _hw_op, max(_hw_at) over ranked as _hw_from, lead(_hw_at) over ranked as _hw_to,
                       row_number() over ranked = 1 as _hw_is_first
                from ({staged}) staged where {keys}
                window ranked as (partition by {key} order by _hw_order, _hw_rank, _hw_row rows unbounded preceding)""").with("staged", staged);
        new KeyHalves(session, staging)
                .run(keys -> timed.with("keys", keys), query -> versions.keep("_hw_timed", query));
        session.rowByRow(this::endOpenVersions);
        versions.run("insert into _hw_suspects select {key} from _hw_heads where _hw_open is null");
        if (versions.keep("_hw_late", versions.sql("select {key} from _hw_heads where not _hw_appends")) > 0) {
            versions.run("analyze _hw_late");
            versions.run("""
                    with late as (delete from _hw_timed where ({key}) in (select * from _hw_late) returning {change}, _hw_op)
                    insert into _hw_incoming select * from late""");
        }
        session.run(versions.sql("""
                insert into {history} ({change}, _hw_valid_from, _hw_valid_to)
                select {change}, _hw_from, _hw_to from _hw_timed where {lasts};
                insert into {hidden} ({change}, _hw_op) select {change}, _hw_op from _hw_timed where not ({lasts})""")
                .with("lasts", versions.sql("_hw_op = {UPSERT} and (_hw_to is null or _hw_to > _hw_from)")));
        versions.run("drop table _hw_timed, _hw_heads, _hw_late");
    }

    private long endOpenVersions() {
        versions.keep("_hw_heads", versions.sql("""
                select {head.key}, head._hw_at, last._hw_address as _hw_open,
                       case when last._hw_address is null
                            then (select true from {hidden} change where ({change.key}) = ({head.key}) limit 1) is null
                            else last._hw_valid_to is null and last._hw_valid_from < head._hw_at
                                 and last._hw_order <> '' and last._hw_order < head._hw_order end as _hw_appends
                from _hw_timed head left join lateral ({last}) last on true where _hw_is_first""").with("last", versions.lastOf("head")));
        return versions.run(
                "update {history} version set _hw_valid_to = head._hw_at from _hw_heads head where _hw_appends and version.ctid = head._hw_open");
    }
}
