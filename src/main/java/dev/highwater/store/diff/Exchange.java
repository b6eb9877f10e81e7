package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts the staged files of a snapshot in the place of others.
 *
 * <p>A compaction or an update copies many rows unchanged from one file to another. Where all that is left of a file
 * has moved to one other, the ledger keeps it, retired, and notes in its column {@code heir} where to. Its rows go on
 * naming it and are not written again; they count as the other file's from then on.
 */
public record Exchange(Session session, Staging staging) {

    /**
     * Works out what to write, and takes the removed files out of the ledger, which must hold the staged ones.
     *
     * @param reread the old versions of staged files
     * @param amended those of files of which only the rows that came or went are staged
     */
    public Difference difference(List<LedgerEntry> reread, List<LedgerEntry> amended, List<LedgerEntry> removed) {
        Target target = staging.target();
        Retractions retractions = Retractions.find(session, staging, amended);
        List<LedgerEntry> replaced = concat(reread, removed);
        List<Integer> movedIn = new Ledger(session, target).movedInto(LedgerEntry.ids(replaced));
        List<Integer> origins = concat(LedgerEntry.ids(replaced), movedIn);
        if (target.spec().hasKey()) {
            UniqueKeys.requireWithin(session, target, staging.changes());
            UniqueKeys.requireNew(session, staging, origins, retractions);
        }
        if (replaced.isEmpty() && amended.isEmpty()) {
            return new Reconcile(session, staging).replacing(List.of());
        }
        List<Integer> leaving = concat(LedgerEntry.ids(removed), movedIn);
        compare(Comparisons.fromFiles(target, origins, replaced), retractions);
        findMoves(leaving);
        settleLedger(leaving);
        return new Difference(session, target, Sql.of("""
                select * from _hw_exchange exchanged
                where not exists (select from _hw_moves join _hw_moved_files using (origin) where _hw_moves.change = exchanged.ctid)"""));
    }

    /** Pairs rows by key, or else by place and values, and keeps all but the pairs that are alike in every way. */
    private void compare(Sql replaced, Retractions retractions) {
        TableSpec spec = staging.target().spec();
        String values = spec.columns().stream()
                .map(column -> "case when winner._hw_file is null then present.%1$s else winner.%1$s end as %1$s"
                        .formatted(Sql.quote(column.name())))
                .collect(joining(", "));
        Sql changed = Comparisons.valuesDiffer(spec);
        String paired = spec.hasKey()
                ? "({present.key}) = ({winner.key})"
                : "(present._hw_file, present._hw_row) = (winner._hw_file, winner._hw_row) and not {changed}";
        session.run(staging.sql("""
                create temporary table _hw_exchange on commit drop as
                select {values}, {winner.origin}, coalesce(winner._hw_op, {FORGET}) as _hw_op, {changed} as _hw_changed, {oldRow}
                from {changes} winner
                full join (select tableoid, ctid, {columns}, {origin} from {table} present
                           where {replaced} {retracted}) present on {paired}
                where (winner._hw_file, winner._hw_row) is distinct from (present._hw_file, present._hw_row) or {changed}""")
                .with("values", values)
                .with("changed", changed)
                .with("oldRow", staging.sql(Difference.OLD_ROW))
                .with("replaced", replaced)
                .with("retracted", retractions.andThese())
                .with("paired", staging.sql(paired).with("changed", changed)));
    }

    /** Lists the changes that would only move a row out of a leaving file, and the files whose rows all go one way. */
    private void findMoves(List<Integer> leaving) {
        String keyed = """
                select ctid, _hw_old_file, _hw_file from _hw_exchange
                where _hw_op = {UPSERT} and not _hw_changed and _hw_old_file = any({leaving})""";
        // Without a key, a move is a removal and an insertion: the nth of some equal rows, each.
        String keyless = """
                with numbered as (
                    select *, row_number() over (partition by spelled, _hw_op order by _hw_old_file, _hw_file) as nth
                    from (select ctid as change, _hw_op, _hw_old_file, _hw_file, {spelled} as spelled
                          from _hw_exchange where _hw_op = {UPSERT} or _hw_old_file = any({leaving})) changes)
                select unnest(array[gone.change, come.change]), gone._hw_old_file, come._hw_file
                from numbered gone join numbered come using (spelled, nth)
                where gone._hw_op = {FORGET} and come._hw_op = {UPSERT}""";
        Sql moves = staging.sql(staging.target().spec().hasKey() ? keyed : keyless)
                .with("spelled", Comparisons.spelled(staging.target()))
                .bindIds("leaving", leaving);
        session.run("analyze _hw_exchange (_hw_op, _hw_changed, _hw_old_file)");
        session.run(Sql.of("create temporary table _hw_moves (change, origin, moved_to) on commit drop as {moves}")
                .with("moves", moves));
        session.run("""
                create temporary table _hw_moved_files on commit drop as
                select origin, min(moved_to) as moved_to from _hw_moves group by origin having min(moved_to) = max(moved_to)""");
        session.run("analyze _hw_moves, _hw_moved_files");
    }

    private void settleLedger(List<Integer> leaving) {
        session.run(staging.sql("delete from highwater.bad_row where table_id = {id} and file_id = any({leaving})")
                .bindIds("leaving", leaving));
        session.run(staging.sql("""
                update highwater.ledger set retired = true, bad_row_count = 0, heir = moved.moved_to
                from _hw_moved_files moved where table_id = {id} and file_id = moved.origin"""));
        session.run(staging.sql("""
                delete from highwater.ledger
                where table_id = {id} and file_id = any({leaving}) and file_id not in (select origin from _hw_moved_files)""").bindIds("leaving", leaving));
    }

    private static <T> List<T> concat(List<T> some, List<T> others) {
        return Stream.concat(some.stream(), others.stream()).toList();
    }
}
