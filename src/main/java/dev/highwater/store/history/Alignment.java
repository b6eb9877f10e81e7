package dev.highwater.store.history;

import dev.highwater.store.diff.ChangeOrder;
import dev.highwater.store.sql.Sql;

/**
 * Has the table decide where the changes alone give another open version, as after a full refresh without some files, or
 * for a key in doubt. What outranks the table's winner is taken back, and a key without one is closed at the commit's time.
 */
record Alignment(Versions versions) {

    /** Takes the keys that {@link OpenVersions} has found. */
    void align() {
        findWinners();
        new HistoryFiles(versions).enterFilesOf("_hw_winners");
        Incoming incoming = new Incoming(versions);
        incoming.begin();
        versions.run("insert into _hw_touched select {key} from _hw_astray");
        addWinners();
        versions.run("analyze _hw_incoming ({key})");
        incoming.retract(versions.sql("""
                select {stored.key}, _hw_is_shown, _hw_address
                from _hw_incoming winner
                cross join lateral (select * from ({stored}) stored where ({stored.key}) = ({winner.key}) offset 0) stored
                left join highwater.history_file own on (own.table_id, own.file_id) = ({id}, winner._hw_source)
                left join highwater.history_file other on (other.table_id, other.file_id) = ({id}, stored._hw_source)
                where ({ofStored}) >= ({ofWinner})""")
                .with("ofStored", ChangeOrder.bySortKey("stored", "other"))
                .with("ofWinner", ChangeOrder.bySortKey("winner", "own")));
        versions.run("""
                insert into _hw_incoming ({key}, _hw_at, _hw_row, _hw_source, _hw_order, _hw_op)
                select {astray.key}, greatest({now}, version._hw_valid_from), version._hw_row, version._hw_source, version._hw_order, {FORGET}
                from _hw_astray astray join {history} version on version.ctid = astray._hw_open
                where not exists (select from _hw_winners winner where ({winner.key}) = ({astray.key}))""");
        new Placement(versions).place();
    }

    private void findWinners() {
        versions.run("analyze _hw_astray ({key})");
        versions.session().run(versions.sql("""
                create temporary table _hw_winners on commit drop as
                select distinct on ({astray.key}) {astray.columns}, {present.origin}, {present.lastUpdated} as _hw_at, cast({UPSERT} as "char") as _hw_op
                from _hw_astray astray join {table} present on ({present.key}) = ({astray.key});
                insert into _hw_winners
                select {astray.columns}, {remembered.origin}, remembered._hw_at, case when _hw_filtered then {FILTERED} else {DELETE} end
                from _hw_astray astray join {deletes} remembered on ({remembered.key}) = ({astray.key})
                where not _hw_has_row;
                analyze _hw_winners ({key})"""));
    }

    /** The table does not keep a {@code timeField}, so that is taken from the stored change if there is one. */
    private void addWinners() {
        versions.session()
                .run(versions.sql("""
                insert into _hw_incoming ({change}, _hw_op)
                select {columns},
                       coalesce((select min(stored._hw_at) from ({stored}) stored
                                 where ({stored.key}, stored._hw_order) = ({winner.key}, winner._hw_sort_key) and stored._hw_op <> {FORGET}
                                   and (stored._hw_source, stored._hw_row) = (winner._hw_source, winner._hw_row)),
                                {ownTime}, case when _hw_file < 0 then '-infinity' else {now} end),
                       _hw_row, coalesce(_hw_source, 0), _hw_sort_key, null, _hw_op
                from (select *, {order} as _hw_sort_key from _hw_winners left join _hw_files using (_hw_file)) winner""")
                        .with("ownTime", versions.spec().tracking().timeField() == null ? "winner._hw_at" : "null")
                        .with("order", ChangeOrder.sortKey(versions.main(), Sql.text("_hw_at"))));
    }
}
