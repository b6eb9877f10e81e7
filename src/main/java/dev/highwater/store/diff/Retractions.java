package dev.highwater.store.diff;

import dev.highwater.model.LedgerEntry;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;

/** The present rows that their files no longer give. Those files have been read for these rows alone, staged as {@code FORGET}. */
final class Retractions {

    static final Retractions NONE = new Retractions(false);

    private final boolean hasTable;

    private Retractions(boolean hasTable) {
        this.hasTable = hasTable;
    }

    /** Finds them in the table, and takes them out of the staged changes. */
    static Retractions find(Session session, Staging staging, List<LedgerEntry> files) {
        if (files.isEmpty()) {
            return NONE;
        }
        if (staging.target().spec().hasKey()) {
            findByKey(session, staging);
        } else {
            Sql inPeriods = Comparisons.inPeriodsOf(staging.target(), files);
            findByOrigin(session, staging, inPeriods);
            if (!new Ledger(session, staging.target())
                    .movedInto(LedgerEntry.ids(files))
                    .isEmpty()) {
                findMoved(session, staging, LedgerEntry.ids(files), inPeriods);
            }
        }
        session.run(staging.sql("delete from {changes} where _hw_op = {FORGET}"));
        session.run("create index on _hw_retracted (_hw_old_row); analyze _hw_retracted (_hw_old_row, _hw_file)");
        return new Retractions(true);
    }

    /** A recompute may have given the key to a row of another file, which is not taken back. */
    private static void findByKey(Session session, Staging staging) {
        Sql same = staging.sql("""
                ({present.key}) = ({retraction.key}) and {samePeriod}
                and (present._hw_file = retraction._hw_file
                     or (present._hw_file, retraction._hw_file) in (select file_id, heir from highwater.ledger
                                                                    where table_id = {id} and heir is not null))""")
                .with(
                        "samePeriod",
                        staging.sql(
                                staging.target().spec().partitionColumn() == null
                                        ? "true"
                                        : "{present.period} = {retraction.period}"));
        session.rowByRow(() -> session.run(pairing(staging, same)));
    }

    private static void findByOrigin(Session session, Staging staging, Sql inPeriods) {
        Sql same = Sql.of(
                        "(present._hw_file, present._hw_row) = (retraction._hw_file, retraction._hw_row) and {inPeriods}")
                .with("inPeriods", inPeriods);
        session.run(staging.sql("analyze {changes} (_hw_file, _hw_row, _hw_op)"));
        session.inParallel(() -> session.run(pairing(staging, same)));
    }

    private static Sql pairing(Staging staging, Sql same) {
        return staging.sql("""
                create temporary table _hw_retracted on commit drop as
                select present.tableoid as _hw_old_table, present.ctid as _hw_old_row, {present.columns}, {present.origin}
                from {changes} retraction join {table} present on {same}
                where retraction._hw_op = {FORGET}""").with("same", same);
    }

    /**
     * Without a key, a row that has moved into its file still names its former place, and only its values tell it. The
     * hash spares spelling out all other rows.
     */
    private static void findMoved(Session session, Staging staging, List<Integer> files, Sql inPeriods) {
        session.run(staging.sql("""
                        create temporary table _hw_unplaced on commit drop as
                        select _hw_file as _hw_holder, hash_record_extended(row({columns}), 0) as _hw_hash, {spelled} as _hw_spelled,
                               count(*) as _hw_copies
                        from {changes} retraction
                        where _hw_op = {FORGET}
                          and not exists (select from _hw_retracted found
                                            where (found._hw_file, found._hw_row) = (retraction._hw_file, retraction._hw_row))
                        group by 1, 2, 3;
                        analyze _hw_unplaced""").with("spelled", Comparisons.spelled(staging.target())));
        session.run(staging.sql("""
                        with moved as (select file_id as _hw_former, heir as _hw_holder from highwater.ledger
                                       where table_id = {id} and heir = any({files})),
                        likely as materialized (
                            select tableoid as _hw_old_table, ctid as _hw_old_row, {columns}, {origin} from {table} present
                            where {inPeriods} and hash_record_extended(row({columns}), 0) in (select _hw_hash from _hw_unplaced)),
                        numbered as (
                            select *, row_number() over (partition by _hw_holder, _hw_spelled) as _hw_nth
                            from (select likely.*, _hw_holder, {spelled} as _hw_spelled
                                  from likely join moved on _hw_former = _hw_file) spelled)
                        insert into _hw_retracted
                        select _hw_old_table, _hw_old_row, {columns}, {origin}
                        from numbered join _hw_unplaced using (_hw_holder, _hw_spelled) where _hw_nth <= _hw_copies""")
                .with("spelled", Comparisons.spelled(staging.target()))
                .with("inPeriods", inPeriods)
                .bindIds("files", files));
    }

    /** Continues a query for the {@code tableoid}, {@code ctid}, columns and origin of other rows. */
    Sql andThese() {
        return Sql.text(hasTable ? "union all select * from _hw_retracted" : "");
    }

    /** Whether the {@code present} row is not one of them. */
    Sql spare() {
        return Sql.text(hasTable ? """
                not exists (select from _hw_retracted where _hw_old_row = present.ctid and _hw_old_table = present.tableoid)""" : "true");
    }
}
