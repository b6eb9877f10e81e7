package dev.highwater.store.diff;

import dev.highwater.model.Column;
import dev.highwater.model.ColumnType;
import dev.highwater.model.Condition;
import dev.highwater.store.copy.Staging;
import dev.highwater.store.sql.Session;
import dev.highwater.store.sql.Sql;
import java.util.List;

/** The present rows that a {@link Reconcile} of this scope would settle, held against the files that are staged so far. */
public record KeysInScope(Session session, Staging staging, List<Condition> scope) {

    /**
     * A file of the ledger that such rows came from, or have moved into by a compaction.
     *
     * @param hasUnstaged whether the key of any of them is in no staged file
     */
    public record Origin(int file, boolean hasUnstaged) {}

    public List<Origin> origins() {
        return session.list(
                staging.sql("""
                        select coalesce(ledger.heir, named._hw_file), bool_or(named._hw_unstaged)
                        from (select present._hw_file, bool_or(winner._hw_file is null) as _hw_unstaged
                              from {table} present left join {changes} winner on ({present.key}) = ({winner.key})
                              where {keyInScope} group by present._hw_file) named
                        left join highwater.ledger on ledger.table_id = {id} and ledger.file_id = named._hw_file
                        group by 1""").with("keyInScope", Reconcile.keyInScope(staging.target(), scope)),
                (row, number) -> new Origin(row.getInt(1), row.getBoolean(2)));
    }

    /** Conditions that hold for every key that is in no staged file: the range of each integer or string in the key. */
    public List<Condition> aroundUnstaged() {
        return staging.target().spec().keyColumns().stream()
                .filter(column -> column.type() == ColumnType.INTEGER || column.type() == ColumnType.STRING)
                .flatMap(column -> rangeOfUnstaged(column).stream())
                .toList();
    }

    private List<Condition> rangeOfUnstaged(Column column) {
        Sql range = staging.sql("""
                select min({ordered}), max({ordered}) from {table} present
                where {rowInScope} and not exists (select from {changes} winner where ({winner.key}) = ({present.key}))""")
                .with("ordered", Comparisons.ordered(column, "present"))
                .with("rowInScope", Comparisons.meets(staging.target().spec(), "present", scope));
        return session.one(
                range,
                (row, number) -> row.getString(1) == null
                        ? List.of()
                        : List.of(
                                new Condition(column.name(), Condition.Op.GE, List.of(row.getString(1))),
                                new Condition(column.name(), Condition.Op.LE, List.of(row.getString(2)))));
    }
}
