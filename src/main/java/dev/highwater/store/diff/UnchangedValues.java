package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.Collection;
import java.util.List;

/**
 * Fills in what staged upserts leave unchanged, so that they can be compared as whole rows. Each of the
 * {@link OpenValues} is settled by the key's greatest change that gives a value or deletes it. The ledger must hold the
 * staged files, and {@link Truncates} must have been applied.
 */
public record UnchangedValues(Session session, Staging staging) {

    /** Of a present row that is staged again, because a late change may settle one of its values. */
    static final int RANK_OF_PRESENT_ROW = Integer.MAX_VALUE;

    private static final Sql ALL_CARRIED = Sql.text("select _hw_digest from _hw_carried");

    /**
     * What has been read for a merge.
     *
     * @param stagedFiles for whose changes the table is not asked
     * @param irreplaceable those of them whose former versions may have hidden a change in a file that is missing. What
     *     they settled and no longer do is unknown
     * @param touchesAny whether values can change for keys that nothing staged names
     */
    public record Merging(Collection<Integer> stagedFiles, Collection<Integer> irreplaceable, boolean touchesAny) {}

    public boolean areStaged() {
        return session.holds(staging.sql("select exists (select from {changes} where _hw_unchanged is not null)"));
    }

    /** Where the staged changes are all that the table is to reflect. */
    public void fillFromStaged() {
        List<Integer> places = open().amongStaged();
        settle(places, Sql.text(""), false);
        places.forEach(this::fill);
    }

    /** After that, where every row is derived again and the former origins have been cleared. */
    public void storeAll() {
        store(ALL_CARRIED);
    }

    /** The same for a recompute. The staged changes must hold each key once by now. */
    public void storeWithin(List<Condition> scope) {
        open().create(
                        "_hw_in_scope",
                        staging.sql("""
                select case when winner._hw_file is null then {ofRow} else {ofWinner} end
                from {changes} winner full join {table} present on ({present.key}) = ({winner.key}) where {keyInScope}""")
                                .with("ofRow", origins().digest("present"))
                                .with("ofWinner", origins().digest("winner"))
                                .with("keyInScope", Reconcile.keyInScope(staging.target(), scope)));
        store(Sql.text("select * from _hw_in_scope"));
    }

    /** Where they are to be merged into the table. Stores the origins too. */
    public void fillFromTable(Merging merging) {
        if (!origins().exist() && !areStaged()) {
            return;
        }
        List<Integer> places = open().besideTable(merging);
        settle(places, storedValues(places, merging), true);
        session.run(staging.sql("""
                insert into {changes} ({columns}, {origin}, _hw_op, _hw_rank)
                select {present.columns}, {present.origin}, {UPSERT}, {rank}
                from _hw_holders join _hw_carried carried using (_hw_digest)
                join {table} present on ({present.key}) = ({carried.key})
                where not _hw_is_staged and _hw_digest in (select _hw_digest from _hw_open)""").bind("rank", RANK_OF_PRESENT_ROW));
        places.forEach(this::fill);
        store(ALL_CARRIED);
    }

    /** The first branch stands for no change at all, and loses against any. Only a stored change can lie before the truncate. */
    private void settle(List<Integer> places, Sql stored, boolean mayPrecedeTruncate) {
        Truncates truncates = new Truncates(session, staging);
        open().create(
                        "_hw_values",
                        staging.sql("""
                select settling.*, _hw_gives and (truncation._hw_file is null or not {truncated}) as _hw_is_known
                from (select distinct on (_hw_digest, _hw_name) change.*
                      from (select _hw_digest, _hw_name, cast('' as bytea) as _hw_order, 0 as _hw_file, cast(0 as bigint) as _hw_row,
                                   false as _hw_gives, cast(null as text) as _hw_value
                            from _hw_open
                            union all
                            select _hw_digest, _hw_name, _hw_order, _hw_file, _hw_row, _hw_op <> {DELETE}, {value}
                            from _hw_open join _hw_carried carried using (_hw_digest)
                            join {changes} staged on ({staged.key}) = ({carried.key})
                            where _hw_unchanged is null or get_bit(_hw_unchanged, _hw_place) = 0
                            {stored}) change
                      left join highwater.ledger file on (file.table_id, file.file_id) = ({id}, change._hw_file)
                      order by _hw_digest, _hw_name, {winnerFirst}) settling
                left join ({greatest}) truncation on {mayPrecedeTruncate}""")
                                .with("value", valueOf("staged", places))
                                .with("stored", stored)
                                .with("mayPrecedeTruncate", Boolean.toString(mayPrecedeTruncate))
                                .with("winnerFirst", ChangeOrder.winnerFirstByLedger())
                                .with("greatest", truncates.greatest())
                                .with(
                                        "truncated",
                                        ChangeOrder.ofRemembered(staging.target(), "settling")
                                                .precedes(truncates.truncation())));
    }

