package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The keys whose winning change was taken back while applied files were missing, so that nobody can tell which change
 * wins now. Each is kept with the change that was taken back, which outranks all that the missing files say of the key.
 */
public record KeysInDoubt(Session session, Target target) {

    public long count() {
        return session.count(target.sql("select count(*) from highwater.key_in_doubt where table_id = {id}"));
    }

    /** The ledger ids of the files whose rewriting has left keys in doubt. */
    public List<Integer> causes() {
        return session.list(
                target.sql("select distinct file_id from highwater.key_in_doubt where table_id = {id}"),
                (row, number) -> row.getInt(1));
    }

    public void clear() {
        session.run(target.sql("delete from highwater.key_in_doubt where table_id = {id}"));
    }

    /** Takes a query for keys, and gives the files that had left them in doubt. */
    public List<Integer> remove(Sql keys) {
        return session.list(sql("""
                delete from highwater.key_in_doubt
                where table_id = {id} and id in (select _hw_doubt from ({doubts}) doubt where ({key}) in ({keys}))
                returning file_id""").with("keys", keys), (row, number) -> row.getInt(1));
    }

    /** Ends the doubt about the keys that a recompute of this scope settles. The staged changes hold each key once. */
    public void settleWithin(Staging staging, List<Condition> scope) {
        TableSpec spec = target.spec();
        boolean byKeyAlone = scope.stream().map(Condition::column).allMatch(spec.primaryKey()::contains);
        // A delete that no file repeats has neither a row nor a winner, so the recompute's own comparison misses it.
        session.run(sql("""
                with settled as (
                    select doubt.*, winner._hw_file is null as _hw_unnamed
                    from ({doubts}) doubt
                    left join {table} present on ({present.key}) = ({doubt.key})
                    left join {changes} winner on ({winner.key}) = ({doubt.key})
                    where {keyInScope} or {inScope}),
                forgotten as (
                    delete from {deletes} remembered using settled
                    where ({remembered.key}) = ({settled.key}) and settled._hw_unnamed)
                delete from highwater.key_in_doubt where table_id = {id} and id in (select _hw_doubt from settled)""")
                .with("changes", staging.changes())
                .with("keyInScope", byKeyAlone ? Comparisons.meets(spec, "doubt", scope) : Sql.text("false"))
                .with("inScope", Reconcile.keyInScope(target, scope)));
    }

    /** Takes a query for keys with {@code _hw_at}, {@code _hw_nanos}, {@code _hw_order} and {@code _hw_file}. A key keeps its first doubt. */
    long add(Sql takenBack) {
        String texts = target.spec().primaryKey().stream()
                .map(column -> "cast(" + Sql.quote(column) + " as text)")
                .collect(joining(", "));
        return session.run(sql("""
                insert into highwater.key_in_doubt (table_id, key, at, nanos, change_order, file_id)
                select {id}, array[{texts}], _hw_at, _hw_nanos, _hw_order, _hw_file from ({takenBack}) former
                where not exists (select from ({doubts}) doubt where ({doubt.key}) = ({former.key}))
                order by {key}""").with("texts", texts).with("takenBack", takenBack));
    }

    /** Ends the doubt about each key for which a staged change beats the one that was taken back. */
    void settleBy(Staging staging) {
        session.run(sql("""
                delete from highwater.key_in_doubt
                where table_id = {id}
                  and id in (select _hw_doubt from ({doubts}) doubt join {changes} staged on ({staged.key}) = ({doubt.key})
                           where staged._hw_rank <> {carried} and {beats})""")
                .bind("carried", UnchangedValues.RANK_OF_PRESENT_ROW)
                .with("changes", staging.changes())
                .with("beats", ChangeOrder.ofRow(target, "staged").beats(ChangeOrder.ofRemembered(target, "doubt"))));
    }

    /** A query for the keys in their own types. The offset keeps the casts away from other tables' keys. */
    public Sql query() {
        List<Column> key = target.spec().keyColumns();
        String typed = IntStream.range(0, key.size())
                .mapToObj(i -> "cast(key[%d] as %s) as %s"
                        .formatted(
                                i + 1,
                                Target.type(key.get(i)),
                                Sql.quote(key.get(i).name())))
                .collect(joining(", "));
        return target.sql("""
                select id as _hw_doubt, {typed}, at as _hw_at, nanos as _hw_nanos, change_order as _hw_order, file_id as _hw_file
                from highwater.key_in_doubt where table_id = {id} offset 0""").with("typed", typed);
    }

    private Sql sql(String template) {
        return target.sql(template).with("doubts", query());
    }
}
