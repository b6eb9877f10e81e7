package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.FileRole;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.ledger.Ledger;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;
import java.util.stream.Stream;

/** Holds a table against staged files, and only counts. Needs a transaction. */
public final class Audit {

    private static final int MAX_SAMPLE_KEYS = 20;

    private final Session session;
    private final Staging staging;
    private final TableSpec compared;

    /** The columns that await a backfill are left out, since older rows are known to lack their values. */
    public Audit(Session session, Staging staging, List<String> backfillColumns) {
        TableSpec spec = staging.target().spec();
        this.session = session;
        this.staging = staging;
        this.compared = spec.withColumns(spec.columns().stream()
                .filter(column -> !backfillColumns.contains(column.name()))
                .toList());
    }

    /** Takes the applied files that could not be staged. */
    public Verification count(List<LedgerEntry> lost) {
        // An edit since then may have made such a row readable, but only reading its file again lets it in.
        session.run(staging.sql("""
                delete from {changes} staged using highwater.bad_row bad
                where bad.table_id = {id} and (bad.file_id, bad.line) = (staged._hw_file, staged._hw_row)"""));
        Deduplication.removeFrom(session, staging);
        Sql findings = compared.hasKey() ? byKey(lost) : byValues(lost);
        session.inParallel(() -> session.run(Sql.of("create temporary table _hw_findings on commit drop as {findings}")
                .with("findings", findings)));
        List<String> sample = session.texts(Sql.of(
                        "select label from _hw_findings where verdict <> 'unjudged' group by label order by length(label), label limit {limit}")
                .bind("limit", MAX_SAMPLE_KEYS));
        return session.one(
                Sql.of("""
                        select sum(amount) filter (where verdict = 'missing'), sum(amount) filter (where verdict = 'extra'),
                               sum(amount) filter (where verdict = 'different'), sum(amount) filter (where verdict = 'unjudged')
                        from _hw_findings"""),
                (row, number) ->
                        new Verification(row.getLong(1), row.getLong(2), row.getLong(3), row.getLong(4), sample, null));
    }

    /** What a lost file has decided stands, unless a file that is still there has a later change. */
    private Sql byKey(List<LedgerEntry> lost) {
        String key = compared.primaryKey().stream()
                .map(column -> "coalesce(winner.%1$s, present.%1$s)".formatted(Sql.quote(column)))
                .collect(joining(", "));
        ChangeOrder.Change winner = ChangeOrder.ofRow(staging.target(), "winner");
        return staging.sql("""
                with doubled as materialized (select {key}, count(*) - 1 as _hw_surplus from {table} group by {key} having count(*) > 1)
                select case when ({rowIsLost} and {laterThanRow} is not true and {sameChange} is not true)
                              or ({deleteIsLost} and {laterThanDelete} is not true) or {valueIsLost} then 'unjudged'
                            when present._hw_file is null then 'missing'
                            when winner._hw_op = {UPSERT} then 'different'
                            else 'extra' end as verdict,
                       1 as amount, concat_ws(', ', {eitherKey}) as label
                from {changes} winner
                full join {table} present on ({present.key}) = ({winner.key})
                left join {deletes} remembered on ({remembered.key}) = ({winner.key})
                where case when winner._hw_op = {UPSERT} then present._hw_file is null or {changed} else present._hw_file is not null end
                  and not exists (select from doubled where ({doubled.key}) = ({present.key}))
                union all
                select 'extra', _hw_surplus, concat_ws(', ', {key}) from doubled""")
                .with("rowIsLost", comesFrom("present", lost))
                .with(
                        "valueIsLost",
                        new ValueOrigins(session, staging.target()).anyFrom("winner", LedgerEntry.ids(lost)))
                .with("deleteIsLost", comesFrom("remembered", lost))
                .with("laterThanRow", winner.isLaterThan(ChangeOrder.ofRow(staging.target(), "present")))
                .with("laterThanDelete", winner.isLaterThan(ChangeOrder.ofRemembered(staging.target(), "remembered")))
                .with(
                        "sameChange",
                        staging.sql(
                                "(({winner.origin}, {winner.lastUpdated}) = ({present.origin}, {present.lastUpdated}))"))
                .with("eitherKey", key)
                .with("changed", Comparisons.valuesDiffer(compared));
    }

    /** Equal rows are counted and not paired, because a row of a snapshot keeps its origin when it moves. */
    private Sql byValues(List<LedgerEntry> lost) {
        return staging.target()
                .with(compared)
                .sql("""
                select case when gain > 0 then 'missing' else 'extra' end as verdict, abs(gain) as amount,
                       concat_ws(':', (select path from highwater.ledger where table_id = {id} and file_id = place[1]), place[2]) as label
                from (select sum(gain) as gain, min(place) as place
                      from (select {spelled} as spelled, 1 as gain, array[_hw_file, _hw_row] as place from {changes} staged where not {stagedIsLost}
                            union all
                            select {spelled}, -1, array[_hw_file, _hw_row] from {table} present where not {rowIsLost}) both_sides
                      group by spelled having sum(gain) <> 0) uneven
                union all
                select 'unjudged', count(*), '' from {table} present where {rowIsLost}""")
                .with("spelled", Comparisons.spelled(staging.target().with(compared)))
                .with("changes", staging.changes())
                .with("stagedIsLost", comesFrom("staged", lost))
                .with("rowIsLost", comesFrom("present", lost));
    }

    /** A row can name another file than the one that holds it: the one that it has moved from in a snapshot, or any file of FullData. */
    private Sql comesFrom(String alias, List<LedgerEntry> files) {
        List<Integer> ids = LedgerEntry.ids(files);
        List<Integer> movedIn = new Ledger(session, staging.target()).movedInto(ids);
        return Sql.of("({alias}._hw_file = any({files}) or ({alias}._hw_file < 0 and {anyFullData}))")
                .with("alias", alias)
                .bindIds("files", Stream.concat(ids.stream(), movedIn.stream()).toList())
                .with("anyFullData", Boolean.toString(files.stream().anyMatch(file -> file.role() == FileRole.FULL)));
    }
}
