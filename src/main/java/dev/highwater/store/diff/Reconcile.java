package dev.highwater.store.diff;

import static java.util.stream.Collectors.joining;

import dev.highwater.model.Column;
import dev.highwater.model.Condition;
import dev.highwater.model.LedgerEntry;
import dev.highwater.model.TableSpec;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import dev.highwater.store.sql.Target;
import java.util.List;
import java.util.function.Predicate;

/** Holds what a table should contain against what it does. The staged changes must have been through {@link Deduplication}. */
public record Reconcile(Session session, Staging staging) {

    /** Makes the rows that meet the conditions, all of them if there are none, what the staged files give. */
    public Difference within(List<Condition> scope) {
        return within(scope, staging.target());
    }

    /** For a staging that shows only some rows of the table which is to be written. */
    Difference within(List<Condition> scope, Target table) {
        return session.inParallel(() -> new Difference(session, table, query(scope)));
    }

    /** That of a {@link Difference}. */
    Sql query(List<Condition> scope) {
        Copies copies = new Copies(session, staging);
        Sql rowInScope = Comparisons.meets(spec(), "present", scope);
        Sql keyInScope = keyInScope(staging.target(), scope);
        return spec().hasKey()
                ? copies.removeByKey(keyed(keyInScope), keyInScope)
                : copies.removeByOrigin(keyless(rowInScope), rowInScope);
    }

    /** For a table without a key, or where no staged key is present: adds the staged rows in place of those of these files. */
    public Difference replacing(List<LedgerEntry> files) {
        return new Difference(
                session,
                staging.target(),
                keyless(Comparisons.fromFiles(staging.target(), LedgerEntry.ids(files), files)));
    }

    /** A key is in scope when its {@code present} row or its {@code winner} is, and is then settled whole. */
    static Sql keyInScope(Target target, List<Condition> scope) {
        TableSpec spec = target.spec();
        boolean judgesDeletes = scope.stream()
                .map(Condition::column)
                .allMatch(column -> spec.primaryKey().contains(column) || column.equals(spec.lastUpdated()));
        return target.sql(
                        "((present._hw_file is not null and {rowInScope}) or (winner._hw_file is not null and {winnerInScope} and {judged}))")
                .with("rowInScope", Comparisons.meets(spec, "present", scope))
                .with("winnerInScope", Comparisons.meets(spec, "winner", scope))
                .with("judged", target.sql(judgesDeletes ? "true" : "winner._hw_op <> {DELETE}"));
    }

    private Sql keyed(Sql keyInScope) {
        Sql query = staging.sql("""
                select coalesce(winner._hw_op, {FORGET}) as _hw_op, {changed} as _hw_changed, {oldRow}, {values}, {winner.origin}
                from {changes} winner full join {table} present on ({present.key}) = ({winner.key})
                where {keyInScope}
                  and (winner._hw_file is null or present._hw_file is null or winner._hw_op <> {UPSERT} or {moved} or {changed})""")
                .with("moved", Comparisons.originDiffers(staging.target()))
                .with("keyInScope", keyInScope);
        return filled(query, column -> spec().primaryKey().contains(column.name()));
    }

    /** A row without a key stays where its file has the same values on the same line; any other comes, goes or moves. */
    private Sql keyless(Sql rowInScope) {
        Sql query = staging.sql("""
                select coalesce(winner._hw_op, {FORGET}) as _hw_op, false as _hw_changed, {oldRow}, {values}, {winner.origin}
                from {changes} winner
                full join (select tableoid, ctid, {columns}, {origin} from {table} present where {rowInScope}) present
                  on (present._hw_file, present._hw_row) = (winner._hw_file, winner._hw_row) and not {changed}
                where winner._hw_file is null or present._hw_file is null""");
        return filled(query.with("rowInScope", rowInScope), column -> true);
    }

    /** The values are the staged ones, and for some columns the present ones where nothing is staged. */
    private Sql filled(Sql query, Predicate<Column> fromEitherSide) {
        String values = spec().columns().stream()
                .map(column -> (fromEitherSide.test(column)
                                ? "coalesce(winner.%1$s, present.%1$s) as %1$s"
                                : "winner.%1$s")
                        .formatted(Sql.quote(column.name())))
                .collect(joining(", "));
        return query.with("values", values)
                .with("changed", Comparisons.valuesDiffer(spec()))
                .with("oldRow", staging.sql(Difference.OLD_ROW));
    }

    private TableSpec spec() {
        return staging.target().spec();
    }
}
