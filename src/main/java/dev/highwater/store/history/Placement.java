package dev.highwater.store.history;

import dev.highwater.store.diff.ChangeOrder;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;

/**
 * Puts the {@link Incoming} changes among the stored ones, and writes what follows for the times of the versions. A version
 * starts at the latest time of the changes up to it, and ends where the next change starts.
 *
 * <p>Where all that comes for a key outranks its open version, only that one is looked at, so the cost does not grow with
 * the history. {@code _hw_keys} says of each key whether that was so, in {@code _hw_appends}.
 */
record Placement(Versions versions) {
    /** A frozen version that has ended matters only by its end, which comes before one that starts then. */
    private static final String POOL = """
            select {key}, cast(null as boolean) as _hw_is_shown, ctid as _hw_address, _hw_op, _hw_at, _hw_order, _hw_source, _hw_row,
                   cast(null as timestamptz) as _hw_valid_from, cast(null as timestamptz) as _hw_valid_to {ofIncoming}
            from _hw_incoming
            union all
            select {key}, true, _hw_open, {UPSERT}, _hw_open_from, '', 0, 0, _hw_open_from, null {ofOpen}
            from _hw_keys where _hw_appends
            union all
            select {stored.key}, _hw_is_shown, case when not _hw_is_over then _hw_address end,
                   case when _hw_is_over then {DELETE} else _hw_op end, case when _hw_is_over then _hw_valid_to else _hw_at end,
                   _hw_order, case when _hw_is_over then 0 else _hw_source end, case when _hw_is_over then -1 else _hw_row end,
                   _hw_valid_from, _hw_valid_to {ofStored}
            from _hw_keys wanted,
            lateral (select *, _hw_order = '' and _hw_valid_to is not null as _hw_is_over from ({stored}) stored
                     where ({stored.key}) = ({wanted.key}) offset 0) stored
            where not _hw_appends""";

    /** Afterwards the incoming changes are gone. */
    void place() {
        Session session = versions.session();
        session.rowByRow(this::findKeys);
        new CarriedValues(versions).fill();
        session.rowByRow(() -> versions.keep(
                "_hw_pool",
                pool(versions).with("ofIncoming", "").with("ofOpen", "").with("ofStored", "")));
        session.run("analyze _hw_pool (_hw_source)");
        findTimes();
        session.rowByRow(() -> {
            takeOutMoved();
            versions.run("""
                    update {history} version set _hw_valid_to = placed._hw_to from _hw_placed placed
                    where placed._hw_is_shown and not placed._hw_moves and version.ctid = placed._hw_address""");
            return insert();
        });
        session.run("drop table _hw_incoming, _hw_touched, _hw_pool, _hw_placed, _hw_moved");
    }

    /** A query for all changes that bear on the incoming ones. Further columns go into its holes {@code ofIncoming}, {@code ofOpen} and {@code ofStored}. */
    static Sql pool(Versions versions) {
        return versions.sql(POOL);
    }

    /** Sorts the changes to one key in such a {@code pool}, joined with their {@code file}. */
    static Sql inOrder(Versions versions) {
        return versions.sql(
                        "case when pool._hw_order = '' then pool._hw_at end nulls last, {rank}, pool._hw_op = {FORGET}")
                .with("rank", ChangeOrder.bySortKey("pool", "file"));
    }

    private long findKeys() {
        versions.run("drop table if exists pg_temp._hw_keys");
        return versions.keep("_hw_keys", versions.sql("""
                select {earliest.key}, last._hw_address as _hw_open, last._hw_valid_from as _hw_open_from,
                       coalesce(last._hw_valid_to is null and last._hw_order <> '' and last._hw_order < earliest._hw_order, false) as _hw_appends
                from (select distinct on ({key}) *
                      from (select {key}, _hw_order from _hw_incoming union all select {key}, '' from _hw_touched) changes
                      order by {key}, _hw_order) earliest
                left join lateral ({last}) last on true""").with("last", versions.lastOf("earliest")));
    }

    /** Keeps the changes for which anything has to be written. One that moves is new, or cannot stay where it is stored. */
    private void findTimes() {
        versions.keep("_hw_placed", versions.sql("""
                select * from (
                  select _hw_is_shown, _hw_address, _hw_from, _hw_to, _hw_lasts, _hw_valid_to,
                         _hw_is_shown is distinct from _hw_lasts or (_hw_lasts and _hw_from <> _hw_valid_from) as _hw_moves
                  from (select *, _hw_op = {UPSERT} and (_hw_next is null or _hw_next > _hw_from) as _hw_lasts, _hw_next as _hw_to
                        from (select pool._hw_is_shown, pool._hw_address, pool._hw_op, pool._hw_valid_from, pool._hw_valid_to,
                                     max(pool._hw_at) over ranked as _hw_from, lead(pool._hw_at) over ranked as _hw_next
                              from _hw_pool pool
                              left join highwater.history_file file on (file.table_id, file.file_id) = ({id}, pool._hw_source)
                              window ranked as (partition by {pool.key} order by {inOrder} rows unbounded preceding)) timed) judged
                  where _hw_address is not null) placed
                where _hw_moves or (_hw_lasts and _hw_to is distinct from _hw_valid_to)""").with("inOrder", inOrder(versions)));
    }

    private void takeOutMoved() {
        versions.keep("_hw_moved", versions.sql("""
                select {change}, cast({UPSERT} as "char") as _hw_op, _hw_from, _hw_to, _hw_lasts
                from _hw_placed placed join {history} version on version.ctid = placed._hw_address
                where placed._hw_is_shown and _hw_moves
                union all
                select {change}, _hw_op, _hw_from, _hw_to, _hw_lasts
                from _hw_placed placed join {hidden} change on change.ctid = placed._hw_address
                where not placed._hw_is_shown and _hw_moves"""));
        versions.remove(Sql.text("select * from _hw_placed where _hw_moves"));
    }

    private long insert() {
        Sql arriving = versions.sql("""
                select * from _hw_moved
                union all
                select {change}, _hw_op, _hw_from, _hw_to, _hw_lasts
                from _hw_placed placed join _hw_incoming change on change.ctid = placed._hw_address
                where placed._hw_is_shown is null""");
        versions.session()
                .run(versions.sql(
                                "insert into {hidden} ({change}, _hw_op) select {change}, _hw_op from ({arriving}) arriving where not _hw_lasts")
                        .with("arriving", arriving));
        return versions.session().run(versions.sql("""
                insert into {history} ({change}, _hw_valid_from, _hw_valid_to)
                select {change}, _hw_from, _hw_to from ({arriving}) arriving where _hw_lasts""").with("arriving", arriving));
    }
}