    /** What has settled each value so far. An irreplaceable change ranks below its file's present lines. */
    private Sql storedValues(List<Integer> places, Merging merging) {
        return staging.sql("""
                union all
                select _hw_digest, _hw_name, _hw_order, _hw_file, case when _hw_file <> all({staged}) then _hw_row else 0 end,
                       _hw_gives and _hw_file <> all({staged}), _hw_value
                from (select _hw_digest, _hw_name,
                             coalesce(origin.change_order, present._hw_order, remembered._hw_order) as _hw_order,
                             coalesce(origin.file_id, present._hw_file, remembered._hw_file) as _hw_file,
                             coalesce(origin.line, present._hw_row, remembered._hw_row) as _hw_row,
                             present._hw_file is not null and coalesce(origin.state, 'KNOWN') = 'KNOWN' as _hw_gives,
                             {value} as _hw_value
                      from _hw_open join _hw_carried carried using (_hw_digest)
                      left join {table} present on ({present.key}) = ({carried.key})
                      left join {deletes} remembered on ({remembered.key}) = ({carried.key})
                      left join highwater.value_origin origin
                             on (origin.table_id, origin.key_digest, origin.column_name) = ({id}, _hw_digest, _hw_name)) former
                where _hw_file <> all({staged}) or _hw_file = any({irreplaceable})""")
                .with("value", valueOf("present", places))
                .bindIds("staged", merging.stagedFiles())
                .bindIds("irreplaceable", merging.irreplaceable());
    }

    /** As text, so that one statement serves columns of any type. */
    private String valueOf(String alias, List<Integer> places) {
        return places.isEmpty()
                ? "null"
                : places.stream()
                        .map(place -> "when %d then cast(%s.%s as text)"
                                .formatted(place, alias, Sql.quote(column(place).name())))
                        .collect(joining(" ", "case _hw_place ", " end"));
    }

    private void fill(int place) {
        Column column = column(place);
        session.run(staging.sql("""
                update {changes} staged set {column} = case when _hw_is_known then cast(_hw_value as {type}) end
                from _hw_values join _hw_holders holder using (_hw_digest) join _hw_carried carried using (_hw_digest)
                where _hw_name = {name}
                  and ({staged.key}, staged._hw_file, staged._hw_row) = ({carried.key}, holder._hw_file, holder._hw_row)""")
                .with("column", Sql.quote(column.name()))
                .with("type", Target.type(column))
                .bind("name", column.name()));
    }

    private void store(Sql digests) {
        session.run(
                staging.sql("delete from highwater.value_origin where table_id = {id} and key_digest in ({digests})")
                        .with("digests", digests));
        session.run(staging.sql("""
                insert into highwater.value_origin (table_id, key_digest, column_name, change_order, file_id, line, state)
                select {id}, _hw_digest, _hw_name, settling._hw_order, settling._hw_file, settling._hw_row,
                       case when _hw_op = {FILTERED} then 'FILTERED' when _hw_is_known then 'KNOWN' else 'UNKNOWN' end
                from _hw_values settling join _hw_holders using (_hw_digest) where _hw_digest in ({digests})""").with("digests", digests));
    }

    private Column column(int place) {
        return staging.target().spec().columns().get(place);
    }

    private OpenValues open() {
        return new OpenValues(session, staging);
    }

    private ValueOrigins origins() {
        return new ValueOrigins(session, staging.target());
    }
}
