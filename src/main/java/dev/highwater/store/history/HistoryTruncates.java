package dev.highwater.store.history;

import dev.highwater.store.diff.ChangeOrder;
import dev.highwater.store.sql.Sql;
import java.util.Collections;
import java.util.List;

/** Keeps every truncate of a change log. Each upsert is ended by the first that follows it, which is stored as a change to its key. */
record HistoryTruncates(Versions versions) {

    /**
     * Adds those changes to the incoming ones.
     *
     * @param staged a query for the changes that were read
     * @param again the files that the history has seen before
     */
    void apply(Sql staged, List<Integer> again) {
        retireOutdated();
        long replaced = versions.session()
                        .run(versions.sql(
                                        "delete from highwater.history_truncate where table_id = {id} and file_id = any({again})")
                                .bindIds("again", again))
                + versions.session().run(versions.sql("""
                        insert into highwater.history_truncate
                        select {id}, _hw_source, _hw_row, _hw_order, _hw_at from ({staged}) staged where _hw_op = {TRUNCATE}""").with("staged", staged));
        if (replaced == 0 && !exist()) {
            return;
        }
        if (replaced > 0) {
            new Incoming(versions).touchAll();
        }
        versions.run("""
                    insert into _hw_touched select {key} from _hw_incoming
                    where _hw_order <= (select change_order from highwater.history_truncate where table_id = {id} order by 1 desc limit 1)""");
        versions.keep("_hw_cut_keys", versions.sql("select distinct {key} from _hw_touched"));
        versions.run("analyze _hw_cut_keys");
        versions.run("delete from {hidden} where _hw_op = {TRUNCATE} and ({key}) in (select * from _hw_cut_keys)");
        versions.session()
                .run(versions.sql("""
                with truncates as materialized (
                  select *, row_number() over (order by {rankOfTruncate}) as _hw_nth
                  from (select change_order as _hw_order, file_id as _hw_source, line as _hw_row, at as _hw_at
                        from highwater.history_truncate where table_id = {id}) cut,
                  lateral (select hour, role, path from highwater.history_file where (table_id, file_id) = ({id}, _hw_source)) file),
                upserts as (
                  select {key}, _hw_order, _hw_source, _hw_row, cast(null as bigint) as _hw_nth
                  from (select {key}, _hw_order, _hw_source, _hw_row, _hw_op from ({stored}) stored
                        union all
                        select {key}, _hw_order, _hw_source, _hw_row, _hw_op from _hw_incoming) changes
                  where _hw_op in ({UPSERT}, {FILTERED}) and _hw_order <> '' and ({key}) in (select * from _hw_cut_keys)),
                followed as (
                  select {cut.key}, cut._hw_nth, count(cut._hw_nth) over (order by {rankOfTruncate} rows unbounded preceding) + 1 as _hw_next
                  from (select * from upserts union all select {noKey}, _hw_order, _hw_source, _hw_row, _hw_nth from truncates) cut
                  left join highwater.history_file file on (file.table_id, file.file_id) = ({id}, cut._hw_source))
                insert into _hw_incoming ({key}, _hw_at, _hw_row, _hw_source, _hw_order, _hw_op)
                select {ended.key}, truncates._hw_at, _hw_row, _hw_source, _hw_order, {TRUNCATE}
                from (select distinct {key}, _hw_next from followed where _hw_nth is null) ended
                join truncates on truncates._hw_nth = ended._hw_next""")
                        .with("rankOfTruncate", ChangeOrder.bySortKey("cut", "file"))
                        .with(
                                "noKey",
                                String.join(
                                        ", ",
                                        Collections.nCopies(
                                                versions.spec().primaryKey().size(), "null"))));
    }

    private boolean exist() {
        return versions.session()
                .holds(versions.sql("select exists (select from highwater.history_truncate where table_id = {id})"));
    }

    /** One whose file no longer counts for the table ends nothing new. What it has ended stays so, as by a delete. */
    private void retireOutdated() {
        if (!exist()) {
            return;
        }
        List<Integer> retired = versions.session().list(versions.sql("""
                        delete from highwater.history_truncate cut using highwater.history_file known
                        where cut.table_id = {id} and (known.table_id, known.file_id) = ({id}, cut.file_id)
                          and not exists (select from highwater.ledger file where file.table_id = {id} and file.path = known.path)
                        returning cut.file_id"""), (row, number) -> row.getInt(1));
        if (!retired.isEmpty()) {
            versions.session()
                    .run(versions.sql(
                                    "update {hidden} set _hw_op = {DELETE} where _hw_op = {TRUNCATE} and _hw_source = any({files})")
                            .bindIds("files", retired));
        }
    }
}
